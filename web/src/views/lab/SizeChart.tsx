import "./lab.css";
import type { ComponentChildren } from "preact";
import {
  Band,
  Chart,
  Dots,
  formatPercentTick,
  formatShortTick,
  Legend,
  Line,
  type Point,
  Rule,
} from "../../charts";
import type { Size, SizeCurve } from "../../engine/commands";
import { formatNumber, formatPercent, t } from "../../i18n";

/** With more leaves than this, sizes go by their logarithm, which keeps small trees in reach. */
const MOST_LINEAR_LEAVES = 24;
const MOST_DOTS = 40;
const GUTTER = 40; // lab.css lines the slider up with it

const isLong = (sizes: Size[]) => (sizes[0]?.n_leaves ?? 0) > MOST_LINEAR_LEAVES;

/** Where a number of leaves lies on the axis. The slider goes by the same measure. */
export const placeOf = (sizes: Size[], leaves: number) =>
  isLong(sizes) ? Math.log(Math.max(leaves, 1)) : leaves;

export function nearestSize(sizes: Size[], place: number) {
  const distance = (size: Size) => Math.abs(placeOf(sizes, size.n_leaves) - place);
  return sizes.reduce((best, size) => (distance(size) <= distance(best) ? size : best));
}

const formatError = ({ loss }: SizeCurve, error: number) =>
  loss === "error rate" ? formatPercent(error) : formatNumber(error);

/** Such as "10 leaves, Training 12.5%, Validation 14.0%". */
export function sizeInWords(curve: SizeCurve, { n_leaves, training, held_out }: Size) {
  const words = [t.common.leaves(n_leaves)];
  words.push(`${t.evaluate.kinds.training} ${formatError(curve, training)}`);
  if (curve.kind && held_out !== null) {
    words.push(`${t.lab.judges[curve.kind]} ${formatError(curve, held_out)}`);
  }
  return words.join(", ");
}

interface SizeChartProps {
  curve: SizeCurve;
  height: number;
  leaves: number;
  /** Given, the chart is the lab's: trees shrink to the right, as they do along the α slider. */
  onPick?: (size: Size) => void;
  /** What goes right under the axis. */
  children?: ComponentChildren;
}

export function SizeChart({ curve, height, leaves, onPick, children }: SizeChartProps) {
  const { sizes, kind, loss } = curve;
  const training = sizes.map((size): Point => [size.n_leaves, size.training]);
  const heldOut = kind ? sizes.map((size): Point => [size.n_leaves, size.held_out ?? 0]) : [];
  const spans = sizes.map(({ n_leaves, held_out, standard_error }) => {
    const [middle, reach] = [held_out ?? 0, standard_error ?? 0];
    return [n_leaves, middle - reach, middle + reach] as const;
  });
  const at = (step: number | null) => sizes.find((size) => size.step === step);
  const [lowest, withinOneSe] = [at(curve.lowest), at(curve.within_one_se)];
  const errorOf = (tone: "main" | "second", name: string, error: number | null | undefined) => ({
    tone,
    label: onPick && error != null ? `${name} ${formatError(curve, error)}` : name,
  });
  const now = sizes.find((size) => size.n_leaves === leaves);
  return (
    <div class="size-chart">
      <Chart
        label={t.lab.chart(lowest && sizeInWords(curve, lowest))}
        height={height}
        gutter={GUTTER}
        x={{
          domain: [leaves, ...sizes.map((size) => size.n_leaves)],
          log: isLong(sizes),
          whole: true,
          reversed: Boolean(onPick),
          ...(onPick ? {} : { label: t.lab.leaves }),
        }}
        y={{
          domain: [0, ...[...training, ...heldOut].map(([, error]) => error)],
          nice: true,
          label: onPick ? t.lab.againstLeaves(t.lab.losses[loss]) : t.lab.losses[loss],
          format: loss === "error rate" ? formatPercentTick : formatShortTick,
        }}
        onPick={onPick && (([x]) => onPick(nearestSize(sizes, placeOf(sizes, x))))}
      >
        {(frame) => {
          const mark = ({ n_leaves, held_out }: Size) =>
            `translate(${frame.x(n_leaves)} ${frame.y(held_out ?? 0)})`;
          return (
            <>
              {kind && <Band frame={frame} spans={spans} />}
              <Rule frame={frame} x={leaves} />
              <Line frame={frame} points={training} tone="second" />
              <Line frame={frame} points={heldOut} />
              {sizes.length <= MOST_DOTS && (
                <>
                  <Dots frame={frame} points={training} tone="second" radius={2} />
                  <Dots frame={frame} points={heldOut} />
                </>
              )}
              {withinOneSe && <Mark rule="1se" transform={mark(withinOneSe)} />}
              {lowest && <Mark rule="min" transform={mark(lowest)} />}
            </>
          );
        }}
      </Chart>
      {children}
      <Legend
        items={[
          ...(kind ? [errorOf("main", t.lab.judges[kind], now?.held_out)] : []),
          errorOf("second", t.evaluate.kinds.training, now?.training),
        ]}
      />
    </div>
  );
}

export const RULES = ["min", "1se"] as const;
type SelectionRule = (typeof RULES)[number];

function Mark({ rule, transform }: { rule: SelectionRule; transform?: string }) {
  return (
    <g class="size-mark" transform={transform}>
      {rule === "min" ? <circle r="4" class="filled" /> : <path d="M0-7 7 0 0 7-7 0z" />}
    </g>
  );
}

/** A mark of the chart beside its name. */
export function MarkName({ rule }: { rule: SelectionRule }) {
  return (
    <span class="mark-name">
      <svg aria-hidden="true" viewBox="-8 -8 16 16">
        <Mark rule={rule} />
      </svg>
      {t.lab.rules[rule]}
    </span>
  );
}

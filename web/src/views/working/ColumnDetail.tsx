import { Split } from "lucide-preact";
import { useState } from "preact/hooks";
import { Chart, Dots, formatDateTick, Line, Rule } from "../../charts";
import { Answer, Button, Disclosure, NumberField, Pager } from "../../components";
import type { ColumnWorking, WaysToSplit, WayToSplit } from "../../engine/commands";
import { say, t } from "../../i18n";
import { decimals } from "../../state/preferences";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { editNode } from "../own/edits";
import { Blocks } from "./Blocks";
import { CopyWorking } from "./CopyMenu";
import { figureCells, Head } from "./cells";

const MOST_DOTS = 60;
const MOST_WAYS_IN_SIGHT = 10;

/** One column's arithmetic: for its best split, or for any other that the user tries. */
export function ColumnDetail({ node, feature }: { node: number; feature: string }) {
  const [way, setWay] = useState<WayToSplit>({ feature });
  const [offset, setOffset] = useState<number | null>(null);
  const asked = { project: project.value, node, way, offset, decimals: decimals.value };
  const result = useCommand("column_working", asked);

  function tryOut(next: Omit<WayToSplit, "feature">) {
    setWay({ ...next, feature });
    setOffset(null);
  }

  return (
    <div class="stack">
      <Answer of={result}>
        {(column) => (
          <>
            {(column.splits || column.ways) && <Actions node={node} way={way} column={column} />}
            {column.ways && column.ways.points.length > 0 && (
              <Thresholds feature={feature} column={column} ways={column.ways} onTry={tryOut} />
            )}
            {column.ways && (
              <Disclosure
                title={t.working.ways(column.ways.total, column.ways.points.length > 0)}
                startOpen={column.ways.total <= MOST_WAYS_IN_SIGHT}
              >
                <Ways feature={feature} ways={column.ways} onTry={tryOut} onOffset={setOffset} />
              </Disclosure>
            )}
            <Blocks blocks={column.blocks} />
          </>
        )}
      </Answer>
    </div>
  );
}

function Actions({ node, way, column }: { node: number; way: WayToSplit; column: ColumnWorking }) {
  return (
    <div class="row">
      {column.in_force && <span class="hint">{t.own.inForce}</span>}
      {column.splits && !column.in_force && (
        <Button small icon={Split} onClick={() => editNode(node, way)}>
          {t.own.splitHere} <span class="muted">{column.label}</span>
        </Button>
      )}
      <span class="push">
        <CopyWorking node={node} way={way} label={t.working.copyColumn} />
      </span>
    </div>
  );
}

interface WaysProps {
  feature: string;
  ways: WaysToSplit;
  onTry: (way: Omit<WayToSplit, "feature">) => void;
}

function Thresholds({ feature, column, ways, onTry }: WaysProps & { column: ColumnWorking }) {
  const { points } = ways;
  const score = ways.head.map(say).at(-1) ?? "";
  const nearest = (x: number) =>
    points.reduce((a, b) => (Math.abs(b[0] - x) < Math.abs(a[0] - x) ? b : a));
  return (
    <>
      <Chart
        label={t.working.plot(score, feature)}
        height={140}
        x={{
          domain: points.map(([threshold]) => threshold),
          label: t.working.thresholdOf(feature),
          whole: column.kind === "category",
          ...(column.kind === "date" && { format: formatDateTick }),
          ...(column.kind === "category" && { format: (rank: number) => `#${rank + 1}` }),
        }}
        y={{ domain: [0, ...points.map(([, value]) => value)], label: score, nice: true }}
        onPick={([x]) => onTry({ threshold: nearest(x)[0] })}
      >
        {(frame) => (
          <>
            {column.threshold !== null && <Rule frame={frame} x={column.threshold} />}
            <Line frame={frame} points={points} />
            {points.length <= MOST_DOTS && <Dots frame={frame} points={points} />}
          </>
        )}
      </Chart>
      {column.kind === "number" && (
        <NumberField
          label={t.working.tryThreshold}
          value={column.threshold}
          onChange={(threshold) => onTry(threshold === null ? {} : { threshold })}
        />
      )}
    </>
  );
}

function Ways({ feature, ways, onTry, onOffset }: WaysProps & { onOffset: (at: number) => void }) {
  const nBest = ways.rows.filter(({ best }) => best).length;
  return (
    <div>
      <table class="ways table">
        <Head first={feature} figures={ways.head} />
        <tbody>
          {ways.rows.map(({ way, label, figures, best, allowed, current }) => (
            <tr key={label} class={allowed ? undefined : "muted"}>
              <th scope="row">
                <button type="button" aria-pressed={current} onClick={() => onTry(way)}>
                  <span>
                    {label}{" "}
                    {best && (
                      <span class="badge">{nBest > 1 ? t.working.tie : t.working.best}</span>
                    )}
                    {!allowed && <span class="badge">{t.working.tooSmall}</span>}
                  </span>
                </button>
              </th>
              {figureCells(figures)}
            </tr>
          ))}
        </tbody>
      </table>
      <Pager {...ways} onOffset={onOffset} />
    </div>
  );
}

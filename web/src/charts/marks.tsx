import { area, line } from "d3-shape";
import type { Frame, Point } from "./Chart";

/** The main series is solid and in the accent colour. One to compare it with is dashed and grey. */
type Tone = "main" | "second";

interface Marks {
  frame: Frame;
  points: readonly Point[];
  tone?: Tone;
}

export function Line({ frame: { x, y }, points, tone = "main" }: Marks) {
  const path = line()(points.map(([across, up]) => [x(across), y(up)]));
  return <path class={`series line ${tone}`} d={path ?? ""} />;
}

/** One path however many they are: a round cap makes a dot of a line with no length. */
export function Dots(props: Marks & { radius?: number; faint?: boolean }) {
  const { x, y } = props.frame;
  return (
    <path
      class={`series dots ${props.tone ?? "main"}`}
      stroke-width={2 * (props.radius ?? 2.5)}
      opacity={props.faint ? 0.45 : 1}
      d={props.points.map(([across, up]) => `M${x(across)} ${y(up)}h0`).join("")}
    />
  );
}

type Span = readonly [x: number, low: number, high: number];

export function Band({ frame, spans }: { frame: Frame; spans: readonly Span[] }) {
  const within = (value: number) => Math.min(Math.max(frame.y(value), frame.top), frame.bottom);
  const shape = area<Span>(
    ([across]) => frame.x(across),
    ([, low]) => within(low),
    ([, , high]) => within(high),
  );
  return <path class="band" d={shape(spans) ?? ""} />;
}

/** An upright line at one value, such as the one that was chosen. */
export function Rule({ frame, x }: { frame: Frame; x: number }) {
  return <line class="rule" x1={frame.x(x)} x2={frame.x(x)} y1={frame.top} y2={frame.bottom} />;
}

export function Legend({ items }: { items: readonly { tone: Tone; label: string }[] }) {
  return (
    <p class="chart-legend">
      {items.map(({ tone, label }) => (
        <span key={label}>
          <svg aria-hidden="true" viewBox="0 0 18 10">
            <path class={`series line ${tone}`} d="M1 5h16" />
          </svg>
          {label}
        </span>
      ))}
    </p>
  );
}

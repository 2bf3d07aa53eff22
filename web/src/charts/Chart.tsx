import "./charts.css";
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { ComponentChildren } from "preact";
import { formatTick } from "./ticks";
import { useSize } from "./useSize";

type Scale = ScaleContinuousNumeric<number, number>;
export type Point = readonly [x: number, y: number];

export interface Axis {
  /** The values that must fit. Only the least and the greatest matter. */
  domain: readonly number[];
  label?: string;
  log?: boolean;
  reversed?: boolean;
  /** Widen the domain to round numbers. */
  nice?: boolean;
  /** Ticks at whole numbers only. */
  whole?: boolean;
  format?: (value: number) => string;
}

/** Values to pixels, and the edges of the plot in pixels. */
export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  x: Axis;
  y: Axis;
  /** In pixels. Left out, the chart fills the height of its flex parent. */
  height?: number;
  /** Pixels left of the plot. Left out, as many as the ticks need. */
  gutter?: number | undefined;
  /** A press or a drag in the plot, in the values of the axes. */
  onPick?: ((point: Point) => void) | undefined;
  children: (frame: Frame) => ComponentChildren;
}

const LINE = 18;
const DIGIT = 7;

function scaleOf({ domain, log, nice, reversed }: Axis, from: number, to: number): Scale {
  const least = domain.reduce((a, b) => Math.min(a, b));
  const most = domain.reduce((a, b) => Math.max(a, b));
  const ends = least < most ? [least, most] : [least, least + (Math.abs(least) || 1)];
  const scale = (log ? scaleLog() : scaleLinear())
    .domain(ends)
    .range(reversed ? [to, from] : [from, to]);
  return nice ? scale.nice(5) : scale;
}

/** 1, 2, 5, 10, 20, ... or if those are too many, the powers of ten. */
function logTicks(scale: Scale, count: number) {
  const leading = (digits: RegExp) => scale.ticks().filter((v) => digits.test(v.toExponential(0)));
  const dense = leading(/^[125]/);
  return dense.length <= 1.6 * count ? dense : leading(/^1/);
}

/** As many ticks as fit with `room(text)` pixels each. */
function ticksOf(scale: Scale, axis: Axis, room: (text: string) => number) {
  const [from = 0, to = 0] = scale.range();
  const ticks = (count: number) => {
    return (axis.log ? logTicks(scale, count) : scale.ticks(count))
      .filter((value) => !axis.whole || Number.isInteger(value))
      .map((value) => ({ at: scale(value), text: (axis.format ?? formatTick)(value) }));
  };
  const most = Math.max(room(""), ...ticks(5).map(({ text }) => room(text)));
  let last = Infinity;
  return ticks(Math.max(2, Math.abs(to - from) / (most * 1.6))).filter(({ at }) => {
    const fits = Math.abs(at - last) >= most;
    if (fits) last = at;
    return fits;
  });
}

/** Roughly, in pixels. */
export const textWidth = (text: string) =>
  [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 * DIGIT : DIGIT), 0);

/** Axes and a grid that follow the width of the page. `children` draws on them. */
export function Chart(props: ChartProps) {
  const [box, size] = useSize<HTMLDivElement>();
  const { width } = size;
  const height = props.height ?? size.height;
  const [top, bottom] = [8, height - LINE - 2];
  const y = scaleOf(props.y, bottom, top);
  const yTicks = ticksOf(y, props.y, () => 24);
  const widest = Math.max(0, ...yTicks.map(({ text }) => textWidth(text)));
  const left = props.gutter ?? Math.min(width / 3, widest + 14);
  const right = width - 10;
  const x = scaleOf(props.x, left, right);
  const xTicks = ticksOf(x, props.x, (text) => Math.max(26, textWidth(text) + 10));
  const inside = (at: number, text: string) => Math.min(at, width - textWidth(text) / 2);

  function pick(event: PointerEvent & { currentTarget: SVGSVGElement }) {
    const corner = event.currentTarget.getBoundingClientRect();
    props.onPick?.([x.invert(event.clientX - corner.x), y.invert(event.clientY - corner.y)]);
  }

  return (
    <div class={props.height ? "chart" : "chart fills"}>
      {props.y.label && <p class="chart-label">{props.y.label}</p>}
      <div ref={box} class="chart-box" style={props.height ? { height: `${height}px` } : {}}>
        {width > 0 && (
          <svg
            role="img"
            aria-label={props.label}
            class={props.onPick && "pickable"}
            viewBox={`0 0 ${width} ${height}`}
            onPointerDown={pick}
            onPointerMove={(event) => event.buttons === 1 && pick(event)}
          >
            {yTicks.map(({ at, text }) => (
              <g key={at} class="tick" transform={`translate(0 ${at})`}>
                <line x1={left} x2={right} />
                <text x={left - 8} dy="0.35em" text-anchor="end">
                  {text}
                </text>
              </g>
            ))}
            {xTicks.map(({ at, text }) => (
              <g key={at} class="tick">
                <line x1={at} x2={at} y1={bottom} y2={bottom + 4} class="axis" />
                <text x={inside(at, text)} y={bottom + LINE - 2} text-anchor="middle">
                  {text}
                </text>
              </g>
            ))}
            <line x1={left} x2={right} y1={bottom} y2={bottom} class="axis" />
            {props.children({ x, y, left, right, top, bottom })}
          </svg>
        )}
      </div>
      {props.x.label && <p class="chart-label across">{props.x.label}</p>}
    </div>
  );
}

import { symbol, symbolsFill } from "d3-shape";
import {
  type Axis,
  Chart,
  type Frame,
  formatDateTick,
  formatTick,
  type Point,
  textWidth,
} from "../../charts";
import { classColor, N_COLOURS } from "../../components";
import type { PlotAxis, PlotRow, Region, Regions } from "../../engine/commands";
import { formatNumber, t } from "../../i18n";
import { ROOT, selectedNode, treeSummary } from "../../state/tree";

const N_SHADES = 12;
const LEAST_NAMED_HEIGHT = 20;

const classesNow = () => treeSummary.value.data?.classes ?? [];

/** Each class has a shape as well as a colour. */
const shapeOf = (index: number, area: number) =>
  symbol(symbolsFill[[0, 5, 3, 2, 1, 4, 6][index % 7] ?? 0], area)() ?? "";

/** A class's colour, or for a number a shade that deepens as it grows. */
function colourOf(value: number, { domain: [low = 0, high = 1] }: PlotAxis) {
  if (classesNow().length > 0) return classColor(value);
  const shade = Math.round((N_SHADES * (value - low)) / (high - low || 1)) / N_SHADES;
  return `color-mix(in oklab, var(--class-1) ${Math.round(100 * shade)}%, var(--class-6))`;
}

const axisOf = ({ name, domain, is_date }: PlotAxis): Axis => ({
  domain,
  label: name,
  format: is_date ? formatDateTick : formatTick,
});

export function Plot({ picture }: { picture: Regions }) {
  const { axes, target, regions, selected } = picture;
  const [across = target, up] = axes;
  const classes = classesNow();
  const hasSteps = !up && classes.length === 0;
  // With one feature, each class has a lane, and the key below names them.
  const lanes: Axis = {
    domain: [-0.5, classes.length - 0.5],
    label: target.name,
    format: () => "",
  };
  const means = { ...target, domain: [...target.domain, ...regions.map(({ value }) => value)] };
  const y = up
    ? axisOf(up)
    : hasSteps
      ? { ...axisOf(means), nice: true }
      : { ...lanes, whole: true };

  function pick(point: Point) {
    const holds = ({ bounds }: Region) =>
      bounds.every(([low = 0, high = 0], axis) => {
        const value = point[axis] ?? 0;
        return low < value && value <= high;
      });
    selectedNode.value = regions.find(holds)?.id ?? ROOT;
  }

  return (
    <Chart
      label={t.regions.plot(across.name, (up ?? target).name)}
      x={axisOf(across)}
      y={y}
      onPick={pick}
    >
      {(frame) => (
        <>
          {!hasSteps && <Boxes frame={frame} picture={picture} />}
          {selected && (
            <path
              class={hasSteps ? "region-band" : "region-selected"}
              d={boxPath(frame, selected)}
            />
          )}
          <Names frame={frame} regions={regions} />
          <Rows frame={frame} picture={picture} plain={hasSteps} />
          {hasSteps && <Steps frame={frame} regions={regions} />}
        </>
      )}
    </Chart>
  );
}

function edgesOf({ x, y, top, bottom }: Frame, { bounds: [across = [], up] }: Region) {
  const [left = 0, right = 0] = across.map(x);
  const [low = 0, high = 0] = up ? up.map(y) : [bottom, top];
  return { left, right, low, high };
}

function boxPath(frame: Frame, region: Region) {
  const { left, right, low, high } = edgesOf(frame, region);
  return `M${left} ${low}V${high}H${right}V${low}z`;
}

/** One path for each colour, however many the regions. */
function Boxes({ frame, picture }: { frame: Frame; picture: Regions }) {
  const groups = Map.groupBy(picture.regions, ({ value }) => colourOf(value, picture.target));
  const faint = picture.regions.length > 200;
  return (
    <g
      class={faint ? "region-boxes many" : "region-boxes"}
      fill-opacity={classesNow().length > 0 ? 0.24 : 0.4}
    >
      {[...groups].map(([fill, regions]) => (
        <path
          key={fill}
          style={{ fill }}
          d={regions.map((each) => boxPath(frame, each)).join("")}
        />
      ))}
    </g>
  );
}

/** A box with room for it names its class, so that its colour is not the only cue. */
function Names({ frame, regions }: { frame: Frame; regions: Region[] }) {
  const named = regions.map((region) => {
    const { left, right, low, high } = edgesOf(frame, region);
    const name = classesNow()[region.value];
    if (!name || low - high < LEAST_NAMED_HEIGHT || right - left < textWidth(name) + 8) return null;
    return (
      <text key={region.id} x={left + 4} y={high + 14}>
        {name}
      </text>
    );
  });
  return <g class="region-names">{named}</g>;
}

function Steps({ frame: { x, y }, regions }: { frame: Frame; regions: Region[] }) {
  const corners = regions
    .map(({ bounds: [[from = 0, to = 0] = []], value }) => ({ from, to, value }))
    .sort((a, b) => a.from - b.from)
    .map(({ from, to, value }) => `${x(from)} ${y(value)}H${x(to)}`);
  return <path class="series line steps" d={`M${corners.join("L")}`} />;
}

function Rows({ frame, picture, plain }: { frame: Frame; picture: Regions; plain: boolean }) {
  const { rows, target } = picture;
  const area = rows.length > 400 ? 18 : 42;
  const isClass = classesNow().length > 0;
  const dot = ({ at: [across = 0, up], value, is_selected }: PlotRow, index: number) => (
    <path
      key={index}
      d={shapeOf(isClass ? value : 0, area)}
      transform={`translate(${frame.x(across)} ${frame.y(up ?? value)})`}
      style={{ fill: plain ? "var(--muted)" : colourOf(value, target) }}
      opacity={is_selected ? 0.9 : 0.3}
    />
  );
  return <g class="region-rows">{rows.map(dot)}</g>;
}

/** What the colours and shapes stand for. */
export function Key({ picture: { target, axes } }: { picture: Regions }) {
  const classes = classesNow();
  if (classes.length > N_COLOURS || (classes.length === 0 && axes.length < 2)) return null;
  const [low = 0, high = 0] = target.domain;
  const write = (value: number) => (target.is_date ? formatDateTick(value) : formatNumber(value));
  const ramp = `linear-gradient(90deg in oklab, ${colourOf(low, target)}, ${colourOf(high, target)})`;
  return (
    <p class="chart-legend region-key">
      {classes.map((name, index) => (
        <span key={name}>
          <svg aria-hidden="true" viewBox="-7 -7 14 14">
            <path d={shapeOf(index, 60)} fill={classColor(index)} />
          </svg>
          {name}
        </span>
      ))}
      {classes.length === 0 && (
        <span>
          {target.name}: {write(low)} <span class="ramp" style={{ background: ramp }} />{" "}
          {write(high)}
        </span>
      )}
    </p>
  );
}

// Colours are attributes, not classes, so that the page and the exported file share one drawing.
import { linkHorizontal, linkVertical } from "d3-shape";
import type { ComponentChildren } from "preact";
import { classColor } from "../../components";
import { type Card, type Direction, type Layout, PADDING, TEXT } from "./layout";

const BAR = 5;

interface LinksProps {
  layout: Layout;
  /** The nodes whose branches stand out. */
  marked?: ReadonlySet<number>;
}

/** The more rows take a branch, the thicker it is. */
export function Links({ layout: { cards, direction }, marked }: LinksProps) {
  const total = cards[0]?.line.weight || 1;
  const curve = direction === "down" ? linkVertical() : linkHorizontal();
  const ends = (from: Card, to: Card): Parameters<typeof curve>[0] =>
    direction === "down"
      ? { source: [from.x, from.y + from.height], target: [to.x, to.y - to.label.height - 2] }
      : {
          source: [from.x + from.width / 2, from.y + from.height / 2],
          target: [to.x - to.width / 2, to.y + to.height / 2],
        };
  const isMarked = ({ line }: Card) => Number(marked?.has(line.id) ?? false);
  return (
    <g fill="none">
      {cards
        .toSorted((a, b) => isMarked(a) - isMarked(b))
        .map(
          (card) =>
            card.parent && (
              <path
                key={card.line.id}
                d={curve(ends(card.parent, card)) ?? ""}
                stroke={isMarked(card) ? "var(--accent)" : "var(--line-strong)"}
                stroke-width={card.line.ghost ? 1 : 1.25 + (5 * card.line.weight) / total}
                stroke-dasharray={card.line.ghost ? "4 3" : undefined}
              />
            ),
        )}
    </g>
  );
}

interface FaceProps {
  card: Card;
  /** The lowest and highest mean in a regression tree. */
  means: number[];
  isSelected?: boolean;
}

/** A card and its label, drawn around the middle of the card's top edge. */
export function Face({ card, means, isSelected }: FaceProps) {
  const { line, width, height, label, title } = card;
  const box = { x: -width / 2, width, height, rx: 8 };
  const colour = line.class_index === null ? "var(--accent)" : classColor(line.class_index);
  const isLeaf = line.question === null && !line.ghost;
  const edge = isLeaf ? colour : "var(--line-strong)";
  return (
    <>
      <rect {...box} fill="var(--surface)" />
      <rect
        {...box}
        class="card"
        fill={colour}
        fill-opacity={isLeaf ? 0.14 : 0}
        stroke={isSelected ? "var(--accent)" : edge}
        stroke-width={isSelected ? 2.5 : 1}
        stroke-dasharray={line.ghost ? "4 3" : undefined}
      />
      <Lines lines={label.lines} top={-label.height - 2} size={TEXT.small} faint={line.ghost} />
      <Lines lines={title.lines} top={PADDING - 2} size={TEXT.title} faint={line.ghost} />
      <Lines lines={[card.rows]} top={PADDING - 3 + title.height} size={TEXT.small} faint />
      <g
        transform={`translate(${PADDING - width / 2} ${height - PADDING - BAR - 2})`}
        opacity={line.ghost ? 0.35 : 1}
      >
        <Bar card={card} means={means} />
      </g>
    </>
  );
}

function Lines(props: { lines: string[]; top: number; size: number; faint: boolean }) {
  return (
    <text
      text-anchor="middle"
      font-size={props.size}
      font-weight={props.size === TEXT.title ? 600 : 400}
      fill={props.faint ? "var(--muted)" : "var(--text)"}
    >
      {props.lines.map((line, index) => (
        <tspan key={index} x={0} y={props.top + (index + 0.78) * TEXT.line}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

/** The classes' shares, or how high the mean is. */
function Bar({ card: { line, width }, means: [low = 0, high = 0] }: FaceProps) {
  const length = width - 2 * PADDING;
  const parts: ComponentChildren[] = [];
  let x = 0;
  line.counts.forEach((count, index) => {
    const part = (length * count) / line.weight;
    if (count > 0) parts.push(<rect x={x} width={part} height={BAR} fill={classColor(index)} />);
    x += part;
  });
  const along = high > low ? ((line.mean ?? low) - low) / (high - low) : 0.5;
  return (
    <>
      <rect width={length} height={BAR} fill="var(--line)" />
      {parts}
      {line.mean !== null && <circle cx={along * length} cy={BAR / 2} r={4} fill="var(--accent)" />}
    </>
  );
}

/** On the edge from which a node's branches leave: a plus if they are hidden, else a minus. */
export function Twisty(props: { card: Card; direction: Direction; open: boolean }) {
  const { width, height } = props.card;
  const [x, y] = props.direction === "down" ? [0, height + 2] : [width / 2 + 2, height / 2];
  return (
    <g class="diagram-twisty" transform={`translate(${x} ${y})`}>
      <circle r={13} fill="none" pointer-events="all" />
      <circle r={7} fill="var(--surface)" stroke="var(--line-strong)" />
      <path d={props.open ? "M-3.5 0h7" : "M-3.5 0h7M0-3.5v7"} stroke="var(--text)" />
    </g>
  );
}

// Each node is a card with its branch's label above it. Text is measured and wrapped, never cut.
import { signal } from "@preact/signals";
import { flextree } from "d3-flextree";
import type { Outline, OutlineLine } from "../../engine/commands";
import { formatCount, formatNumber, t } from "../../i18n";
import { childrenOf, isOpen } from "../list/outline";

export type Direction = "down" | "right";

/** Which way the tree grows, on the page and in an exported picture. */
export const direction = signal<Direction>("down");

export const TEXT = { title: 14, small: 12, line: 17 };
export const PADDING = 8;
const LEAST_WIDTH = 64;
const MOST_TEXT_WIDTH = 150;
const GAP = { down: [10, 34], right: [8, 52] } as const; // between siblings, and between levels

interface Words {
  lines: string[];
  width: number;
  height: number;
}

export interface Card {
  line: OutlineLine;
  parent: Card | undefined;
  label: Words;
  title: Words;
  rows: string;
  /** The card itself: its centre across, its top, and its size. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  cards: Card[]; // in reading order
  direction: Direction;
  font: string;
  bounds: { left: number; top: number; width: number; height: number };
}

let font = "";
const ruler = document.createElement("canvas").getContext("2d");

export function widthOf(text: string, size: number) {
  if (!ruler) return text.length * size;
  ruler.font = `${size === TEXT.title ? 600 : 400} ${size}px ${font}`;
  return ruler.measureText(text).width;
}

/** Lines break after a space or an underscore if they can, and else between any two letters. */
function wrap(text: string, size: number): Words {
  // A very long text gets longer lines, or its card would be a tower.
  const most = Math.max(MOST_TEXT_WIDTH, Math.sqrt(widthOf(text, size) * TEXT.line * 2));
  const pieces = text
    .split(/(?<=[\s_])(?![?])/)
    .flatMap((word) => (widthOf(word, size) > most ? [...word] : [word]));
  const lines: string[] = [];
  for (const piece of pieces.filter(Boolean)) {
    const last = lines.at(-1);
    const mayNotBegin = /^[?？,，、）)}]$/.test(piece);
    if (last !== undefined && (mayNotBegin || widthOf(last + piece.trimEnd(), size) <= most)) {
      lines[lines.length - 1] += piece;
    } else lines.push(piece);
  }
  const width = Math.max(0, ...lines.map((line) => widthOf(line.trimEnd(), size)));
  return { lines, width, height: lines.length * TEXT.line };
}

const answerOf = (line: OutlineLine) => line.prediction ?? formatNumber(line.mean ?? 0);

function cardOf(line: OutlineLine): Card {
  const title = wrap(line.question ? t.list.asks(line.question) : answerOf(line), TEXT.title);
  const rows = t.common.nodeRows(formatCount(line.weight));
  const width = Math.max(LEAST_WIDTH, title.width, widthOf(rows, TEXT.small)) + 2 * PADDING;
  const label = wrap(line.parent === null ? line.condition : line.label, TEXT.small);
  const height = title.height + TEXT.line + 2 * PADDING + 6;
  return { line, parent: undefined, label, title, rows, x: 0, y: 0, width, height };
}

const fullWidth = (card: Card) => Math.max(card.width, card.label.width + PADDING);
const fullHeight = (card: Card) => card.height + card.label.height;

export function layOut(
  outline: Outline,
  direction: Direction,
  opens: (line: OutlineLine) => boolean = isOpen,
): Layout {
  font = getComputedStyle(document.body).fontFamily;
  const lines = childrenOf(outline);
  const [between, onward] = GAP[direction];
  const isDown = direction === "down";
  const tree = flextree<Card>({
    children: ({ line }) => (opens(line) ? lines.get(line.id)?.map(cardOf) : undefined),
    nodeSize: ({ data }) =>
      isDown
        ? [fullWidth(data) + between, fullHeight(data) + onward]
        : [fullHeight(data) + between, fullWidth(data) + onward],
  });
  const cards: Card[] = [];
  for (const first of lines.get(null) ?? []) {
    tree(tree.hierarchy(cardOf(first))).eachBefore(({ data: card, parent, x, y }) => {
      card.parent = parent?.data;
      card.x = isDown ? x : y + fullWidth(card) / 2;
      card.y = (isDown ? y : x - fullHeight(card) / 2) + card.label.height;
      cards.push(card);
    });
  }
  return { cards, direction, font, bounds: boundsOf(cards) };
}

function boundsOf(cards: Card[]) {
  const margin = 2 * PADDING + 4;
  const left = Math.min(...cards.map((card) => card.x - fullWidth(card) / 2)) - margin;
  const right = Math.max(...cards.map((card) => card.x + fullWidth(card) / 2)) + margin;
  const top = Math.min(...cards.map((card) => card.y - card.label.height)) - margin;
  const bottom = Math.max(...cards.map((card) => card.y + card.height)) + margin;
  return { left, top, width: right - left, height: bottom - top };
}

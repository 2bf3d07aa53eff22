import type { Outline, OutlineLine } from "../../engine/commands";
import { selectedNode } from "../../state/tree";
import { isOpen, setOpen, startFrom, toggle, turnTo } from "./outline";

/** Picks the line to focus from an outline that is still on its way. */
export type Destination = (outline: Outline) => OutlineLine | undefined;

const PAGE_KEY_LINES = 15;

const top: Destination = ({ lines }) => lines[0];
const bottom: Destination = ({ lines }) => lines.at(-1);
const firstOfPage: Destination = ({ lines, n_carried }) => lines[n_carried];

/** Act on a key pressed at a line, and say where the focus goes. Undefined if the key is not ours. */
export function keyDestination(
  key: string,
  line: OutlineLine,
  lines: OutlineLine[],
  { offset, size, total, n_carried, trail }: Outline,
): OutlineLine | Destination | undefined {
  const here = lines.indexOf(line);
  const lastOffset = Math.floor((total - 1) / size) * size;
  const turn = (to: number, destination: Destination) => {
    turnTo(to);
    return destination;
  };
  switch (key) {
    case "ArrowDown":
      return lines[here + 1] ?? (offset < lastOffset ? turn(offset + size, firstOfPage) : line);
    case "ArrowUp":
      if (offset > 0 && here <= n_carried) return turn(offset - size, bottom);
      return lines[here - 1] ?? line;
    case "PageDown":
      return lines[here + PAGE_KEY_LINES] ?? lines.at(-1);
    case "PageUp":
      return lines[here - PAGE_KEY_LINES] ?? lines[0];
    case "Home":
      return offset > 0 ? turn(0, top) : lines[0];
    case "End":
      return offset < lastOffset ? turn(lastOffset, bottom) : lines.at(-1);
    case "ArrowRight":
      if (isOpen(line)) return lines[here + 1] ?? line;
      toggle(line);
      return line.continues ? top : line;
    case "ArrowLeft": {
      const above = trail.at(-2);
      if (isOpen(line)) toggle(line);
      else if (line.parent !== null) return lines.find(({ id }) => id === line.parent);
      else if (above) {
        startFrom(above.id);
        return top;
      }
      return line;
    }
    case "*":
      setOpen(
        lines.filter(({ parent }) => parent === line.parent),
        true,
      );
      return line;
    case "Enter":
    case " ":
      selectedNode.value = line.id;
      return line;
    default:
      return key.length === 1 ? (nextStartingWith(key, lines, here) ?? line) : undefined;
  }
}

function nextStartingWith(letter: string, lines: OutlineLine[], here: number) {
  const onward = [...lines.slice(here + 1), ...lines.slice(0, here)];
  return onward.find(({ condition }) => condition.toLowerCase().startsWith(letter.toLowerCase()));
}

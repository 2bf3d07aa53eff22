import { render } from "preact";
import { classColor, N_COLOURS } from "../../components";
import { engine } from "../../engine/client";
import type { Outline } from "../../engine/commands";
import { t } from "../../i18n";
import { treeSummary } from "../../state/tree";
import { EVERY_LEVEL, shownTree, view } from "../list/outline";
import { Face, Links, Twisty } from "./Drawing";
import { direction, type Layout, layOut, TEXT, widthOf } from "./layout";

const MARGIN = 20;

/**
 * The diagram as a file of its own, in the light colours. It has the branches that the user has
 * open; if they have chosen none, the whole tree, provided that it fits one page of the outline.
 */
export async function diagramSvg(): Promise<string> {
  const ask = (depth: number | null) =>
    engine.call("tree_outline", { ...shownTree(), view: { ...view.peek(), depth } });
  let outline = await ask(view.peek().depth);
  if (view.peek().depth === null && (treeSummary.peek().data?.n_nodes ?? 0) <= outline.size) {
    const whole = await ask(EVERY_LEVEL);
    if (whole.total <= whole.size) outline = whole;
  }
  const layout = layOut(outline, direction.peek(), (line) => line.open);
  const notes = outline.classes.length <= N_COLOURS ? [...outline.classes] : [];
  if (outline.total > outline.size) notes.push(t.diagram.part(layout.cards.length, outline.total));
  const widest = Math.max(0, ...notes.map((note) => widthOf(note, TEXT.small)));
  const width = Math.ceil(Math.max(layout.bounds.width, widest + 3 * MARGIN));
  const height = Math.ceil(layout.bounds.height + (notes.length + 1) * TEXT.line);

  const holder = document.createElement("div");
  render(<Picture {...{ outline, layout, notes, width, height }} />, holder);
  const picture = holder.firstElementChild as SVGSVGElement;
  inLightColours(picture);
  const markup = new XMLSerializer().serializeToString(picture);
  // XML has no way to write a control character, not even escaped.
  return markup.replace(/[^\P{Cc}\t\n\r]/gu, "\ufffd");
}

function Picture(props: {
  outline: Outline;
  layout: Layout;
  notes: string[];
  width: number;
  height: number;
}) {
  const { outline, layout, width, height } = props;
  const { bounds, cards } = layout;
  const nKeyed = outline.classes.length <= N_COLOURS ? outline.classes.length : 0;
  return (
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} font-family={layout.font}>
      <title>{t.list.tree(outline.target)}</title>
      <rect width={width} height={height} fill="var(--surface)" />
      <g transform={`translate(${-bounds.left} ${-bounds.top})`}>
        <Links layout={layout} />
        {cards.map((card) => (
          <g key={card.line.id} transform={`translate(${card.x} ${card.y})`}>
            <Face card={card} means={outline.means} />
            {card.line.n_children > 0 && !card.line.open && (
              <Twisty card={card} direction={layout.direction} open={false} />
            )}
          </g>
        ))}
      </g>
      {props.notes.map((note, index) => (
        <g
          key={note}
          transform={`translate(${MARGIN} ${bounds.height + (index + 0.5) * TEXT.line})`}
        >
          {index < nKeyed && <circle cx={4} cy={-4} r={4} fill={classColor(index)} />}
          <text x={14} font-size={TEXT.small} fill="var(--muted)">
            {note}
          </text>
        </g>
      ))}
    </svg>
  );
}

/** Other programs know nothing of the page's variables, so the browser is asked for their values. */
function inLightColours(picture: SVGSVGElement) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.colorScheme = "light";
  for (const name of ["fill", "stroke"]) {
    for (const element of picture.querySelectorAll(`[${name}^="var("]`)) {
      probe.style.color = element.getAttribute(name) ?? "";
      element.setAttribute(name, getComputedStyle(probe).color);
    }
  }
  probe.remove();
}

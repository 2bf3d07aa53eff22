import "./diagram.css";
import { Maximize, Network, ZoomIn, ZoomOut } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSize } from "../../charts";
import { Answer, ClassLegend, IconButton, N_COLOURS, Pager } from "../../components";
import type { Outline, OutlineLine } from "../../engine/commands";
import { t } from "../../i18n";
import { decimals, language } from "../../state/preferences";
import { litPath, selectedNode } from "../../state/tree";
import { type Destination, keyDestination } from "../list/keyboard";
import { isOpen, toggle, turnTo, useOutline, view } from "../list/outline";
import { Tools, Trail } from "../list/Tools";
import { Face, Links, Twisty } from "./Drawing";
import { type Card, direction, layOut } from "./layout";
import { useCamera } from "./useCamera";

const ZOOM_STEP = 1.4;
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** The tree as nodes and links. It opens and closes together with the list. */
export function DiagramView() {
  return (
    <Answer of={useOutline()}>
      {(outline) => (
        <>
          <Tools outline={outline} />
          {outline.trail.length > 1 && <Trail trail={outline.trail} />}
          <Diagram outline={outline} />
        </>
      )}
    </Answer>
  );
}

function Diagram({ outline }: { outline: Outline }) {
  const [box, size] = useSize<HTMLDivElement>();
  const camera = useCamera(size);
  const layout = useMemo(
    () => layOut(outline, direction.value),
    [outline, view.value, direction.value, language.value, decimals.value],
  );
  const { cards } = layout;
  const cardOf = (id: unknown) => cards.find(({ line }) => line.id === id);
  const selected = cardOf(litPath.value.at(-1) ?? selectedNode.value);
  const marked = new Set(litPath.value);
  for (let card = selected; card; card = card.parent) marked.add(card.line.id);

  // A branch opens in place, under the pointer. Any other change shows the tree afresh.
  const handled = useRef<{ card: Card; view: unknown }>(undefined);
  const awaited = useRef<Destination>(undefined);
  const keep = (card: Card) => (handled.current = { card, view: view.peek() });
  useLayoutEffect(() => {
    if (!size.width) return;
    const before = handled.current?.view === view.peek() ? handled.current.card : undefined;
    const after = before && !before.line.continues && cardOf(before.line.id);
    if (after) {
      camera.follow(before, after);
      keep(after);
      if (outline.lines.some((line) => line.id === after.line.id && line.open === isOpen(line))) {
        handled.current = undefined; // the core has answered
      }
      const firstChild = cards.find(({ parent }) => parent === after);
      if (firstChild) camera.reveal(firstChild);
      camera.reveal(after);
    } else {
      camera.fit(layout);
      if (selected) camera.reveal(selected);
    }
  }, [layout, size.width, size.height]);
  useLayoutEffect(
    () => (selected && size.width ? camera.reveal(selected) : undefined),
    [selected?.line.id],
  );
  useLayoutEffect(() => {
    focus(awaited.current?.(outline));
    awaited.current = undefined;
  }, [outline]);

  function focus(line?: OutlineLine) {
    const card = cardOf(line?.id);
    if (!card) return;
    const item = box.current?.querySelector<SVGElement>(`[data-node="${card.line.id}"]`);
    item?.focus({ preventScroll: true });
    camera.reveal(card);
  }

  const cardAt = ({ target }: Event) =>
    cardOf(Number((target as Element).closest<SVGElement>("[data-node]")?.dataset.node));

  function onKeyDown(event: KeyboardEvent) {
    const [card, before, factor] = [cardAt(event), view.peek(), ZOOM_KEYS[event.key]];
    if (!card || event.ctrlKey || event.metaKey || event.altKey) return;
    if (factor) return camera.magnify(factor);
    const lines = cards.map(({ line }) => line);
    const to = keyDestination(event.key, card.line, lines, outline);
    if (to === undefined) return;
    event.preventDefault();
    if (typeof to === "function") awaited.current = to;
    else if (view.peek() === before) focus(to);
    else keep(card);
  }

  function onClick(event: MouseEvent) {
    const card = cardAt(event);
    if (!card) return;
    if ((event.target as Element).closest(".diagram-twisty") || event.detail === 2) {
      toggle(card.line);
      keep(card);
    } else selectedNode.value = card.line.id;
  }

  const turn = () => (direction.value = direction.value === "down" ? "right" : "down");
  return (
    <>
      <div ref={box} class="diagram">
        <svg
          ref={camera.svg}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the ARIA tree pattern
          role="tree"
          aria-label={t.list.tree(outline.target)}
          onKeyDown={onKeyDown}
          onClick={onClick}
        >
          <g ref={camera.scene}>
            <Links layout={layout} marked={marked} />
            {cards.map((card) => (
              <Item
                key={card.line.id}
                card={card}
                means={outline.means}
                isTabStop={card === (selected ?? cards[0])}
              />
            ))}
          </g>
        </svg>
      </div>
      <div class="diagram-foot toolbar">
        {outline.classes.length <= N_COLOURS && <ClassLegend classes={outline.classes} />}
        <Pager {...outline} onOffset={turnTo} />
        <div class="push">
          <IconButton
            small
            icon={Network}
            class={direction.value === "down" ? "turned" : ""}
            label={t.diagram.turn[direction.value]}
            onClick={turn}
          />
          <IconButton
            small
            icon={ZoomOut}
            label={t.diagram.zoomOut}
            onClick={() => camera.magnify(1 / ZOOM_STEP)}
          />
          <IconButton
            small
            icon={ZoomIn}
            label={t.diagram.zoomIn}
            onClick={() => camera.magnify(ZOOM_STEP)}
          />
          <IconButton
            small
            icon={Maximize}
            label={t.diagram.fit}
            onClick={() => camera.fit(layout, 0)}
          />
        </div>
      </div>
    </>
  );
}

function Item({ card, means, isTabStop }: { card: Card; means: number[]; isTabStop: boolean }) {
  const { line } = card;
  const isSelected = line.id === selectedNode.value;
  // A screen reader does not see the parent's question above the label, so it is said again.
  const column = line.parent === null ? "" : line.condition.slice(0, -line.label.length);
  const unseen = [line.ghost && t.list.ghost, line.condition ? column : t.list.allRows];
  return (
    <g
      role="treeitem"
      data-node={line.id}
      transform={`translate(${card.x} ${card.y})`}
      tabindex={isTabStop ? 0 : -1}
      aria-selected={isSelected}
      aria-expanded={line.n_children > 0 ? isOpen(line) : undefined}
      aria-level={line.depth + 1}
      aria-posinset={line.position}
      aria-setsize={line.n_siblings}
    >
      <rect
        class="focus-ring"
        x={-card.width / 2 - 4}
        y={-4}
        width={card.width + 8}
        height={card.height + 8}
        rx={11}
      />
      <text font-size={0}>{unseen.filter(Boolean).join(", ")}</text>
      <Face card={card} means={means} isSelected={isSelected} />
      {line.n_children > 0 && (
        <Twisty card={card} direction={direction.value} open={isOpen(line)} />
      )}
    </g>
  );
}

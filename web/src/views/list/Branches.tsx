import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Outline, OutlineLine } from "../../engine/commands";
import { formatCount, t } from "../../i18n";
import { litPath, selectedNode } from "../../state/tree";
import { type Destination, keyDestination } from "./keyboard";
import { Line } from "./Line";
import { childrenOf, isOpen, toggle } from "./outline";

/** Nested lists that follow the ARIA tree pattern: one tab stop, and arrow keys within. */
export function Branches({ outline }: { outline: Outline }) {
  const list = useRef<HTMLUListElement>(null);
  const [focused, setFocused] = useState<number>();
  const awaited = useRef<Destination>(undefined);
  const children = childrenOf(outline);
  const lit = new Set(litPath.value);
  const inSight = new Map<number, OutlineLine>();
  for (const line of outline.lines) {
    const parent = line.parent === null ? undefined : inSight.get(line.parent);
    if (line.parent === null || (parent && isOpen(parent))) inSight.set(line.id, line);
  }
  const lines = [...inSight.values()];
  const tabStop = [focused, selectedNode.value, lines[0]?.id].find((id) => inSight.has(id ?? -1));
  const item = (id?: number) => list.current?.querySelector<HTMLElement>(`[data-node="${id}"]`);

  function focus(line?: OutlineLine) {
    item(line?.id)?.focus({ preventScroll: true });
    item(line?.id)?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  useLayoutEffect(() => {
    if (awaited.current) focus(awaited.current(outline));
    awaited.current = undefined;
  }, [outline]);

  const wanted = litPath.value.at(-1) ?? selectedNode.value;
  useLayoutEffect(() => {
    scrollWithinList(item(wanted)?.firstElementChild);
  }, [wanted, inSight.has(wanted)]);

  function onKeyDown(event: KeyboardEvent) {
    const line = inSight.get(Number((event.target as HTMLElement).dataset.node));
    if (!line || event.ctrlKey || event.metaKey || event.altKey) return;
    const to = keyDestination(event.key, line, lines, outline);
    if (to === undefined) return;
    event.preventDefault();
    if (typeof to === "function") awaited.current = to;
    else focus(to);
  }

  const branch = (line: OutlineLine) => (
    <li
      key={line.id}
      role="treeitem"
      data-node={line.id}
      class={[line.ghost && "ghost", lit.has(line.id) && "lit"].filter(Boolean).join(" ")}
      tabIndex={line.id === tabStop ? 0 : -1}
      aria-selected={line.id === selectedNode.value}
      aria-expanded={line.n_children > 0 ? isOpen(line) : undefined}
      aria-level={line.depth + 1}
      aria-posinset={line.position}
      aria-setsize={line.n_siblings}
      onFocus={({ target, currentTarget }) => target === currentTarget && setFocused(line.id)}
    >
      <Line line={line} outline={outline} />
      {isOpen(line) && children.has(line.id) && (
        // biome-ignore lint/a11y/useSemanticElements: the tree pattern asks for this role
        <ul role="group">{children.get(line.id)?.map(branch)}</ul>
      )}
    </li>
  );

  function onClick({ target, detail }: MouseEvent) {
    const clicked = target as HTMLElement;
    const line = inSight.get(Number(clicked.closest("li")?.dataset.node));
    if (!line) return;
    if (clicked.closest(".twisty") || detail === 2) toggle(line);
    else selectedNode.value = line.id;
  }

  const nLevels = Math.max(...lines.map(({ depth }) => depth)) - (lines[0]?.depth ?? 0);
  return (
    <div class="tree-list scroll">
      <ul
        ref={list}
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the ARIA tree pattern
        role="tree"
        aria-label={t.list.tree(outline.target)}
        style={{
          "--levels": Math.max(nLevels, 1),
          "--digits": formatCount(lines[0]?.weight ?? 0).length,
        }}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        {children.get(null)?.map(branch)}
      </ul>
    </div>
  );
}

/** Unlike `scrollIntoView`, this never moves the page under the user's finger. */
function scrollWithinList(line?: Element | null) {
  const list = line?.closest(".tree-list");
  if (!line || !list) return;
  const [inner, outer] = [line.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

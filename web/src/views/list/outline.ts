// Which branches are open. The list and the diagram share it.
import { computed, effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { engine } from "../../engine/client";
import type { Outline, OutlineLine, OutlineView } from "../../engine/commands";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { litPath, ROOT, selectedNode, showGhosts, step, treeSummary } from "../../state/tree";
import { tab } from "../../state/view";

export const EVERY_LEVEL = 1_000_000;

const AT_FIRST: OutlineView = { root: ROOT, depth: null, opened: [], closed: [], offset: 0 };

export const view = signal(AT_FIRST);

const growth = computed(() => treeSummary.value.data?.growth);

// In a tree grown anew, the old ids stand for other nodes.
effect(() => {
  void growth.value;
  view.value = { ...AT_FIRST, depth: growth.value ? view.peek().depth : null };
});

export const shownTree = () => ({
  project: project.value,
  ghosts: showGhosts.value && tab.value === "tree",
  step: step.value,
});

/** The lines in sight. A node that is selected or lit from elsewhere is brought among them. */
export function useOutline() {
  const result = useCommand("tree_outline", { ...shownTree(), view: view.value });
  const wanted = litPath.value.at(-1) ?? selectedNode.value;
  const hasLines = result.data !== undefined;
  useEffect(() => {
    if (!result.data || (wanted === ROOT && !view.peek().root && !view.peek().offset)) return;
    if (result.data.lines.slice(result.data.n_carried).some(({ id }) => id === wanted)) return;
    const request = new AbortController();
    void reveal(wanted, request.signal);
    return () => request.abort();
  }, [wanted, hasLines, growth.value]);
  return result;
}

async function reveal(node: number, signal: AbortSignal) {
  const asked = { ...shownTree(), view: view.peek(), node };
  // If it fails, so does the outline, which shows the error.
  const revealing = await engine.call("reveal_node", asked, { signal }).catch(() => undefined);
  if (revealing && !signal.aborted) view.value = revealing;
}

/** True at once when the user has just toggled it, before the core has answered. */
export function isOpen(line: OutlineLine) {
  if (line.continues || line.n_children === 0) return false;
  const { opened, closed } = view.value;
  return !closed.includes(line.id) && (line.open || opened.includes(line.id));
}

export function setOpen(lines: readonly OutlineLine[], open: boolean) {
  const ids = lines.map(({ id }) => id);
  const { opened, closed } = view.peek();
  const others = (list: number[]) => list.filter((id) => !ids.includes(id));
  view.value = {
    ...view.peek(),
    opened: [...others(opened), ...(open ? ids : [])],
    closed: [...others(closed), ...(open ? [] : ids)],
  };
}

/** A branch that goes on too deep to nest opens as a new root. */
export function toggle(line: OutlineLine) {
  if (line.continues) startFrom(line.id);
  else if (line.n_children > 0) setOpen([line], !isOpen(line));
}

export function startFrom(root: number) {
  view.value = { ...view.peek(), root, offset: 0 };
}

export function openToDepth(depth: number) {
  view.value = { ...AT_FIRST, root: view.peek().root, depth };
}

export function turnTo(offset: number) {
  view.value = { ...view.peek(), offset };
}

/** The lines of each parent. */
export function childrenOf({ lines }: Outline) {
  const children = new Map<number | null, OutlineLine[]>();
  for (const line of lines) {
    if (!children.get(line.parent)?.push(line)) children.set(line.parent, [line]);
  }
  return children;
}

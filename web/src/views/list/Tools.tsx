// What stands above both the list and the diagram.
import { ChevronRight, ChevronsDownUp, ChevronsUpDown, ListTree } from "lucide-preact";
import { IconButton, Menu } from "../../components";
import type { Outline } from "../../engine/commands";
import { t } from "../../i18n";
import { NodeSearch } from "./NodeSearch";
import { EVERY_LEVEL, openToDepth, startFrom, view } from "./outline";

const DEPTHS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];

export function Tools({ outline }: { outline: Outline }) {
  const depths = DEPTHS.filter((depth) => depth <= outline.n_levels).map((depth) => ({
    label: t.list.levels(depth),
    checked: view.value.depth === depth,
    onSelect: () => openToDepth(depth),
  }));
  return (
    <div class="list-tools toolbar">
      <NodeSearch />
      <IconButton
        small
        class="push"
        icon={ChevronsUpDown}
        label={t.list.expandAll}
        onClick={() => openToDepth(EVERY_LEVEL)}
      />
      <IconButton
        small
        icon={ChevronsDownUp}
        label={t.list.collapseAll}
        onClick={() => openToDepth(0)}
      />
      <Menu
        small
        iconOnly
        icon={ListTree}
        label={t.list.openToDepth}
        disabled={depths.length === 0}
        items={depths}
      />
    </div>
  );
}

/** The way back up from a deep branch that is shown as the root. */
export function Trail({ trail }: { trail: Outline["trail"] }) {
  return (
    <nav class="trail row small" aria-label={t.list.trail}>
      {trail.map(({ id, depth, condition }, index) => (
        <span key={id}>
          {index > 0 && <ChevronRight aria-hidden="true" />}
          <button
            type="button"
            class="link"
            aria-current={index === trail.length - 1}
            onClick={() => startFrom(id)}
          >
            {condition || t.list.allRows}
          </button>
          {depth > 0 && <span class="muted">{t.common.depth(depth)}</span>}
        </span>
      ))}
    </nav>
  );
}

import { Maximize2, Minimize2 } from "lucide-preact";
import { Answer, Checkbox, IconButton, TabPanel, Tabs } from "../components";
import type { TreeSummary } from "../engine/commands";
import { t } from "../i18n";
import { hasTable } from "../state/project";
import { showGhosts, step, treeSummary } from "../state/tree";
import { TREE_VIEWS, treeAlone, treeView } from "../state/view";
import { DiagramView } from "../views/diagram/DiagramView";
import { TreeList } from "../views/list/TreeList";
import { OwnTreeBar } from "../views/own/OwnTreeBar";
import { RegionsView } from "../views/regions/RegionsView";
import { RulesView } from "../views/rules/RulesView";
import { StepBar } from "../views/steps/StepBar";
import { WorksheetButton } from "../views/worksheet/WorksheetButton";
import { Caption } from "./Caption";
import { Guard } from "./Guard";
import { NoTree } from "./NoTree";

const VIEWS = { list: TreeList, diagram: DiagramView, regions: RegionsView, rules: RulesView };

export function TreePanel() {
  const View = VIEWS[treeView.value];
  const { data: summary, error } = treeSummary.value;
  return (
    <section
      class={`tree-panel panel ${treeAlone.value ? "alone" : ""}`}
      aria-label={t.app.tabs.tree}
    >
      <Caption />
      <div class="toolbar">
        <Tabs
          id="view"
          label={t.app.views}
          options={TREE_VIEWS.filter((view) => hasTable.value || view !== "regions").map(
            (value) => ({
              value,
              label: t.app.treeViews[value],
            }),
          )}
          value={treeView.value}
          onChange={(value) => (treeView.value = value)}
        />
        <div class="row push">
          {hasTable.value && summary && <WorksheetButton />}
          {hasTable.value && <WidenButton />}
        </div>
      </div>
      {hasTable.value && <OwnTreeBar />}
      <TabPanel id="view" value={treeView.value} class="tree-view">
        {error ? (
          <NoTree error={error} />
        ) : (
          <Answer of={treeSummary.value} waiting={t.app.growing}>
            {() => (
              <Guard key={treeView.value}>
                <View />
              </Guard>
            )}
          </Answer>
        )}
      </TabPanel>
      {summary && (
        <div class="tree-foot toolbar">
          <Size summary={summary} />
          {hasTable.value && <StepBar />}
        </div>
      )}
    </section>
  );
}

function WidenButton() {
  const alone = treeAlone.value;
  return (
    <IconButton
      small
      class="widen"
      icon={alone ? Minimize2 : Maximize2}
      label={alone ? t.app.showPanels : t.app.hidePanels}
      onClick={() => (treeAlone.value = !alone)}
    />
  );
}

function Size({ summary }: { summary: TreeSummary }) {
  const { leaves, nodes, depth } = t.common;
  const hasGhosts = treeView.value === "list" || treeView.value === "diagram";
  return (
    <>
      <p class="tree-size hint" role="status" hidden={step.value !== null}>
        {[leaves(summary.n_leaves), nodes(summary.n_nodes), depth(summary.depth)].join(" · ")}
      </p>
      {hasGhosts && summary.n_grown_nodes > summary.n_nodes && (
        <Checkbox
          label={t.app.ghosts}
          checked={showGhosts.value}
          onChange={(checked) => (showGhosts.value = checked)}
        />
      )}
    </>
  );
}

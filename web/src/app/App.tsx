import "./app.css";
import { Database } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { EmptyState, TabPanel } from "../components";
import { t } from "../i18n";
import { hasTable } from "../state/project";
import { openedFile, treeSummary } from "../state/tree";
import { tab } from "../state/view";
import { TableView } from "../views/data/TableView";
import { EvaluateView } from "../views/evaluate/EvaluateView";
import { PredictView } from "../views/predict/PredictView";
import { SettingsPanel } from "../views/settings/SettingsPanel";
import { StartScreen } from "../views/start/StartScreen";
import { StatusBar } from "../views/status/StatusBar";
import { WorkingPanel } from "../views/working/WorkingPanel";
import { DropTarget } from "./DropTarget";
import { Guard } from "./Guard";
import { Header } from "./Header";
import { NoTree } from "./NoTree";
import { Toasts } from "./Toasts";
import { TreePanel } from "./TreePanel";

export function App() {
  return (
    <div class="app">
      <Header />
      <main tabIndex={-1}>
        <StatusBar />
        {openedFile.value ? <Workbench key={openedFile.value} /> : <StartScreen />}
        <DropTarget />
        <Toasts />
      </main>
    </div>
  );
}

function Workbench() {
  const withSettings = hasTable.value && (tab.value === "tree" || tab.value === "evaluate");
  useEffect(() => {
    // The button that opened this table has gone, and has taken the focus with it.
    if (document.activeElement === document.body)
      document.querySelector("main")?.focus({ preventScroll: true });
  }, []);
  return (
    <TabPanel id="section" value={tab.value} class="workbench">
      {withSettings && (
        <Guard>
          <SettingsPanel />
        </Guard>
      )}
      <Guard key={tab.value}>
        <Section />
      </Guard>
    </TabPanel>
  );
}

function Section() {
  if (tab.value === "tree") {
    return (
      <div class="tree-section">
        <TreePanel />
        {hasTable.value && (
          <section class="node-panel panel padded scroll" aria-label={t.app.selectedNode}>
            <Guard>
              <WorkingPanel />
            </Guard>
          </section>
        )}
      </div>
    );
  }
  const { error } = treeSummary.value;
  if (error && tab.value !== "data") return <NoTree error={error} />;
  const View = { data: TableView, evaluate: EvaluateView, predict: PredictView }[tab.value];
  return (
    <div class="section scroll">
      {hasTable.value || tab.value === "predict" ? (
        <View />
      ) : (
        <EmptyState icon={Database} title={t.app.modelOnly}>
          {t.app.modelOnlyNext}
        </EmptyState>
      )}
    </div>
  );
}

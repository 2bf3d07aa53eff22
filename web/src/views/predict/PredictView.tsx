import "./predict.css";
import { useState } from "preact/hooks";
import { Segmented } from "../../components";
import { t } from "../../i18n";
import { TreeList } from "../list/TreeList";
import { FileResults } from "./FileResults";
import { RowForm } from "./RowForm";
import { chooseRows, mode } from "./state";

const MODES = ["row", "file"] as const;

export function PredictView() {
  const [isOver, setOver] = useState(false);

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  }

  function onDrop(event: DragEvent) {
    const file = event.dataTransfer?.files[0];
    setOver(false);
    if (!file || /\.json$/i.test(file.name)) return; // a saved tree opens as it does anywhere
    event.preventDefault();
    chooseRows(file);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button does the same as a drop
    <div
      class={`predict ${mode.value}-mode`}
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
    >
      <section class={`predict-input panel${isOver ? " over" : ""}`} aria-label={t.predict.title}>
        <div class="toolbar">
          <h2 class="visually-hidden">{t.predict.title}</h2>
          <Segmented
            label={t.predict.what}
            options={MODES.map((value) => ({ value, label: t.predict.modes[value] }))}
            value={mode.value}
            onChange={(value) => (mode.value = value)}
          />
        </div>
        {mode.value === "row" ? <RowForm /> : <FileResults />}
      </section>
      <section class="predict-tree panel" aria-label={t.predict.tree}>
        <TreeList />
      </section>
    </div>
  );
}

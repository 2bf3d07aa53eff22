import { Save } from "lucide-preact";
import { Menu } from "../../components";
import { engine } from "../../engine/client";
import { t } from "../../i18n";
import { downloadName } from "../../lib/transfer";
import { markSaved } from "../../session/unsaved";
import { hasTable, project } from "../../state/project";
import { deliver } from "./deliver";

const JSON_TYPE = "application/json";

export function SaveMenu() {
  async function saveWithTable() {
    const opened = project.peek();
    const make = () => engine.call("save_with_table", { project: opened });
    if (await deliver(downloadName(".tree.json"), JSON_TYPE, make)) markSaved(opened);
  }

  function saveModel() {
    const make = () =>
      engine.call("export_tree", { project: project.peek(), format: "json", language: "en" });
    void deliver(downloadName(hasTable.peek() ? ".model.json" : ".json"), JSON_TYPE, make);
  }

  const items = [
    {
      label: t.save.withTable,
      hint: t.save.withTableHint,
      disabled: !hasTable.value,
      onSelect: saveWithTable,
    },
    { label: t.save.modelOnly, hint: t.save.modelOnlyHint, onSelect: saveModel },
  ];
  return <Menu label={t.save.save} icon={Save} items={items} />;
}

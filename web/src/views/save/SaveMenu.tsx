import { Save } from "lucide-preact";
import { Menu } from "../../components";
import { engine } from "../../engine/client";
import { t } from "../../i18n";
import { downloadName } from "../../lib/transfer";
import { project } from "../../state/project";
import { deliver } from "./deliver";
import { markSaved } from "./unsaved";

const JSON_TYPE = "application/json";

export function SaveMenu() {
  const opened = project.value;
  const hasTable = opened.source !== "model";

  async function saveWithTable() {
    const make = () => engine.call("save_with_table", { project: opened });
    if (await deliver(downloadName(".tree.json"), JSON_TYPE, make)) markSaved(opened);
  }

  function saveModel() {
    const make = () =>
      engine.call("export_tree", { project: opened, format: "json", language: "en" });
    void deliver(downloadName(hasTable ? ".model.json" : ".json"), JSON_TYPE, make);
  }

  const items = [
    {
      label: t.save.withTable,
      hint: t.save.withTableHint,
      disabled: !hasTable,
      onSelect: saveWithTable,
    },
    { label: t.save.modelOnly, hint: t.save.modelOnlyHint, onSelect: saveModel },
  ];
  return <Menu label={t.save.save} icon={Save} items={items} />;
}

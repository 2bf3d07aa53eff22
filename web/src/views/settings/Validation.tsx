import { FileUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { FileButton, Select, TextField } from "../../components";
import { engine } from "../../engine/client";
import type { Control, Controls } from "../../engine/commands";
import { say, t } from "../../i18n";
import { addFile, dropFile } from "../../state/files";
import { changeProject, project } from "../../state/project";
import { attempt } from "../../state/toasts";
import { tableSummary } from "../../state/tree";
import { readRowList, writeRowList } from "./rowList";
import { SettingField } from "./SettingField";
import { choiceName, choiceOptions } from "./words";

/** Where the validation rows come from. The tree stays as it is until rows or a file are given. */
export function Validation({ controls, form }: { controls: Control[]; form: Controls }) {
  const [awaiting, setAwaiting] = useState<string | null>(null);
  const [source, ...others] = controls;
  if (!source) return null;
  const chosen = awaiting ?? String(source.value);
  const { validation_rows, ...settings } = project.value.settings;
  const nRows = tableSummary.value.data?.n_rows ?? 0;

  function choose(validation: string, more = {}) {
    setAwaiting(null);
    changeProject({ settings: { ...settings, validation, ...more }, validation: null });
  }

  return (
    <>
      <Select
        label={say(source.label)}
        value={chosen}
        options={choiceOptions(source)}
        onChange={(to) => (to === "rows" || to === "file" ? setAwaiting(to) : choose(to))}
      />
      {chosen === "rows" && (
        <TextField
          hideLabel
          label={choiceName(source.name, "rows")}
          hint={t.settings.rowsHint}
          value={writeRowList((validation_rows ?? []) as number[])}
          check={(text) => (readRowList(text, nRows) ? undefined : t.settings.badRows(nRows))}
          onChange={(text) => choose("rows", { validation_rows: readRowList(text, nRows) })}
        />
      )}
      {chosen === "file" && (
        <FileButton
          icon={FileUp}
          onFile={async (file) => (await validateOn(file)) && setAwaiting(null)}
        >
          {project.value.validation?.name ?? t.common.chooseFile}
        </FileButton>
      )}
      {awaiting === null &&
        others
          .filter(({ kind }) => kind !== "rows")
          .map((control) => <SettingField key={control.name} control={control} form={form} />)}
    </>
  );
}

/** A file that does not fit the table is refused, and changes nothing. */
async function validateOn(file: File) {
  const validation = { file: addFile(file), name: file.name };
  const fits = await attempt(() =>
    engine.call("count_validation_rows", { project: { ...project.peek(), validation } }),
  );
  if (!fits) dropFile(validation.file);
  else changeProject({ validation, settings: { ...project.peek().settings, validation: "file" } });
  return fits;
}

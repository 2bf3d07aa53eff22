import { engine } from "../../engine/client";
import type { PackedFile, Source } from "../../engine/commands";
import { t } from "../../i18n";
import { addFile, dropFile } from "../../state/files";
import { opening, openTable } from "../../state/open";
import { project } from "../../state/project";
import { failure } from "../../state/toasts";
import { fromBase64 } from "./base64";

/** The start of a JSON object, in UTF-8 or UTF-16. A table's first cell is not followed by a colon. */
const JSON_START = /^\W*?\{\s*"[^"\n]*"\s*:/;
const HEAD_BYTES = 512;

/** Open the file if it is a saved one. False means that it is to be read as a table. */
export async function openSaved(saved: File): Promise<boolean> {
  const head = await saved.slice(0, HEAD_BYTES).text();
  if (!JSON_START.test(head.replaceAll("\0", "")) && !/\.json$/i.test(saved.name)) return false;
  const file = addFile(saved);
  opening.value = saved.name;
  try {
    const source = await engine.call("saved_source", { file });
    if (!source) await openTable(saved, saved.name, { source: "model" });
    else if (await openSource(source)) await warnIfDifferent(file);
  } finally {
    if (opening.peek() === saved.name) opening.value = null;
    dropFile(file);
  }
  return true;
}

const unpacked = ({ base64 }: PackedFile) => new Blob([fromBase64(base64)]);

async function openSource({ table, validation: second, ...choices }: Source) {
  const validation = second && { name: second.name, file: addFile(unpacked(second)) };
  const opened = await openTable(unpacked(table), table.name, { ...choices, validation });
  if (!opened && validation) dropFile(validation.file);
  return opened;
}

async function warnIfDifferent(file: string) {
  // If the tree cannot be grown at all, the view of the tree says why.
  const asked = engine.call("grows_as_saved", { project: project.peek(), file });
  if (!(await asked.catch(() => true))) failure.value = t.save.grewDifferently;
}

// The one door for files that are picked or dropped: tables and saved trees alike.
import { engine } from "../engine/client";
import type { PackedFile, Source, Text } from "../engine/commands";
import { InputError } from "../engine/errors";
import { t } from "../i18n";
import { fromBase64 } from "../lib/base64";
import { addFile, dropFile } from "./files";
import { opening, openTable } from "./open";
import { project } from "./project";
import { attempt, failure } from "./toasts";

/** The start of a JSON object, in UTF-8 or UTF-16. A table's first cell is not followed by a colon. */
const JSON_START = /^\W*?\{\s*"[^"\n]*"\s*:/;
const HEAD_BYTES = 512;

/** By the message that refused it, each file that other reading options might yet open. */
export const unreadFiles = new WeakMap<Text, File>();

export const openFile = (file: File) =>
  attempt(async () => ((await isSaved(file)) ? openSaved(file) : openAsTable(file)));

async function isSaved(file: File) {
  const head = await file.slice(0, HEAD_BYTES).text();
  return JSON_START.test(head.replaceAll("\0", "")) || /\.json$/i.test(file.name);
}

async function openAsTable(file: File) {
  try {
    await openTable(file, file.name);
  } catch (error) {
    if (error instanceof InputError && file.size > 0) unreadFiles.set(error.text, file);
    throw error;
  }
}

async function openSaved(saved: File) {
  const file = addFile(saved);
  opening.value = saved.name;
  try {
    const source = await engine.call("saved_source", { file });
    if (!source) return await openTable(saved, saved.name, { source: "model" });
    await openSource(source);
    await warnIfDifferent(file);
  } finally {
    if (opening.peek() === saved.name) opening.value = null;
    dropFile(file);
  }
}

const unpacked = ({ base64 }: PackedFile) => new Blob([fromBase64(base64)]);

function openSource({ table, validation: second, ...choices }: Source) {
  const validation = second && { name: second.name, file: addFile(unpacked(second)) };
  return openTable(unpacked(table), table.name, { ...choices, validation });
}

async function warnIfDifferent(file: string) {
  // If the tree cannot be grown at all, the view of the tree says why.
  const asked = engine.call("grows_as_saved", { project: project.peek(), file });
  if (!(await asked.catch(() => true))) failure.value = t.save.grewDifferently;
}

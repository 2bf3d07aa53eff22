import { batch, signal } from "@preact/signals";
import listed from "../../../dtree_core/samples/samples.json";
import { engine } from "../engine/client";
import type { Project, Sample } from "../engine/commands";
import { say } from "../i18n";
import { addFile, blobOf, dropFile, filesOf } from "./files";
import { language } from "./preferences";
import { latestProject, project, replaceProject } from "./project";
import { retry } from "./request";
import { attempt } from "./toasts";
import { tab, treeView } from "./view";

const MOST_KEPT_BYTES = 20e6;

export const samples = listed as (Sample & { settings: Project["settings"] })[];

/** The name of the file that is being opened. */
export const opening = signal<string | null>(null);

let latest: AbortController | undefined;

/**
 * Open a table, with any parts of the project given in `choices`. The work on screen is replaced
 * only once the table has been read; otherwise this throws.
 */
export async function openTable(
  source: Blob | (() => Promise<Blob>),
  name: string,
  choices: Partial<Project> = {},
) {
  latest?.abort();
  const request = new AbortController();
  latest = request;
  opening.value = name;
  // Long work on the old table would keep the new one waiting.
  const interrupts = engine.activity.peek() !== null;
  if (interrupts) engine.cancelAll();
  const next = { ...blankProject(), ...choices, file: "", name };
  try {
    next.file = addFile(source instanceof Blob ? source : await source());
    await engine.call("table_summary", { project: next }, { signal: request.signal });
    request.signal.throwIfAborted();
    batch(() => {
      replaceProject(next, isWorthKeeping(latestProject()));
      tab.value = "tree";
      treeView.value = "list";
    });
  } catch (error) {
    filesOf(next).forEach(dropFile);
    if (interrupts && latest === request) retry();
    throw error;
  } finally {
    if (latest === request) opening.value = null;
  }
}

/** Undo can bring back the table that was open before, unless it is big and holds no edits. */
function isWorthKeeping(before?: Project) {
  if (!before) return false;
  const isEdited = before.changes.length > 0 || before.edits.length > 0;
  return isEdited || (blobOf(before.file)?.size ?? 0) <= MOST_KEPT_BYTES;
}

function blankProject(): Omit<Project, "file" | "name"> {
  return {
    source: "table",
    read: { language: language.peek() },
    changes: [],
    target: null,
    task: null,
    weights: null,
    settings: {},
    edits: [],
    validation: null,
  };
}

export function openSampleFile(file: string, choices: Partial<Project>) {
  const blob = () => engine.call("sample_text", { file }).then((text) => new Blob([text]));
  return openTable(blob, file, {
    read: { language: language.peek(), encoding: "utf-8" },
    ...choices,
    source: "sample",
  });
}

export const openSample = (sample: (typeof samples)[number]) =>
  attempt(() => openSampleFile(say(sample.file), { settings: sample.settings }));

export const sampleOf = ({ source, name }: Project) =>
  source === "sample" ? samples.find(({ file }) => Object.values(file).includes(name)) : undefined;

/** A sample goes by its title, and any other table by the name of its file. */
export const tableTitle = () => say(sampleOf(project.value)?.title ?? project.value.name);

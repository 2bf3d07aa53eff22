// Whether closing the tab would lose something that the user made.

import { effect, signal } from "@preact/signals";
import type { Project } from "../engine/commands";
import { openedProject } from "../state/project";

/** By file, the user's work on it as it was when it was opened or last saved. */
export const savedWork = signal<Record<string, string>>({});

/** Trying settings on a sample is not work to lose. File ids are left out: a reload changes them. */
function workOf({ file: _, validation, ...choices }: Project) {
  const { source, changes, edits } = choices;
  return JSON.stringify(source === "sample" ? [changes, edits] : [choices, validation?.name]);
}

export function markSaved(project: Project) {
  savedWork.value = { ...savedWork.peek(), [project.file]: workOf(project) };
}

export function hasUnsavedWork() {
  const opened = openedProject.peek();
  return opened !== null && savedWork.peek()[opened.file] !== workOf(opened);
}

effect(() => {
  const opened = openedProject.value;
  if (opened && !(opened.file in savedWork.peek())) markSaved(opened);
});

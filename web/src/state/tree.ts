// What the views of the tree share. A node's id is its index in the grown tree, so it stays the
// same while α moves, and a folded node still has one.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Project } from "../engine/commands";
import { hasTable, openedProject } from "./project";
import { commandSignal, retry } from "./request";
import { tab } from "./view";

export const ROOT = 0;

export const selectedNode = signal(ROOT);

/** The nodes that a predicted row passes through. */
export const litPath = signal<readonly number[]>([]);

/** Whether the branches that pruning folded stay in sight. */
export const showGhosts = signal(false);

/** The step of growth and pruning that the views show. Null for the finished tree. */
export const step = signal<number | null>(null);

export const openedFile = computed(() => openedProject.value?.file);

const aboutProject = () => openedProject.value && { project: openedProject.value };

/** The project less what an answer does not depend on, so that it is not asked for again. */
function aboutProjectWith(constant: (opened: Project) => Partial<Project>) {
  const opened = openedProject.value;
  return opened && { project: { ...opened, ...constant(opened) } };
}

/** The table's columns and its target. */
export const tableSummary = commandSignal(
  "table_summary",
  () => aboutProjectWith(() => ({ settings: {}, edits: [], validation: null })),
  { subject: openedFile, lasting: true },
);

/** It matters to the controls whether there is an α, but not which. */
const anyAlpha = ({ settings }: Project) =>
  "alpha" in settings ? { settings: { ...settings, alpha: 0 } } : {};

/** The settings that apply, with their values and choices. */
export const settingControls = commandSignal(
  "setting_controls",
  () => (hasTable.value ? aboutProjectWith(anyAlpha) : null),
  { subject: openedFile, lasting: true },
);

/** The finished tree's task, classes and size, and the settings in force. */
export const treeSummary = commandSignal("tree_summary", aboutProject, { subject: openedFile });

export const hasTree = computed(() => treeSummary.value.data !== undefined);

// The table and the controls are not asked for at every change, so a change must make up for a cancel.
effect(() => {
  void openedProject.value;
  if (tableSummary.peek().cancelled || settingControls.peek().cancelled) untracked(retry);
});

/** What makes it another tree altogether, in which the selected id would be some other node. */
const subject = computed(() => {
  if (!openedProject.value) return null;
  const { settings, edits, validation, ...table } = openedProject.value;
  return JSON.stringify([table, settings.algorithm]);
});

effect(() => {
  void subject.value;
  batch(() => {
    selectedNode.value = ROOT;
    litPath.value = [];
    step.value = null;
  });
});

// The other tabs are about the finished tree, and have no bar by which to leave a step.
effect(() => {
  if (tab.value !== "tree") step.value = null;
});

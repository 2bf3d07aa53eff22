// What the views of the tree share. A node's id is its index in the grown tree, so it stays the
// same while α moves, and a folded node still has one.
import { batch, computed, effect, signal } from "@preact/signals";
import { openedProject } from "./project";
import { commandSignal } from "./request";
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

/** The table's columns and its target. */
export const tableSummary = commandSignal("table_summary", aboutProject, {
  subject: openedFile,
  lasting: true,
});

/** The settings that apply, with their values and choices. */
export const settingControls = commandSignal(
  "setting_controls",
  () => (openedProject.value?.source === "model" ? null : aboutProject()),
  { subject: openedFile, lasting: true },
);

/** The finished tree's task, classes and size, and the settings in force. */
export const treeSummary = commandSignal("tree_summary", aboutProject, { subject: openedFile });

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

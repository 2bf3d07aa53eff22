import { computed, signal } from "@preact/signals";
import type { Project } from "../engine/commands";

const MOST_UNDOS = 200;
const GESTURE_PAUSE_MS = 1000;

const timeline = signal({
  past: [] as Project[],
  present: null as Project | null,
  future: [] as Project[],
});

/** Everything the user has chosen, as one plain value. Null on the start screen. */
export const openedProject = computed(() => timeline.value.present);

/** The same for the views, which exist only while a project is open. */
export const project = computed(() => openedProject.value as Project);

/** False for a saved model, which holds no rows. */
export const hasTable = computed(() => openedProject.value?.source !== "model");

/** Every project that undo and redo can still reach, the open one included. */
export const reachableProjects = computed(() => {
  const { past, present, future } = timeline.value;
  return [...past, present ?? [], ...future].flat();
});

export const canUndo = computed(() => timeline.value.past.length > 0);
export const canRedo = computed(() => timeline.value.future.length > 0);

let lastGesture: { name: string | undefined; time: number } | undefined;

/** One step of undo. Quick changes that name the same `gesture`, such as a drag, share a step. */
export function changeProject(change: Partial<Project>, gesture?: string) {
  const { past, present } = timeline.peek();
  if (!present) return;
  const next = { ...present, ...change };
  if (JSON.stringify(next) === JSON.stringify(present)) return;
  const time = performance.now();
  const continues =
    gesture && gesture === lastGesture?.name && time - lastGesture.time < GESTURE_PAUSE_MS;
  lastGesture = { name: gesture, time };
  timeline.value = {
    past: continues ? past : [...past, present].slice(-MOST_UNDOS),
    present: next,
    future: [],
  };
}

/** Settings set to `null` go back to their defaults. */
export function changeSettings(change: Project["settings"], gesture?: string) {
  const entries = Object.entries({ ...project.peek().settings, ...change });
  const settings = Object.fromEntries(entries.filter(([, value]) => value != null));
  changeProject({ settings }, gesture);
}

/** Whatever names the old target's classes, or was fitted to them, goes with it. */
export function changeTarget(target: string, task: Project["task"] = null) {
  const { alpha, class_order, class_weight, feature_order, ...settings } = project.peek().settings;
  const weights = project.peek().weights === target ? null : project.peek().weights;
  changeProject({ target, task, weights, settings, edits: [] });
}

/** The open project or, on the start screen, the one that was open last. */
export function latestProject() {
  const { past, present } = timeline.peek();
  return present ?? past.at(-1);
}

/** Start afresh. With `undoable`, one undo brings back the latest project. */
export function replaceProject(next: Project | null, undoable: boolean) {
  const latest = latestProject();
  lastGesture = undefined;
  timeline.value = { past: undoable && latest ? [latest] : [], present: next, future: [] };
}

export function undo() {
  const { past, present, future } = timeline.peek();
  const previous = past.at(-1);
  if (!previous) return;
  lastGesture = undefined;
  timeline.value = {
    past: past.slice(0, -1),
    present: previous,
    future: present ? [present, ...future] : future,
  };
}

export function redo() {
  const { past, present, future } = timeline.peek();
  const [next, ...later] = future;
  if (next && present) timeline.value = { past: [...past, present], present: next, future: later };
}

// Every change to the table goes through here, so that whatever names its columns keeps up.
import { engine } from "../../engine/client";
import type { Project, ReadOptions } from "../../engine/commands";
import { t } from "../../i18n";
import { changeProject, project } from "../../state/project";
import { attempt, notify } from "../../state/toasts";
import { tableSummary } from "../../state/tree";

export type TableChange = Project["changes"][number];

/** Options after which the rows and columns may be other ones than before. */
const RESHAPING = ["encoding", "separator", "sheet", "header", "skip_rows"];
const LEAVES_COLUMNS_ALONE = ["cell", "add_row", "remove_row"];

/** The project without the choices that name columns, classes or branches. */
function withoutNames(before: Project): Project {
  const { class_order, class_weight, feature_order, ...settings } = before.settings;
  return { ...before, settings, edits: [] };
}

function afterChange(before: Project, change: TableChange): Project {
  const changes = [...before.changes, change];
  if (LEAVES_COLUMNS_ALONE.includes(change.op)) return { ...before, changes };
  const next = { ...withoutNames(before), changes };
  const target = before.target ?? tableSummary.peek().data?.target;
  const named = "column" in change ? [change.column] : "columns" in change ? change.columns : [];
  const hits = (name: string | null | undefined) => name != null && named.includes(name);
  if (change.op === "rename" || change.op === "remove_column") {
    const name = change.op === "rename" ? change.name : null;
    if (hits(before.target)) next.target = name;
    if (hits(before.weights)) next.weights = name;
  } else if (change.op === "kind" && change.kind !== "number" && hits(before.weights)) {
    next.weights = null;
  }
  if (hits(target) && change.op !== "rename" && change.op !== "role") next.task = null;
  return next;
}

/** One step of undo. */
export function changeTable(...changes: TableChange[]) {
  changeProject(changes.reduce(afterChange, project.peek()));
}

/** `null` leaves an option to be guessed. */
export type ReadChange = { [Name in keyof ReadOptions]?: ReadOptions[Name] | null };

export const withOptions = (read: ReadOptions, change: ReadChange): ReadOptions =>
  Object.fromEntries(Object.entries({ ...read, ...change }).filter(([, value]) => value != null));

/** Read the file again. If that fails, nothing changes. */
export function changeReading(change: ReadChange) {
  const before = project.peek();
  const read = withOptions(before.read, change);
  const reshapes = Object.keys(change).some((name) => RESHAPING.includes(name));
  const next: Project = reshapes
    ? { ...withoutNames(before), read, changes: [], target: null, task: null, weights: null }
    : { ...before, read };
  return attempt(async () => {
    await engine.call("table_summary", { project: next });
    if (project.peek() !== before) return;
    changeProject(next);
    if (next.changes.length < before.changes.length) notify(t.data.changesCleared);
  });
}

/** `name`, or `name 2`, `name 3`, … if a column has it. */
export function unusedName(name: string, names: readonly string[]) {
  let unused = name;
  for (let copy = 2; names.includes(unused); copy++) unused = `${name} ${copy}`;
  return unused;
}

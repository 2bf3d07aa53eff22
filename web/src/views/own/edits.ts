import { batch } from "@preact/signals";
import { engine } from "../../engine/client";
import type { ChangedTree, Project, WayToSplit } from "../../engine/commands";
import { changeProject, changeSettings, openedProject, project } from "../../state/project";
import { attempt } from "../../state/toasts";
import { selectedNode, step } from "../../state/tree";

function change(ask: (project: Project) => Promise<ChangedTree>) {
  return attempt(async () => {
    const before = project.peek();
    const changed = await ask(before);
    if (openedProject.peek() !== before) return; // the user has moved on, to another tree
    batch(() => {
      changeProject(changed.project);
      selectedNode.value = changed.node;
      step.value = null;
    });
  });
}

export const editNode = (node: number, choice: WayToSplit | "leaf" | "grow") =>
  change((project) => engine.call("edit_node", { project, node, choice }));

export const preferColumn = (node: number, feature: string) =>
  change((project) => engine.call("settle_tie", { project, node, feature }));

export function preferClass(name: string) {
  const order = (project.peek().settings.class_order ?? []) as string[];
  changeSettings({ class_order: [name, ...order.filter((each) => each !== name)] });
}

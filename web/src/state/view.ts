import { signal } from "@preact/signals";

export const TABS = ["data", "tree", "evaluate", "predict"] as const;
export const TREE_VIEWS = ["list", "diagram", "regions", "rules"] as const;

export const tab = signal<(typeof TABS)[number]>("tree");
export const treeView = signal<(typeof TREE_VIEWS)[number]>("list");

/** Whether the tree has the whole width of a wide screen, as on a projector. */
export const treeAlone = signal(false);

import { signal } from "@preact/signals";

export const TABS = ["data", "tree", "evaluate", "predict"] as const;
export const TREE_VIEWS = ["list", "diagram", "regions", "rules"] as const;

export const tab = signal<(typeof TABS)[number]>("tree");
export const treeView = signal<(typeof TREE_VIEWS)[number]>("list");

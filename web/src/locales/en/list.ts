import { count } from "./plural";

export default {
  tree: (target: string) => `Decision tree for ${target}`,
  allRows: "All rows",
  rows: "rows",
  asks: (column: string) => `${column}?`,
  mean: (value: string) => `mean ${value}`,
  byUser: "your split",
  raised: "raised",
  ghost: "pruned away",
  continues: "goes deeper",
  expandAll: "Expand all",
  collapseAll: "Collapse all",
  openToDepth: "Open to depth",
  levels: (n: number) => count(n, "level"),
  trail: "Path to this branch",
  search: "Find a node",
  match: (position: number, total: number) => `${position} of ${total.toLocaleString("en")}`,
  noMatch: "No match",
  previous: "Previous match",
  next: "Next match",
};

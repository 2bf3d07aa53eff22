import { count } from "./plural";

export default {
  close: "Close",
  cancel: "Cancel",
  dismiss: "Dismiss",
  chooseFile: "Choose a file",
  loading: "Working…",
  cancelled: "Stopped before it finished. Change a setting, or run it again.",
  runAgain: "Run again",
  copied: "Copied",
  copyRefused: "The browser refused to copy. Allow this page to use the clipboard and try again.",
  unexpected: (detail: string) =>
    `Something went wrong. Your work is still here, so try again. (${detail})`,
  needNumber: (whole: boolean, min?: number, max?: number) => {
    const least = min === undefined ? "" : `, at least ${min}`;
    const most = max === undefined ? "" : `, at most ${max}`;
    return `Enter a ${whole ? "whole " : ""}number${least}${most}.`;
  },
  range: (first: string, last: string, total: string) => `${first}–${last} of ${total}`,
  previousPage: "Previous page",
  nextPage: "Next page",
  row: "Row",
  weight: "Weight",
  gap: "missing",
  rows: (n: number) => count(n, "row"),
  nodeRows: (written: string) => `${written} ${written === "1" ? "row" : "rows"}`,
  columns: (n: number) => count(n, "column"),
  leaves: (n: number) => count(n, "leaf", "leaves"),
  nodes: (n: number) => count(n, "node"),
  depth: (n: number) => `depth ${n}`,
};

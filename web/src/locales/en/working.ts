import { count } from "./plural";

export default {
  noTree: "Once there is a tree, select a node to see its working here.",
  rowsHere: "The rows at this node",
  surrogates: "When a row has a gap",
  peek: "See the working",
  trail: "Nodes above this one",
  pruning: "Pruning",
  candidates: "Open a column to see its arithmetic, or to split on it.",
  column: "Column",
  chosen: "chosen",
  tie: "tie",
  best: "best",
  tooSmall: "too few rows",
  standings: { below_mean: "below mean", penalised: "no gain left", no_split: "no split" },
  ways: (n: number, ordered: boolean) =>
    ordered ? count(n, "threshold") : `${count(n, "way")} to split in two`,
  plot: (score: string, column: string) =>
    `${score} against the threshold of ${column}. The list of thresholds has the same figures.`,
  thresholdOf: (column: string) => `Threshold of ${column}`,
  tryThreshold: "Try a threshold",
  copyNode: "Copy this node’s working",
  copyColumn: "Copy this column’s working",
  markups: { markdown: "Copy as Markdown", latex: "Copy as LaTeX", text: "Copy as plain text" },
};

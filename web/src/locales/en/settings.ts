export default {
  title: "Settings",
  target: "Target",
  task: "Task",
  autoIs: (algorithm: string) => `For this table: ${algorithm}.`,
  changed: (n: number) => `${n} set`,
  reset: "Reset settings",
  noLimit: "No limit",
  rowWeights: "Row weights",
  noRowWeights: "None",
  ownWeights: "A weight for each class",
  putFirst: (name: string) => `Put ${name} first`,
  rowsHint: "Such as 4, 5, 8-9, 11-13. Press Enter.",
  badRows: (n: number) =>
    `Name some of the rows 1 to ${n}, such as 2, 5-7, and leave some to grow on.`,
  tasks: {
    classification: "Predict a class",
    regression: "Predict a number",
  },
  groups: {
    growing: "Splitting and weights",
    limits: "Limits",
    pruning: "Pruning options",
    validation: "Validation",
    ties: "Ties",
  },
};

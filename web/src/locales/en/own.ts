import { count } from "./plural";

export default {
  title: "Your tree",
  algorithms: "The algorithm’s",
  tiedColumns: "Tied columns. Split on:",
  tiedClasses: "Tied classes. As a leaf, predict:",
  splitHere: "Split here",
  inForce: "The node is split this way.",
  fold: "Make this a leaf",
  bareRoot: "Build your own from a bare root",
  handBack: "Let the algorithm finish",
  discard: "Discard edits",
  score: "Score both trees",
  edited: (n: number) => `Your own tree, with ${count(n, "edit")}.`,
  dormant: (n: number) =>
    `${count(n, "edit")} set aside: made for another target, table or algorithm.`,
  optimisticWhy: "Optimistic: you could see these rows as you chose.",
  metrics: { accuracy: "Accuracy", rmse: "RMSE" },
  begin: "Open a column in the working, and press “Split here”.",
};

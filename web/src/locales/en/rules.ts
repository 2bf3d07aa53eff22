export default {
  title: "If-then rules",
  if: "if",
  and: "and",
  thenWord: "then",
  always: "always",
  class: "Rules for",
  everyClass: "Every class",
  order: "Order",
  orders: { tree: "Tree order", rows: "Most rows first" },
  right: (share: string) => `${share} right in training`,
  spread: (value: string) => `training RMSE ${value}`,
  none: "No leaf predicts this class. Choose another, or prune less.",
};

import type en from "../en/rules";

export default {
  title: "if-then 规则",
  if: "如果",
  and: "且",
  thenWord: "那么",
  always: "总是",
  class: "规则的类别",
  everyClass: "全部类别",
  order: "排序",
  orders: { tree: "按树的顺序", rows: "按样本数排序" },
  right: (share) => `训练集准确率 ${share}`,
  spread: (value) => `训练集均方根误差 ${value}`,
  none: "没有叶结点预测这个类别。请换一个类别，或少剪一些枝。",
} satisfies typeof en;

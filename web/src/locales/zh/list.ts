import type en from "../en/list";

export default {
  tree: (target) => `预测“${target}”的决策树`,
  allRows: "全部样本",
  rows: "个样本",
  asks: (column) => `${column}？`,
  mean: (value) => `均值 ${value}`,
  byUser: "手动划分",
  raised: "子树提升",
  ghost: "已被剪去",
  continues: "继续深入",
  expandAll: "全部展开",
  collapseAll: "全部折叠",
  openToDepth: "展开到指定深度",
  levels: (n) => `${n} 层`,
  trail: "通往此分支的路径",
  search: "查找结点",
  match: (position, total) => `第 ${position} 个，共 ${total.toLocaleString("zh")} 个`,
  noMatch: "没有找到",
  previous: "上一个",
  next: "下一个",
} satisfies typeof en;

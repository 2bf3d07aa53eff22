import type en from "../en/regions";

export default {
  across: "横轴",
  up: "纵轴",
  target: (name) => `${name}（目标）`,
  plot: (across, up) => `决策树在 ${across} 与 ${up} 上的预测`,
  none: "决策区域需要数值型特征",
  noneNext: "这张表只有离散特征。可以看树形图，或打开鸢尾花示例。",
  others: (names) =>
    `遇到对${names.length > 3 ? `其他 ${names.length} 个特征` : `“${names.join("”“")}”`}的判断时，图中取多数样本（或所选结点）所在的分支。`,
  growOnThese: "只用图中的特征生成",
  sample: (n, total) =>
    `共 ${total.toLocaleString("en")} 行，图中画出 ${n.toLocaleString("en")} 行。`,
  coarse: "放大后可看到最小的叶结点。",
  zoom: "放大到所选结点",
  moves: {
    parent: "选择父结点",
    child: "选择第一个分支",
    previous: "选择上一个分支",
    next: "选择下一个分支",
  },
} satisfies typeof en;

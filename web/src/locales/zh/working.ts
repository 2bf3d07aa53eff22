import type en from "../en/working";

export default {
  noTree: "生成决策树后，选中一个结点，这里会显示它的计算过程。",
  rowsHere: "这个结点的样本",
  surrogates: "样本有缺失值时",
  peek: "查看计算过程",
  trail: "上方的结点",
  pruning: "剪枝",
  candidates: "展开一个特征，可查看计算过程或改用它划分。",
  column: "特征",
  chosen: "已选中",
  tie: "并列",
  best: "最优",
  tooSmall: "样本太少",
  standings: { below_mean: "低于平均", penalised: "修正后无增益", no_split: "无法划分" },
  ways: (n, ordered) => (ordered ? `${n} 个候选阈值` : `${n} 种二分方式`),
  plot: (score, column) => `${score}随 ${column} 的阈值变化的曲线。候选阈值列表中有相同的数字。`,
  thresholdOf: (column) => `${column} 的阈值`,
  tryThreshold: "试一个阈值",
  copyNode: "复制这个结点的计算过程",
  copyColumn: "复制这个特征的计算过程",
  markups: { markdown: "复制为 Markdown", latex: "复制为 LaTeX", text: "复制为纯文本" },
} satisfies typeof en;

import type en from "../en/lab";

export default {
  title: "剪枝实验",
  open: "选择树的大小",
  slider: "α：每个叶结点的代价",
  leaves: "叶结点",
  nearest: (leaves) => `滑块上最接近的大小是 ${leaves}。`,
  heldOut: (rows) => `留出 ${rows}用作验证集，不参与生成。`,
  oneSize: "无论 α 取何值，这棵树都不会更小。",
  chart: (lowest) => `误差随树的大小的变化。${lowest ? `最小值：${lowest}。` : ""}`,
  againstLeaves: (loss) => `${loss}与叶结点数`,
  judges: { validation: "验证集", "cross-validated": "验证集（各折）" },
  losses: {
    "error rate": "错误率",
    "cross-entropy": "交叉熵",
    "squared error": "均方误差",
  },
  rules: { min: "最小误差", "1se": "1-SE" },
  ruleHints: {
    min: "在未参与生成的数据上误差最小的树",
    "1se": "误差不超过最小误差加一个标准误的最小的树",
  },
  misses: (since, until, more) =>
    `当 α 在 ${since} 到 ${until} 之间${more ? `（另有 ${more} 个区间）` : ""}时，自下而上的剪枝达不到最小损失。`,
  missesNow: (reached, best) => `当前损失 ${reached}，最小可达 ${best}。`,
  outcome: (loss, leaves) => `${loss}（${leaves}）`,
  showMiss: "看一看",
} satisfies typeof en;

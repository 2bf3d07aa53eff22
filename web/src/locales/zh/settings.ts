import type en from "../en/settings";

export default {
  title: "设置",
  target: "目标列",
  task: "任务",
  autoIs: (algorithm) => `对这张表使用 ${algorithm}。`,
  changed: (n) => `已设 ${n} 项`,
  reset: "恢复默认设置",
  noLimit: "不限",
  rowWeights: "样本权重",
  noRowWeights: "无",
  ownWeights: "为每个类别指定权重",
  putFirst: (name) => `把“${name}”排在最前`,
  rowsHint: "例如 4, 5, 8-9, 11-13，按回车确认。",
  badRows: (n) => `请指定第 1 至 ${n} 行中的一部分，例如 2, 5-7，其余用于训练。`,
  tasks: {
    classification: "预测类别（分类）",
    regression: "预测数值（回归）",
  },
  groups: {
    growing: "划分与权重",
    limits: "生长限制",
    pruning: "剪枝选项",
    validation: "验证",
    ties: "并列的处理",
  },
} satisfies typeof en;

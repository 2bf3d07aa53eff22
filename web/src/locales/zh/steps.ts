import type en from "../en/steps";

export default {
  start: "逐步演示",
  leave: "显示完整的树",
  step: "步骤",
  back: "上一步",
  next: "下一步",
  phase: "阶段",
  growing: "生成",
  pruning: "剪枝",
} satisfies typeof en;

import type en from "../en/start";

export default {
  headline: "生成一棵决策树，看懂每一步",
  lead: "用你自己的表格运行 ID3、C4.5 和 CART，每次划分、每次剪枝都有计算过程。",
  drop: "把表格拖到这里",
  formats: "CSV、Excel、ARFF，或保存过的决策树",
  private: "数据不会离开这台电脑。",
  samples: "或者从示例开始",
} satisfies typeof en;

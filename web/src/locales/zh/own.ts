import type en from "../en/own";

export default {
  title: "你的树",
  algorithms: "算法的树",
  tiedColumns: "特征并列，选用：",
  tiedClasses: "类别并列，作为叶结点时预测：",
  splitHere: "在此划分",
  inForce: "结点正是这样划分的。",
  fold: "设为叶结点",
  bareRoot: "从根结点开始自己建树",
  handBack: "交给算法完成",
  discard: "放弃修改",
  score: "评估两棵树",
  edited: (n) => `你的树，有 ${n} 处修改。`,
  dormant: (n) => `${n} 处修改暂未生效：它们针对的是别的目标、表格或算法。`,
  optimisticWhy: "偏乐观：你做选择时已经能看到这些样本。",
  metrics: { accuracy: "准确率", rmse: "均方根误差" },
  begin: "在计算过程中展开一个特征，再点“在此划分”。",
} satisfies typeof en;

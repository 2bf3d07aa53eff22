import type en from "../en/common";

export default {
  close: "关闭",
  cancel: "取消",
  dismiss: "关闭提示",
  chooseFile: "选择文件",
  loading: "正在计算…",
  cancelled: "计算已中止。可以修改设置，或重新运行。",
  runAgain: "重新运行",
  copied: "已复制",
  copyRefused: "浏览器拒绝了复制。请允许本页使用剪贴板，然后重试。",
  unexpected: (detail) => `出现了意外错误，你的工作仍然保留，请重试。（${detail}）`,
  needNumber: (whole, min, max) => {
    const least = min === undefined ? "" : `，不小于 ${min}`;
    const most = max === undefined ? "" : `，不大于 ${max}`;
    return `请输入${whole ? "整数" : "数字"}${least}${most}。`;
  },
  range: (first, last, total) => `${first}–${last}，共 ${total}`,
  previousPage: "上一页",
  nextPage: "下一页",
  row: "行",
  weight: "权重",
  gap: "缺失",
  rows: (n) => `${n.toLocaleString("zh")} 行`,
  nodeRows: (written) => `${written} 个样本`,
  columns: (n) => `${n.toLocaleString("zh")} 列`,
  leaves: (n) => `${n.toLocaleString("zh")} 个叶结点`,
  nodes: (n) => `${n.toLocaleString("zh")} 个结点`,
  depth: (n) => `深度 ${n}`,
} satisfies typeof en;

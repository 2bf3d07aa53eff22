import type en from "../en/save";

export default {
  save: "保存",
  withTable: "连同数据表保存",
  withTableHint: "包含整个文件、设置和自定义划分，便于以后继续",
  modelOnly: "仅保存模型",
  modelOnlyHint: "用于在这里或 Python 中预测，不含数据行",
  export: "导出",
  tree: "决策树",
  diagram: "树形图",
  svg: "SVG 矢量图",
  png: "PNG 图片",
  downloaded: (name) => `已下载 ${name}`,
  tooBigForPng: "树形图太大，导出的 PNG 会看不清。请折叠一些分支，或导出为 SVG。",
  grewDifferently:
    "当前版本用保存的数据表和设置生成了不同的树。文件中仍是原来的树，用 dtree 或 Python 打开时不会改变。",
  notRestored: "无法恢复之前的工作。请重新打开文件。",
} satisfies typeof en;

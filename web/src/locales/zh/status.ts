import type en from "../en/status";

export default {
  starting: { loading: "正在加载 Python", python: "正在启动 Python" },
  stages: {
    busy: "正在计算",
    reading: "正在读取数据表",
    growing: "正在生成决策树",
    pruning: "正在剪枝",
    validating: "正在验证",
    predicting: "正在预测",
    searching: "正在查找结点",
    writing: "正在写出",
  },
  restarted: {
    crashed: "Python 意外中断，已重新启动。数据表、设置和修改都还在。",
    memory: "Python 内存不足，已重新启动。数据表、设置和修改都还在。",
  },
  reload: "重新加载",
  update: "立即更新",
  updateReady: "新版本已就绪。",
  updateLater: "新版本已就绪，关闭本页后再次打开即可使用。",
  download: "下载单文件版，离线使用",
  licences: "许可证",
} satisfies typeof en;

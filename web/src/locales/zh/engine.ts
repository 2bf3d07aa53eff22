import type en from "../en/engine";

export default {
  missing: "页面的一部分未能下载。请检查网络连接后重试。",
  damaged: "页面的一部分已损坏。请重新加载；如果打开的是文件，请重新复制或下载。",
  unsupported: "此浏览器无法运行 Python。请用较新的 Chrome、Edge、Firefox 或 Safari 打开。",
  memory: "浏览器内存不足。请关闭其他标签页，或减少行数、列数，或限制树的深度。",
  crashed: "Python 在这一步两次中断。请减少行数、列数，或限制树的深度。",
  stopped: "Python 未能启动，无法进行计算。请查看页面顶部的提示。",
  unreadable: "无法读取文件，它可能已被移动或修改。请重新打开。",
  bug: "程序出错，这一步未能完成。数据表和设置都还在：可以撤销上一步，或保存后重新加载。",
} satisfies typeof en;

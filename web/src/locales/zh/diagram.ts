import type en from "../en/diagram";

export default {
  zoomIn: "放大",
  zoomOut: "缩小",
  fit: "显示全图",
  turn: { down: "改为从左到右", right: "改为从上到下" },
  part: (n, total) => `已展开 ${total.toLocaleString("en")} 个结点，图中为其中 ${n} 个`,
} satisfies typeof en;

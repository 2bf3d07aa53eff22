export default {
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  fit: "Show all of it",
  turn: { down: "Grow to the right", right: "Grow downwards" },
  part: (n: number, total: number) => `${n} of the ${total.toLocaleString("en")} open nodes`,
};

export default {
  across: "Across",
  up: "Up",
  target: (name: string) => `${name} (target)`,
  plot: (across: string, up: string) => `The tree’s predictions over ${across} and ${up}`,
  none: "Regions need a column of numbers",
  noneNext: "This table has only categories. Try the Diagram, or open the iris sample.",
  others: (names: string[]) =>
    `Where the tree tests ${names.length > 3 ? `${names.length} other columns` : names.join(" or ")}, this follows most rows, or the selected node.`,
  growOnThese: "Grow on the plotted columns only",
  sample: (n: number, total: number) =>
    `${n.toLocaleString("en")} of ${total.toLocaleString("en")} rows are drawn.`,
  coarse: "Zoom in to see the smallest leaves.",
  zoom: "Zoom to the selected node",
  moves: {
    parent: "Select the parent",
    child: "Select the first branch",
    previous: "Select the previous branch",
    next: "Select the next branch",
  },
};

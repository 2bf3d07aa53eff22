export default {
  save: "Save",
  withTable: "Save with the table",
  withTableHint: "Your whole file, settings and own splits, to carry on later",
  modelOnly: "Save the model alone",
  modelOnlyHint: "For predicting, here or in Python. Holds no rows",
  export: "Export",
  tree: "The tree",
  diagram: "The diagram",
  svg: "SVG drawing",
  png: "PNG picture",
  downloaded: (name: string) => `Downloaded ${name}`,
  tooBigForPng:
    "The diagram is too large for a readable PNG. Collapse some branches, or export it as SVG.",
  grewDifferently:
    "This version grows a different tree from the saved table and settings. The file still holds the saved tree: dtree and Python open it unchanged.",
  notRestored: "Your work could not be brought back. Open the file again.",
};

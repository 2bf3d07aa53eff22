export default {
  headline: "Grow a decision tree, and see why",
  lead: "ID3, C4.5 and CART on your own table, with the arithmetic behind every split and every cut.",
  drop: "Drop a table here",
  formats: "CSV, Excel, ARFF, or a tree that you saved",
  private: "Your data never leaves this computer.",
  samples: "Or start from a sample",
};

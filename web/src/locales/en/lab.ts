import { count } from "./plural";

export default {
  title: "Pruning lab",
  open: "Choose a size",
  slider: "α, the price of a leaf",
  leaves: "Leaves",
  nearest: (leaves: string) => `The nearest size on the slider is ${leaves}.`,
  heldOut: (rows: string) => `Held out to validate, so not in the tree: ${rows}.`,
  oneSize: "No α makes this tree any smaller.",
  chart: (lowest?: string) => `Error against tree size.${lowest ? ` Lowest at ${lowest}.` : ""}`,
  againstLeaves: (loss: string) => `${loss} by leaves`,
  judges: { validation: "Validation", "cross-validated": "Validation (folds)" },
  losses: {
    "error rate": "Error rate",
    "cross-entropy": "Cross-entropy",
    "squared error": "Squared error",
  },
  rules: { min: "Lowest", "1se": "1-SE" },
  ruleHints: {
    min: "The tree with the lowest error on rows that did not grow it",
    "1se": "The smallest tree within one standard error of the lowest error",
  },
  misses: (since: string, until: string, more: number) =>
    `For α from ${since} to ${until}${more ? ` (and in ${count(more, "more range")})` : ""}, pruning from the bottom up misses the lowest loss.`,
  missesNow: (reached: string, best: string) => `The loss is ${reached}, but could be ${best}.`,
  outcome: (loss: string, leaves: string) => `${loss} with ${leaves}`,
  showMiss: "Show me",
};

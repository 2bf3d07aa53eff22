export default {
  start: "Step through",
  leave: "Show the finished tree",
  step: "Step",
  back: "Previous step",
  next: "Next",
  phase: "Stage",
  growing: "Grow",
  pruning: "Prune",
};

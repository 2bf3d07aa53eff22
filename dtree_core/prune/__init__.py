"""The pruning methods. A new one is a file here and a line in `METHODS`."""

from dtree_core.prune.cost_complexity import COST_COMPLEXITY
from dtree_core.prune.error_based import ERROR_BASED
from dtree_core.prune.loss import LOSS
from dtree_core.prune.method import Method
from dtree_core.prune.reduced_error import PRE_PRUNING, REDUCED_ERROR

METHODS: dict[str, Method] = {
    "none": Method(()),
    "loss": LOSS,
    "cost-complexity": COST_COMPLEXITY,
    "error-based": ERROR_BASED,
    "reduced-error": REDUCED_ERROR,
    "pre-pruning": PRE_PRUNING,
}
SIZING_METHOD = "cost-complexity"  # for whoever wants an α or a size, and names no method

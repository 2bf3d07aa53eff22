"""The measures of impurity. A new one for classes is a file here and a line in `CRITERIA`."""

from dtree_core.criteria.agreement import AGREEMENT
from dtree_core.criteria.base import ClassCriterion, Criterion, NumberCriterion
from dtree_core.criteria.entropy import ENTROPY, split_cost
from dtree_core.criteria.gini import GINI
from dtree_core.criteria.squared_error import SQUARED_ERROR

CRITERIA: dict[str, Criterion] = {
    "gini": GINI,
    "entropy": ENTROPY,
    "squared_error": SQUARED_ERROR,
}

__all__ = [
    "AGREEMENT",
    "CRITERIA",
    "ENTROPY",
    "GINI",
    "SQUARED_ERROR",
    "ClassCriterion",
    "Criterion",
    "NumberCriterion",
    "split_cost",
]

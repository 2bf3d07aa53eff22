"""How much each feature does for a tree."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, divide, sum_by
from dtree_core.tree import Tree


def importance(tree: Tree, n_features: int) -> Floats:
    """(features,) each one's share of the impurity that splits remove from the training rows."""
    cost, inner = tree.weight * tree.summary.impurity, ~tree.is_leaf
    removed = np.maximum(cost - tree.sum_children(cost), 0)
    totals = sum_by(tree.forks.splits.feature[inner], removed[inner], n_features)
    return divide(totals, totals.sum())

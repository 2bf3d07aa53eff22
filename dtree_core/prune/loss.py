"""Li Hang's algorithm 5.4. The loss is Σ N·H over the leaves, plus α for each leaf.

From the bottom up, k sibling leaves fold into their parent when that does not raise the loss: when
Σ N·H rises by at most α·(k − 1).
"""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.criteria import ENTROPY
from dtree_core.prune.method import Pricing
from dtree_core.rules import Rules
from dtree_core.tree import Tree


def costs(tree: Tree, rules: Rules) -> Floats:
    return tree.weight * ENTROPY.impurity(tree.summary.value.T) * rules.bit


def alphas(tree: Tree, cost: Floats) -> Floats:
    rise = np.maximum(cost - tree.sum_children(cost), 0)
    alpha = np.where(tree.is_leaf, 0, rise / (tree.n_children - 1))
    for level in reversed(tree.levels[1:]):  # a node cannot fold before its children have
        np.maximum.at(alpha, tree.parent[level], alpha[level])
    return alpha


LOSS = Pricing(
    ("alpha",),
    ("classification",),
    "chooses alpha",
    costs=costs,
    alphas=alphas,
    per_row=False,
    weakest_first=False,
)

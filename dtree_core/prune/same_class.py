"""Fold sibling leaves that predict the same class, from the bottom up."""

from __future__ import annotations

import numpy as np

from dtree_core.tree import Stop, Tree


def fold_same_class(tree: Tree) -> Tree:
    differs = np.append(False, tree.prediction[1:] != tree.prediction[tree.parent[1:]])
    matters = np.zeros(tree.n_nodes, dtype=bool)
    for level in reversed(tree.levels):
        matters[level] = tree.sum_children(differs, level) > 0
        differs[level] |= matters[level]
    return tree.fold(~matters, Stop.SAME_CLASS)

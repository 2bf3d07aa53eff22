"""An example of a new pruning method: fold a node if Laplace's estimate of its errors is no worse.

A leaf with n rows, e errors and k classes is charged n·(e + k − 1) / (n + k).
"""

from __future__ import annotations

import numpy as np

from dtree_core.progress import Progress, Work
from dtree_core.prune.method import Evidence, Judging, Verdicts
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Tree


def prune(tree: Tree, rules: Rules, evidence: Evidence) -> Work[tuple[Tree, Verdicts]]:
    yield Progress("pruning", 0)
    n_classes = evidence.data.n_classes
    as_leaf = tree.weight * (tree.errors + n_classes - 1) / (tree.weight + n_classes)
    as_subtree, charged = as_leaf.copy(), as_leaf.copy()
    folded = np.zeros(tree.n_nodes, dtype=bool)
    for level in reversed(tree.levels):
        as_subtree[level] = np.where(tree.is_leaf[level], np.inf, tree.sum_children(charged, level))
        folded[level] = (as_leaf[level] <= as_subtree[level]) & ~tree.pinned[level]
        charged[level] = np.where(folded[level], as_leaf[level], as_subtree[level])
    judged = np.flatnonzero(~tree.is_leaf)[::-1]
    return tree.fold(folded, Stop.PRUNED), Verdicts.of(judged, as_subtree, as_leaf, folded)


LAPLACE = Judging((), ("classification",), prune=prune)

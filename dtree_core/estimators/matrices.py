"""A short cut for the commonest bulk input: an array of finite numbers, under a tree of thresholds.

No gap or unseen value can occur, so each row simply ends in one leaf. The array is read in place,
where the general router would first have to copy it column by column.
"""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Array, Ints, pick
from dtree_core.model import Model
from dtree_core.tree import Tree

_BLOCK_ROWS = 8192  # few enough to stay in the processor's cache
_LEVELS_AT_ONCE = 4  # setting the finished rows aside costs as much as going down a level


def leaves_of(model: Model, X: object) -> Ints | None:
    """Each row's leaf, or None if the short cut does not apply."""
    if not (
        type(X) is np.ndarray
        and X.dtype.kind in "iuf"
        and X.dtype.itemsize <= 8
        and X.shape[1:] == (len(model.features),)
        and all(spec.kind == "number" and not spec.missing for spec in model.features)
    ):
        return None
    tree, leaves = model.tree, np.empty(len(X), np.intp)
    # A leaf sends every row to itself, so the rows need not be checked at each level.
    tests = (
        np.maximum(tree.forks.splits.feature, 0),
        np.where(tree.is_leaf, np.inf, tree.forks.splits.threshold),
        np.where(tree.is_leaf, np.arange(tree.n_nodes), tree.first_child),
    )
    for start in range(0, len(X), _BLOCK_ROWS):
        block = X[start : start + _BLOCK_ROWS]
        if not np.isfinite(block).all():
            return None
        leaves[start : start + len(block)] = _descend(tree, block, *tests)
    return leaves


def _descend(tree: Tree, block: Array, feature: Ints, threshold: Array, first_child: Ints) -> Ints:
    cells, leaves = block.ravel(), np.zeros(len(block), np.intp)
    rows, nodes = np.arange(len(block)), leaves.copy()
    for depth in range(0, tree.max_depth, _LEVELS_AT_ONCE):
        starts = rows * block.shape[1]
        for _ in range(min(_LEVELS_AT_ONCE, tree.max_depth - depth)):
            values = pick(cells, starts + pick(feature, nodes))
            nodes = pick(first_child, nodes) + (values > pick(threshold, nodes))
        leaves[rows] = nodes
        unfinished = np.flatnonzero(~pick(tree.is_leaf, nodes))
        if not len(unfinished):
            break
        rows, nodes = pick(rows, unfinished), pick(nodes, unfinished)
    return leaves

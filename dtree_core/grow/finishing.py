"""The steps of growing that need the whole tree."""

from __future__ import annotations

import heapq
from dataclasses import replace

import numpy as np

from dtree_core.arrays import TOLERANCE, Ints
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.rules import Rules
from dtree_core.splits import NO_BRANCH
from dtree_core.tree import Stop, Tree


def finished(tree: Tree, data: Dataset, rules: Rules, rows: Ints) -> Tree:
    if rules.uses_surrogates:
        tree = _with_majorities(tree)
    if rules.is_j48:
        tree = j48.collapse(_at_data_values(tree, data, rows))
    if rules.max_leaves is not None:
        tree = _best_first(tree, rules.max_leaves)
    return replace(tree, origin=np.arange(tree.n_nodes))


def _with_majorities(tree: Tree) -> Tree:
    """Where no training row had a gap, a later row with one joins the larger child."""
    majority = tree.forks.majority.copy()
    unset = np.flatnonzero(~tree.is_leaf & (majority == NO_BRANCH))
    majority[unset] = tree.share[tree.first_child[unset]] < 0.5 - TOLERANCE
    return replace(tree, forks=replace(tree.forks, majority=majority))


def _at_data_values(tree: Tree, data: Dataset, rows: Ints) -> Tree:
    splits = tree.forks.splits
    threshold, movable = splits.threshold.copy(), ~np.isnan(splits.threshold) & ~tree.by_user
    for feature in np.flatnonzero(np.bincount(splits.feature[movable])):
        nodes = np.flatnonzero(movable & (splits.feature == feature))
        threshold[nodes] = j48.data_values(threshold[nodes], data.cells[feature, rows])
    return replace(tree, forks=replace(tree.forks, splits=replace(splits, threshold=threshold)))


def _best_first(tree: Tree, max_leaves: int) -> Tree:
    """Keep the splits that a search would make which always takes the largest saving next."""
    cost = tree.weight * tree.summary.impurity
    steps = np.rint((cost - tree.sum_children(cost)) / (TOLERANCE * cost[0] or 1))
    priority = np.where(tree.pinned, -np.inf, -steps).tolist()
    folded, n_leaves, queue = np.ones(tree.n_nodes, dtype=bool), 1, [(priority[0], 0)]
    while queue:
        _, node = heapq.heappop(queue)
        children = tree.children(node)
        if children and (n_leaves + len(children) - 1 <= max_leaves or tree.pinned[node]):
            folded[node], n_leaves = False, n_leaves + len(children) - 1
            for child in children:
                heapq.heappush(queue, (priority[child], child))
    return tree.fold(folded, Stop.MAX_LEAVES)

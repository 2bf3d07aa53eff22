"""Breiman's weakest-link pruning: for each α, the smallest subtree of least cost + α·leaves.

Cutting the weakest link again and again would take a pass per link. This gets the same α for all
nodes in one pass from the bottom up. A subtree is a set of *links*, each of which saves some cost
with some extra leaves and folds at the ratio of the two. A node's split takes with it the links
below that would outlast it, and together they are one new link.
"""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, sum_by
from dtree_core.prune.method import Pricing
from dtree_core.rules import Rules
from dtree_core.tree import Tree


def costs(tree: Tree, rules: Rules) -> Floats:
    impurity = tree.weight * tree.summary.impurity * rules.impurity_unit
    share: Floats = (tree.errors if rules.cost == "errors" else impurity) / tree.weight[0]
    return share


def alphas(tree: Tree, cost: Floats) -> Floats:
    saved = np.maximum(cost - tree.sum_children(cost), 0)
    extra = tree.n_children - 1.0
    alpha = np.zeros(tree.n_nodes)
    links: Ints = np.empty(0, np.intp)  # each link's top node
    owners = links  # and its ancestor at the current level
    for level in reversed(tree.levels[:-1]):
        owners = tree.parent[owners]
        ratio, places = saved[links] / extra[links], owners - level.start
        n_nodes, taken = level.stop - level.start, np.arange(len(links))
        while True:  # taking fewer links only raises the node's ratio, so this settles quickly
            all_saved = saved[level] + sum_by(places[taken], saved[links[taken]], n_nodes)
            all_extra = extra[level] + sum_by(places[taken], extra[links[taken]], n_nodes)
            outlasts = ratio[taken] > (all_saved / all_extra)[places[taken]]
            if outlasts.all():
                break
            taken = taken[outlasts]
        saved[level], extra[level] = all_saved, all_extra
        inner = level.start + np.flatnonzero(~tree.is_leaf[level])
        alpha[inner] = saved[inner] / extra[inner]
        links = np.append(np.delete(links, taken), inner)
        owners = np.append(np.delete(owners, taken), inner)
    return alpha


COST_COMPLEXITY = Pricing(
    ("alpha", "cost"),
    validation="chooses alpha",
    costs=costs,
    alphas=alphas,
    per_row=True,
    weakest_first=True,
)

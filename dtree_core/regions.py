"""Cut a plane through the tree: two columns vary, and every other is held at one value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.splits import NO_BRANCH
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Tree

_SMALLEST_AREA = 1 / 4000  # of the window: a box that small is not divided further


class Boxes(NamedTuple):
    nodes: Ints
    bounds: Floats  # (boxes, axes, 2) the low and the high end on each axis
    is_final: Mask  # whether it is drawn: a leaf, or a node that is not followed further


def typical_row(features: Sequence[ColumnSpec], cells: Floats) -> Floats:
    """Each column's median or commonest value. It passes every test that all the rows pass."""
    row = np.full(len(features), np.nan)
    for feature, spec in enumerate(features):
        known = cells[feature][~np.isnan(cells[feature])]
        if len(known) and spec.has_order:
            row[feature] = np.quantile(known, 0.5, method="lower")
        elif len(known):
            row[feature] = np.bincount(known.astype(np.intp)).argmax()
    return row


def boxes(tree: Tree, axes: Sequence[int], window: Floats, held: Floats) -> Boxes:
    """Every node that the plane meets within `window` (axes, 2). `held` is a whole row."""
    splits, found = tree.forks.splits, []
    nodes, bounds = np.zeros(1, np.intp), window[None]
    while len(nodes):
        area = (np.diff(bounds) / np.diff(window)).prod(axis=(1, 2))
        is_open = ~tree.is_leaf[nodes] & (area > _SMALLEST_AREA)
        is_cut = splits.feature[nodes, None] == np.array(axes)  # (boxes, axes)
        follows = np.flatnonzero(is_open & ~is_cut.any(axis=1))
        branch = splits.branches(nodes[follows], held[splits.feature[nodes[follows]]])
        branch = np.where(branch == NO_BRANCH, tree.forks.majority[nodes[follows]], branch)
        is_open[follows[branch == NO_BRANCH]] = False
        follows, branch = follows[branch != NO_BRANCH], branch[branch != NO_BRANCH]
        found.append(Boxes(nodes, bounds, ~is_open))

        cut, axis = np.nonzero(is_cut & is_open[:, None])
        each, below, above = np.arange(len(cut)), bounds[cut], bounds[cut]
        at = np.clip(splits.threshold[nodes[cut]], *bounds[cut, axis].T)
        below[each, axis, 1] = above[each, axis, 0] = at
        first = tree.first_child[nodes]
        nodes = np.concatenate([first[follows] + branch, first[cut], first[cut] + 1])
        bounds = np.concatenate([bounds[follows], below, above])
        in_sight = (np.diff(bounds) > 0).all(axis=(1, 2))
        nodes, bounds = nodes[in_sight], bounds[in_sight]
    return Boxes(*map(np.concatenate, zip(*found, strict=True)))

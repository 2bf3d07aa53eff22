"""The boxes into which a tree divides one or two of its columns.

A test on any other column cannot be drawn, so the picture follows one of its branches: the one that
most of the node's rows take, or the one that leads to a node of interest.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.tree import Tree

_SMALLEST_AREA = 1 / 4000  # of the window: a box that small is not divided further


class Boxes(NamedTuple):
    nodes: Ints
    bounds: Floats  # (boxes, axes, 2) the low and the high end on each axis
    is_final: Mask  # whether it is drawn: a leaf, or a node that is not followed further


def boxes(tree: Tree, axes: Sequence[int], window: Floats, towards: int = 0) -> Boxes:
    """The box of every node on the way, within `window`, which is (axes, 2)."""
    splits, followed, path = tree.forks.splits, _heaviest_children(tree), tree.path(towards)
    followed[path[:-1]] = path[1:]
    nodes, bounds, found = np.zeros(1, np.intp), window[None], list[Boxes]()
    while len(nodes):
        area = (np.diff(bounds) / np.diff(window)).prod(axis=(1, 2))
        is_on_path = nodes == path[min(len(found), len(path) - 1)]
        is_open = ~tree.is_leaf[nodes] & ((area > _SMALLEST_AREA) | is_on_path)
        found.append(Boxes(nodes, bounds, ~is_open))

        is_cut = splits.feature[nodes, None] == np.array(axes)  # (boxes, axes)
        whole = np.flatnonzero(is_open & ~is_cut.any(axis=1))
        cut, axis = np.nonzero(is_cut & is_open[:, None])
        each, below, above = np.arange(len(cut)), bounds[cut], bounds[cut]
        at = np.clip(splits.threshold[nodes[cut]], *bounds[cut, axis].T)
        below[each, axis, 1] = above[each, axis, 0] = at
        first = tree.first_child[nodes[cut]]
        nodes = np.concatenate([followed[nodes[whole]], first, first + 1])
        bounds = np.concatenate([bounds[whole], below, above])
        in_sight = (np.diff(bounds) > 0).all(axis=(1, 2))
        nodes, bounds = nodes[in_sight], bounds[in_sight]
    return Boxes(*map(np.concatenate, zip(*found, strict=True)))


def _heaviest_children(tree: Tree) -> Ints:
    """(nodes,) meaningless at a leaf."""
    # Families are in order already, so sorting within them puts each heaviest in the first's place.
    heaviest_first = np.lexsort((-tree.weight, tree.parent))
    return heaviest_first[np.minimum(tree.first_child, tree.n_nodes - 1)]

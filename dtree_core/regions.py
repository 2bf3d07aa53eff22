"""The boxes into which a tree divides one or two of its columns.

A test on any other column cannot be drawn, so the picture follows one of its branches: the one that
most of the node's rows take, or the one that leads to a node of interest.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from dtree_core.tree import Tree

Bounds = dict[int, tuple[float, float]]  # by feature, the low and the high end

_SMALLEST_AREA = 1 / 4000  # of the window. Not dividing smaller boxes bounds the work for any tree.


class Box(NamedTuple):
    node: int
    bounds: Bounds
    is_final: bool  # it is a leaf, or too small to divide


def boxes(tree: Tree, window: Bounds, towards: int = 0) -> Iterator[Box]:
    """The part of the window that belongs to each node on the way, parents first."""
    splits, path, smallest = (
        tree.forks.splits,
        set(tree.path(towards)),
        _SMALLEST_AREA * _area(window),
    )
    waiting = [(0, window)]
    while waiting:
        node, bounds = waiting.pop()
        is_final = bool(tree.is_leaf[node]) or (_area(bounds) < smallest and node not in path)
        yield Box(node, bounds, is_final)
        if is_final:
            continue
        feature, children = int(splits.feature[node]), tree.children(node)
        if feature in bounds:
            (low, high), cut = bounds[feature], float(splits.threshold[node])
            sides = zip(children, [(low, min(cut, high)), (max(cut, low), high)], strict=True)
            waiting += [(child, bounds | {feature: (a, b)}) for child, (a, b) in sides if a < b]
        else:
            followed = max(children, key=lambda child: (child in path, tree.weight[child]))
            waiting.append((followed, bounds))


def _area(bounds: Bounds) -> float:
    return math.prod(high - low for low, high in bounds.values())

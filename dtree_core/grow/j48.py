"""The rules that Quinlan's C4.5, as Weka's J48 runs it, adds to plain gain ratio."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Stop, Tree

EPSILON = 1e-6  # figures closer than this are equal
LEAST_STEP = 1e-5  # no cut lies between values closer than this
MEAN_GAIN_SLACK = 1e-3
COLLAPSE_SLACK = 1e-3


def least_side(known: Floats, n_classes: int, least_weight: float) -> Floats:
    """Each side of a cut needs a tenth of the weight per class, but never more than 25."""
    tenth = 0.1 * known / n_classes
    return np.where(tenth < least_weight + EPSILON, least_weight, np.minimum(tenth, 25))


def largest_crowd(values: Floats) -> int:
    """A number of steps along the sorted values, past which two are never too close to cut."""
    steps = 1
    while (values[:-steps] + LEAST_STEP >= values[steps:]).any():
        steps *= 2
    return steps - 1


def spaced_ranks(values: Floats, most: int) -> Ints:
    """Ranks below `most` that leap wherever a cut fits, so that few neighbours seem crowded."""
    steps = np.where(values[:-1] + LEAST_STEP >= values[1:], 1, most // len(values))
    return np.append(0, steps.cumsum())


def threshold_penalty(n_cuts: Ints, weight: Floats) -> Floats:
    """The bits per row that it takes to say which of the cuts was chosen."""
    penalty: Floats = np.log2(np.maximum(n_cuts, 1)) / weight
    return penalty


def counts_towards_mean(features: tuple[ColumnSpec, ...], n_rows: int) -> Mask:
    """A category with very many values is left out of the mean gain, unless all are like that."""
    few = np.array([f.has_order or len(f.levels) < 0.3 * n_rows - EPSILON for f in features])
    return few if few.any() else ~few


def data_values(midpoints: Floats, column: Floats) -> Floats:
    """The largest value of the training column that is at most each midpoint."""
    order = np.argsort(midpoints)
    first_above = np.searchsorted(midpoints[order] + EPSILON, column)
    largest = np.full(len(order) + 1, -np.inf)
    np.fmax.at(largest, first_above, column)
    values = np.empty(len(order))
    values[order] = np.maximum.accumulate(largest[:-1])
    return values


def collapse(tree: Tree) -> Tree:
    """Fold each subtree that makes no fewer training errors than its root would alone."""
    return tree.fold(tree.sum_leaves(tree.errors) >= tree.errors - COLLAPSE_SLACK, Stop.COLLAPSED)

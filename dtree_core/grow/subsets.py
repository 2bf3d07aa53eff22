"""Try every way to divide a few values in two.

The first value always stays behind, and bit i of a subset's number says whether it holds value
i + 1. So each further value doubles the list: first the subsets without it, then those with it.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, pick
from dtree_core.criteria import ENTROPY, GINI, SQUARED_ERROR, ClassCriterion

_FEW_ROWS = 256
_FEW_CLASSES = 5  # up to here, too few are absent to be worth leaving out


def saved_by_subsets(criterion: ClassCriterion, counts: Ints, least: Floats) -> Floats:
    """(subsets, groups) from counts of (classes, values, groups); −∞ where a side is too light."""
    if criterion is GINI:
        counts = counts.astype(np.float64)
    elif len(counts) > _FEW_CLASSES:
        counts = _present_classes(counts)
    weights, totals = counts.sum(axis=0), counts.sum(axis=1, keepdims=True)
    left, known = _subset_sums(weights), weights.sum(axis=0)
    if criterion is GINI:  # the squared error of "is it this class?", summed over the classes
        saved = _subset_squares(counts - SQUARED_ERROR.pivot(totals, weights, known, np.asarray))
        saved *= SQUARED_ERROR.scale(left, known)
    elif criterion is ENTROPY and known.max() < _FEW_ROWS:
        saved = np.add.reduce(_both_terms(_subset_sums(counts), totals))
        saved += ENTROPY.cost_of(totals) - _both_terms(left, known)
    else:
        sums, saved = _subset_sums(counts), criterion.cost_of(totals)
        for weight, side in ((left, sums), (known - left, totals - sums)):
            saved = saved - criterion.whole_cost(weight, np.add.reduce(criterion.whole_term(side)))
    if least.max() < 1:  # only the empty subset is too light
        saved[0] = -np.inf
        return saved
    return np.where(np.minimum(left, known - left) < least, -np.inf, saved)


def _present_classes(counts: Ints) -> Ints:
    """Each group's own classes first, less the lines that this leaves empty."""
    absent = counts.sum(axis=1, keepdims=True) == 0
    order = absent.argsort(axis=0, kind="stable")[: len(counts) - absent.sum(axis=0).min()]
    return counts if len(order) == len(counts) else np.take_along_axis(counts, order, axis=0)


def _both_terms(left: Ints, totals: Ints) -> Floats:
    """Entropy's terms for the two sides add up, so one look-up fetches both."""
    return pick(_terms_by_total_and_left(), left + totals * _FEW_ROWS)


@cache
def _terms_by_total_and_left() -> Floats:
    left = np.arange(_FEW_ROWS)
    return (ENTROPY.whole_term(left) + ENTROPY.whole_term(abs(left[:, None] - left))).ravel()


def _subset_sums(amounts: Array) -> Array:
    """From (..., values, groups) to (..., subsets, groups)."""
    *more, n_values, n_groups = amounts.shape
    sums = np.zeros((*more, 1 << n_values - 1, n_groups), amounts.dtype)
    for bit in range(n_values - 1):
        without, amount = sums[..., : 1 << bit, :], amounts[..., bit + 1, None, :]
        np.add(without, amount, out=sums[..., 1 << bit : 2 << bit, :])
    return sums


def _subset_squares(leans: Floats) -> Floats:
    """Σ over classes of (a subset's lean)², with work per subset that no class adds to.

    By (s + v)² = s² + (2·s·v + v²), where the bracket is kept for each value still to come.
    """
    later = leans[:, 1:]
    products = np.einsum("kug,kvg->uvg", later, later)
    rises = np.einsum("vvg->vg", products)[:, None]  # (values to come, subsets, groups)
    squares = np.zeros((1 << len(products), leans.shape[2]))
    for bit, with_later in enumerate(products):
        np.add(squares[: 1 << bit], rises[0], out=squares[1 << bit : 2 << bit])
        rises = np.concatenate([rises[1:], rises[1:] + 2 * with_later[bit + 1 :, None]], axis=1)
    return squares

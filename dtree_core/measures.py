"""The textbook measures on plain sequences. Every distinct value is a category.

`base` is 2 for bits or `math.e` for nats. `None` and NaN are gaps: a row with no class is set
aside, and a gain is worked out on the rows where `x` is known and multiplied by their share.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable

import numpy as np

from dtree_core.arrays import Floats, Ints, divide, sum_by
from dtree_core.criteria import ENTROPY, GINI, split_cost
from dtree_core.messages import InputError


def entropy(y: Iterable[Hashable], base: float = 2) -> float:
    """H(D) = −Σ p·log p"""
    return _in_base(ENTROPY.impurity(_class_counts(y)), base)


def gini(y: Iterable[Hashable]) -> float:
    """Gini(D) = 1 − Σ p²"""
    return float(GINI.impurity(_class_counts(y)))


def conditional_entropy(x: Iterable[Hashable], y: Iterable[Hashable], base: float = 2) -> float:
    """H(D|A) = Σ |Dᵢ| / |D| · H(Dᵢ), where Dᵢ holds the rows with the i-th value of `x`."""
    counts, _ = _cross_table(x, y)
    return _in_base(divide(ENTROPY.cost_of(counts).sum(), counts.sum()), base)


def information_gain(x: Iterable[Hashable], y: Iterable[Hashable], base: float = 2) -> float:
    """g(D, A) = H(D) − H(D|A)"""
    counts, n_rows = _cross_table(x, y)
    return _in_base(divide(_saved(counts), n_rows), base)


def gain_ratio(x: Iterable[Hashable], y: Iterable[Hashable], base: float = 2) -> float:
    """g(D, A) / H_A(D), the same in any base. A constant `x` has ratio 0."""
    counts, n_rows = _cross_table(x, y)
    branches = counts.sum(axis=0)
    split = split_cost(ENTROPY.term(branches).sum(), branches.sum(), np.asarray(float(n_rows)))
    return float(divide(_saved(counts), split))


def _saved(counts: Floats) -> float:
    return max(0.0, float(ENTROPY.cost_of(counts.sum(axis=1)) - ENTROPY.cost_of(counts).sum()))


def _in_base(bits: Floats, base: float) -> float:
    if not base > 1:
        raise InputError("fit.bad_base", base=base)
    return float(bits) / math.log2(base)


def _class_counts(y: Iterable[Hashable]) -> Floats:
    classes = _codes(y)
    return sum_by(classes[classes >= 0], None, 0)


def _cross_table(x: Iterable[Hashable], y: Iterable[Hashable]) -> tuple[Floats, int]:
    """The rows of each (class, value), and the number of rows that have a class."""
    values, classes = _codes(x), _codes(y)
    if len(values) != len(classes):
        raise InputError("fit.unequal_lengths", n_x=len(values), n_y=len(classes))
    counts = np.zeros((classes.max(initial=0) + 1, values.max(initial=0) + 1))
    known = (values >= 0) & (classes >= 0)
    np.add.at(counts, (classes[known], values[known]), 1)
    return counts, int((classes >= 0).sum())


def _codes(items: Iterable[Hashable]) -> Ints:
    seen: dict[Hashable, int] = {}
    codes = [-1 if _is_gap(item) else seen.setdefault(item, len(seen)) for item in items]
    return np.array(codes, dtype=np.intp)


def _is_gap(item: Hashable) -> bool:
    # NaN and NaT differ from themselves, and comparing pandas' NA gives NA.
    same = item == item
    return item is None or not (isinstance(same, bool | np.bool_) and same)

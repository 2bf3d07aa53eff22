"""Entropy in bits, and the split information by which a gain ratio divides."""

from __future__ import annotations

from functools import cache

import numpy as np

from dtree_core import formula as f
from dtree_core.arrays import Array, Floats, pick
from dtree_core.criteria.base import SMALLEST, ClassCriterion
from dtree_core.formula import MINUS, Term
from dtree_core.rounding import Pen

_FEW_COUNTS = 1000


class Entropy(ClassCriterion):
    """n·H = −Σ c·log(c / n) = n·log n − Σ c·log c"""

    symbol, gain_symbol, given = f.symbol("H"), f.symbol("g"), f.operator("|")
    in_bits = True

    def term(self, class_weight: Array) -> Floats:
        term: Floats = np.log2(class_weight + SMALLEST)  # so that 0·log 0 is 0
        return term * class_weight

    def cost(self, weight: Array, terms: Array) -> Floats:
        return self.term(weight) - terms

    def whole_term(self, ticks: Array) -> Floats:
        is_count = ticks.dtype == np.intp and ticks.size > _FEW_COUNTS
        if is_count and ticks.max() < len(table := _terms_of_counts()):
            return pick(table, ticks)
        return super().whole_term(ticks)

    def whole_cost(self, ticks: Array, terms: Array) -> Floats:
        return self.whole_term(ticks) - terms

    def written(self, counts: Floats, pen: Pen) -> list[Term]:
        total = float(counts.sum())
        sizes = self.term(counts / total) * pen.bit

        def term(at: int) -> Term:
            share = pen.share(counts[at], total)
            return f.row(share, pen.log, share)

        first, *rest = pen.series(sizes, term, MINUS)
        return [f.row(f.sign("−"), first), *rest]


ENTROPY = Entropy()


@cache
def _terms_of_counts() -> Floats:
    """Looking a term up is faster than taking a logarithm."""
    return ENTROPY.term(np.arange(1 << 17, dtype=np.float64))


def split_cost(branch_terms: Array, known: Array, weight: Array) -> Floats:
    """Split information times the node's weight. Rows with a gap count as one more branch."""
    return ENTROPY.cost(weight, branch_terms + ENTROPY.term(np.maximum(weight - known, 0)))

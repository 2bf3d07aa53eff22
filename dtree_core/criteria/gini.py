"""The Gini index: the chance that two rows drawn at random differ in class."""

from __future__ import annotations

import numpy as np

from dtree_core import formula as f
from dtree_core.arrays import Array, Floats
from dtree_core.criteria.base import SMALLEST, ClassCriterion
from dtree_core.formula import MINUS, Term
from dtree_core.rounding import Pen


class Gini(ClassCriterion):
    """n·Gini = n·(1 − Σ (c / n)²) = n − Σ c² / n"""

    symbol = f.function("Gini")

    def term(self, class_weight: Array) -> Floats:
        term: Floats = np.square(class_weight, dtype=np.float64)
        return term

    def cost(self, weight: Array, terms: Array) -> Floats:
        cost: Floats = weight - terms / (weight + SMALLEST)
        return cost

    def written(self, counts: Floats, pen: Pen) -> list[Term]:
        total = float(counts.sum())
        first, *rest = pen.series(
            self.term(counts / total), lambda at: f.power(2, pen.share(counts[at], total)), MINUS
        )
        return [f.constant("1"), f.row(MINUS, first), *rest]


GINI = Gini()

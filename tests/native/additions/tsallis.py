"""An example of a new criterion: Tsallis entropy of order 3, S = (1 − Σ p³) / 2."""

from __future__ import annotations

from dtree_core import formula as f
from dtree_core.arrays import Array, Floats, divide
from dtree_core.criteria.base import ClassCriterion
from dtree_core.rounding import Pen


class Tsallis(ClassCriterion):
    """n·S = (n − Σ c³ / n²) / 2"""

    symbol = f.symbol("S")

    def term(self, class_weight: Array) -> Floats:
        return class_weight**3

    def cost(self, weight: Array, terms: Array) -> Floats:
        return (weight - divide(terms, weight**2)) / 2

    def written(self, counts: Floats, pen: Pen) -> list[f.Term]:
        total = float(counts.sum())
        cubes = pen.series(
            self.term(counts / total), lambda at: f.power(3, pen.share(counts[at], total)), f.MINUS
        )
        return [f.fraction(f.row(f.constant("1"), f.MINUS, *cubes), f.constant("2"))]


TSALLIS = Tsallis()

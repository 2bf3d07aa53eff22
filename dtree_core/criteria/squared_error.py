"""The squared error of a numeric target about its mean."""

from __future__ import annotations

from dtree_core import formula as f
from dtree_core.arrays import Array, Floats
from dtree_core.criteria.base import SMALLEST, NumberCriterion, Spread
from dtree_core.formula import MINUS, PLUS, TIMES, Term
from dtree_core.rounding import Pen


class SquaredError(NumberCriterion):
    """A cut saves lean²·n / (n_left·n_right), with no sum of squares to lose digits in."""

    symbol, gain_symbol = f.function("SSE"), f.row(f.symbol("Δ"), f.function("MSE"))

    def pivot(self, total: Array, left: Array, weight: Array, spread: Spread) -> Floats:
        """The left sum, were the means equal."""
        pivot: Floats = left * spread(total / (weight + SMALLEST))
        return pivot

    def scale(self, left: Array, weight: Array) -> Floats:
        scale: Floats = weight / (left * (weight - left) + SMALLEST)
        return scale

    def gain(self, lean: Floats, scale: Floats) -> Floats:
        gain = lean * lean
        gain *= scale
        return gain

    def written(self, y: Floats, weights: Floats, mean: float, pen: Pen) -> list[Term]:
        less = (MINUS if mean >= 0 else PLUS, pen.figure(abs(mean)))

        def term(at: int) -> Term:
            square = f.power(2, f.figure(f"{y[at]:.15g}".replace("-", "−")), *less)
            return square if weights[at] == 1 else f.row(pen.count(weights[at]), TIMES, square)

        return pen.series(weights * (y - mean) ** 2, term, PLUS)


SQUARED_ERROR = SquaredError()

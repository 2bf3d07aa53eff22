"""What a measure of impurity is: how it is computed, and how it is written.

A *cost* is an impurity times the weight of the rows it describes, so the costs of the parts of a
split simply add up, and a split's gain is the cost that it saves.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from dtree_core import formula as f
from dtree_core.arrays import Array, Floats, divide
from dtree_core.formula import Term
from dtree_core.rounding import Pen

Spread: TypeAlias = Callable[[Array], Array]

SMALLEST = 1e-200  # lost when added to any real weight, but it keeps a 0 from dividing


class Notation:
    """How the working names a criterion. Its words are in `locales/*/choices.json`."""

    symbol: Term  # as the H of H(D)
    given = f.sign(",")  # as the bar of H(D|A)
    in_bits = False  # whether its figures change with the base of the logarithms

    @property
    def gain_symbol(self) -> Term:
        return f.row(f.symbol("Δ"), self.symbol)


class ClassCriterion(Notation, ABC):
    """An impurity that needs only the total weight and the sum of one term per class."""

    @abstractmethod
    def term(self, class_weight: Array) -> Floats: ...

    @abstractmethod
    def cost(self, weight: Array, terms: Array) -> Floats: ...

    @abstractmethod
    def written(self, counts: Floats, pen: Pen) -> list[Term]:
        """The impurity's formula with these class weights, all above 0, filled in."""

    def whole_term(self, ticks: Array) -> Floats:
        """The engine counts in whole numbers, whose powers could overflow. `term` gets floats."""
        return self.term(ticks.astype(np.float64, copy=False))

    def whole_cost(self, ticks: Array, terms: Array) -> Floats:
        return self.cost(ticks.astype(np.float64, copy=False), terms)

    def cost_of(self, counts: Array) -> Floats:
        """The cost of class weights that lie along the first axis."""
        return self.whole_cost(np.add.reduce(counts), np.add.reduce(self.whole_term(counts)))

    def impurity(self, counts: Array) -> Floats:
        return divide(np.maximum(self.cost_of(counts), 0.0), counts.sum(axis=0))


class NumberCriterion(Notation, ABC):
    """A measure for a numeric target, by which a cut in two is judged on one figure, its *lean*."""

    @abstractmethod
    def pivot(self, total: Array, left: Array, weight: Array, spread: Spread) -> Floats:
        """The lean of a cut is the sum of the target on its left side, less this.

        Cuts of the same rows share a total and a weight, and `spread` lays those out like `left`.
        """

    @abstractmethod
    def scale(self, left: Array, weight: Array) -> Floats:
        """What `gain` needs to know of the sizes of the sides."""

    @abstractmethod
    def gain(self, lean: Floats, scale: Floats) -> Floats: ...


Criterion: TypeAlias = ClassCriterion | NumberCriterion

"""The measures of impurity. Each formula is here once; entropy is in bits.

A *cost* is an impurity times the weight of the rows it describes, so the costs of the parts of a
split simply add up, and a split's gain is the cost that it saves.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TypeAlias

import numpy as np

from dtree_core.arrays import Array, Floats, divide

_SMALLEST = 1e-200  # lost when added to any real weight, but it keeps a 0 from dividing


class ClassCriterion(ABC):
    """An impurity that needs only the total weight and the sum of one term per class."""

    @abstractmethod
    def term(self, class_weight: Array) -> Floats: ...

    @abstractmethod
    def cost(self, weight: Array, terms: Array) -> Floats: ...

    def cost_of(self, counts: Array) -> Floats:
        """The cost of class weights that lie along the first axis."""
        return self.cost(counts.sum(axis=0), self.term(counts).sum(axis=0))

    def saved(self, part: Array, counts: Array) -> Floats:
        """The cost saved by dividing class weights into a part and the rest."""
        return self.cost_of(counts) - self.cost_of(part) - self.cost_of(counts - part)

    def impurity(self, counts: Array) -> Floats:
        return divide(np.maximum(self.cost_of(counts), 0.0), counts.sum(axis=0))


class Entropy(ClassCriterion):
    """n·H = −Σ c·log(c / n) = n·log n − Σ c·log c"""

    def term(self, class_weight: Array) -> Floats:
        term: Floats = np.log2(class_weight + _SMALLEST)  # so that 0·log 0 is 0
        return term * class_weight

    def cost(self, weight: Array, terms: Array) -> Floats:
        return self.term(weight) - terms


class Gini(ClassCriterion):
    """n·Gini = n·(1 − Σ (c / n)²) = n − Σ c² / n"""

    def term(self, class_weight: Array) -> Floats:
        term: Floats = np.square(class_weight, dtype=np.float64)
        return term

    def cost(self, weight: Array, terms: Array) -> Floats:
        cost: Floats = weight - terms / (weight + _SMALLEST)
        return cost


class NumberCriterion(ABC):
    """A measure for a numeric target, by which a cut in two is judged on one figure, its *lean*."""

    @abstractmethod
    def pivot(self, total: Array, left: Array, weight: Array) -> Floats:
        """The lean of a cut is the sum of the target on its left side, less this."""

    @abstractmethod
    def scale(self, left: Array, weight: Array) -> Floats:
        """What `gain` needs to know of the sizes of the sides."""

    @abstractmethod
    def gain(self, lean: Floats, scale: Floats) -> Floats: ...


class SquaredError(NumberCriterion):
    """A cut saves lean²·n / (n_left·n_right), with no sum of squares to lose digits in."""

    def pivot(self, total: Array, left: Array, weight: Array) -> Floats:
        pivot: Floats = left / (weight + _SMALLEST) * total  # the left sum, were the means equal
        return pivot

    def scale(self, left: Array, weight: Array) -> Floats:
        scale: Floats = weight / (left * (weight - left) + _SMALLEST)
        return scale

    def gain(self, lean: Floats, scale: Floats) -> Floats:
        gain = lean * lean
        gain *= scale
        return gain


class Agreement(NumberCriterion):
    """For surrogates. With a target of +1 or −1, the weight that a cut sorts correctly."""

    def pivot(self, total: Array, left: Array, weight: Array) -> Floats:
        return total / 2

    def scale(self, left: Array, weight: Array) -> Floats:
        return weight / 2

    def gain(self, lean: Floats, scale: Floats) -> Floats:
        gain: Floats = np.abs(lean) + scale
        return gain


Criterion: TypeAlias = ClassCriterion | NumberCriterion

ENTROPY, GINI, SQUARED_ERROR, AGREEMENT = Entropy(), Gini(), SquaredError(), Agreement()
CRITERIA: dict[str, Criterion] = {"gini": GINI, "entropy": ENTROPY, "squared_error": SQUARED_ERROR}


def split_cost(branch_terms: Array, known: Array, weight: Array) -> Floats:
    """Split information times the node's weight. Rows with a gap count as one more branch."""
    return ENTROPY.cost(weight, branch_terms + ENTROPY.term(np.maximum(weight - known, 0)))

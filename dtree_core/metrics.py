"""How well predictions match the truth. Every row counts by its weight."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, divide, run_starts, sum_by

_CHANCE_DECIMALS = 12  # probabilities that differ only by rounding are one threshold


def accuracy(actual: Array, predicted: Array | float, weights: Floats | None = None) -> float:
    return float(np.average(actual == predicted, weights=weights))


def confusion(
    actual: Ints, predicted: Ints, n_classes: int, weights: Floats | None = None
) -> Floats:
    """(actual class, predicted class) the weight of the rows in each cell."""
    return sum_by(actual * n_classes + predicted, weights, n_classes**2).reshape(n_classes, -1)


class ClassRates(NamedTuple):
    """One figure per class; NaN where it would be 0 / 0."""

    precision: Floats
    recall: Floats
    f1: Floats


def class_rates(cells: Floats) -> ClassRates:
    """From a confusion matrix."""
    right, n_predicted, n_actual = cells.diagonal(), cells.sum(axis=0), cells.sum(axis=1)
    wholes = (n_predicted, n_actual, (n_predicted + n_actual) / 2)
    return ClassRates(*(np.where(whole > 0, divide(right, whole), np.nan) for whole in wholes))


class Roc(NamedTuple):
    """The curve starts at (0, 0), and has a point for each threshold, from high to low."""

    false_positive_rate: Floats
    true_positive_rate: Floats

    @property
    def area(self) -> float:
        heights = (self.true_positive_rate[1:] + self.true_positive_rate[:-1]) / 2
        return float(np.diff(self.false_positive_rate) @ heights)


def roc(is_positive: Mask, chance: Floats, weights: Floats | None = None) -> Roc | None:
    """None unless there are both positive and negative rows."""
    if is_positive.all() or not is_positive.any():
        return None
    doubt = -chance.round(_CHANCE_DECIMALS)
    order = np.argsort(doubt)
    thresholds = run_starts(doubt[order])

    def rate(counted: Mask) -> Floats:
        amounts = counted * (1.0 if weights is None else weights)
        so_far = np.cumsum(np.add.reduceat(amounts[order], thresholds))
        return np.append(0.0, so_far / so_far[-1])

    return Roc(rate(~is_positive), rate(is_positive))


def rmse(actual: Floats, predicted: Array | float, weights: Floats | None = None) -> float:
    return math.sqrt(np.average((actual - predicted) ** 2, weights=weights))


def mae(actual: Floats, predicted: Array | float, weights: Floats | None = None) -> float:
    return float(np.average(np.abs(actual - predicted), weights=weights))


def r_squared(actual: Floats, predicted: Array, weights: Floats | None = None) -> float:
    """NaN if the actual values are all equal, which leaves nothing to explain."""
    if actual.min() == actual.max():
        return math.nan
    spread = rmse(actual, float(np.average(actual, weights=weights)), weights)
    return 1 - (rmse(actual, predicted, weights) / spread) ** 2


def effective_rows(weights: Floats) -> float:
    """How many rows of equal weight would give a mean as steady as these do (Kish)."""
    return float(weights.sum() ** 2 / (weights @ weights))


def share_interval(share: float, n_rows: float, z: float = 1.96) -> tuple[float, float]:
    """Wilson's 95% interval, which stays within 0 and 1 and is sound for few rows."""
    middle = share + z**2 / (2 * n_rows)
    reach = z * math.sqrt(max(share * (1 - share), 0) / n_rows + z**2 / (4 * n_rows**2))
    scale = 1 + z**2 / n_rows
    return max((middle - reach) / scale, 0.0), min((middle + reach) / scale, 1.0)

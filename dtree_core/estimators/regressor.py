"""The estimator for a target of numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from dtree_core import metrics
from dtree_core.arrays import Floats
from dtree_core.estimators.base import TreeEstimator
from dtree_core.table import Column, as_column


@dataclass(eq=False, repr=False, kw_only=True)
class TreeRegressor(TreeEstimator):
    """A CART regression tree. A parameter left at None takes its algorithm's default.

    `X` is a Table, a NumPy array, a list of rows or a data frame, with text and gaps as they are.
    `dtree fit --help` explains every parameter.
    """

    _task = "regression"
    _estimator_type = "regressor"

    def predict(self, X: Any) -> Floats:
        """The mean of the training targets in each row's leaf."""
        return self._predicted(X)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """R². With no `y`, `X` holds the target too."""
        predicted, truth, weights = self._scored(X, y, sample_weight)
        r_squared = metrics.r_squared(truth, predicted, weights)
        # With nothing to explain, scikit-learn gives 1 or 0, so that a search can still rank it.
        return float(np.array_equal(truth, predicted)) if np.isnan(r_squared) else r_squared

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        tags = super().__sklearn_tags__()
        tags.regressor_tags = RegressorTags()
        return tags

    def _as_target(self, y: Any, name: str) -> Column:
        return as_column(y, name)

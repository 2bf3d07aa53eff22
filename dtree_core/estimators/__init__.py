"""The front for Python programs, in the style of scikit-learn. It needs neither that nor pandas."""

from dtree_core.estimators.classifier import TreeClassifier
from dtree_core.estimators.loading import load
from dtree_core.estimators.regressor import TreeRegressor

__all__ = ["TreeClassifier", "TreeRegressor", "load"]

"""From a saved file to a fitted estimator."""

from __future__ import annotations

from dtree_core.estimators.classifier import TreeClassifier
from dtree_core.estimators.regressor import TreeRegressor
from dtree_core.saved import SavedFile, read_model


def load(file: SavedFile) -> TreeClassifier | TreeRegressor:
    """Open what `save`, `dtree` or the page wrote: a path, the file's bytes, or `to_dict()`."""
    model = read_model(file)
    return (TreeClassifier if model.target.levels else TreeRegressor).from_model(model)

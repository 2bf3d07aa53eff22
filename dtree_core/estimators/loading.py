"""From a saved file to a fitted estimator."""

from __future__ import annotations

from os import PathLike
from typing import Any

from dtree_core.estimators.classifier import TreeClassifier
from dtree_core.estimators.regressor import TreeRegressor
from dtree_core.saved.reading import from_document, read_saved


def load(file: str | PathLike[str] | bytes | dict[str, Any]) -> TreeClassifier | TreeRegressor:
    """Open what `save`, `dtree` or the page wrote: a path, the file's bytes, or `to_dict()`."""
    model = (from_document(file) if isinstance(file, dict) else read_saved(file)).model
    return (TreeClassifier if model.target.levels else TreeRegressor).from_model(model)

"""The estimator for a target of classes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtree_core import metrics, routing
from dtree_core.arrays import Array, Floats
from dtree_core.estimators.base import TreeEstimator
from dtree_core.messages import InputError
from dtree_core.model import Model
from dtree_core.table import Column, as_category, as_column
from dtree_core.table.numbers import format_number, has_fractions


@dataclass(eq=False, repr=False, kw_only=True)
class TreeClassifier(TreeEstimator):
    """An ID3, C4.5, J48 or CART tree. A parameter left at None takes its algorithm's default.

    `X` is a Table, a NumPy array, a list of rows or a data frame, with text and gaps as they are.
    `dtree fit --help` explains every parameter.
    """

    _task = "classification"
    _estimator_type = "classifier"

    mean_gain_rule: bool | None = None
    empty_branches: bool | None = None
    class_weight: str | Mapping[Any, float] | None = None
    class_order: Sequence[Any] | None = None
    confidence: float | None = None
    subtree_raising: bool | None = None
    fold_same_class: bool | None = None

    def predict(self, X: Any) -> Array:
        """The class of each row, in the type that the classes had in `y`."""
        levels = self._predicted(X)
        return self._labels[levels]

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes) probabilities, in the order of `classes_`."""
        answers = routing.answers(self.model_.tree, self._columns(X, self.model_.features))
        return answers[:, self._sorted]

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The accuracy. With no `y`, `X` holds the target too."""
        if self._labels.dtype.kind in "bif" and _are_bits(y):
            y = np.asarray(y, self._labels.dtype)  # True is 1, though their texts differ
        predicted, truth, weights = self._scored(X, y, sample_weight)
        return metrics.accuracy(truth, predicted, weights)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.classifier_tags = ClassifierTags()
        return tags

    def _settings(self) -> dict[str, Any]:
        settings = super()._settings()
        if isinstance(self.class_weight, Mapping):
            settings["class_weight"] = {_level(k): w for k, w in self.class_weight.items()}
        if isinstance(self.class_order, list | tuple | np.ndarray):
            settings["class_order"] = [_level(label) for label in self.class_order]
        return settings

    def _as_target(self, y: Any, name: str) -> Column:
        column = as_column(y, name)
        if column.spec.kind == "number" and not isinstance(y, Column):
            if has_fractions(column.values):
                raise InputError("estimators.continuous", name=name)
            if (np.abs(column.values) >= 2**53).any():  # as floats, neighbours would be one class
                is_gap = np.isnan(column.values)
                texts = [None if gap else str(label) for label, gap in zip(y, is_gap, strict=True)]
                return as_column(texts, name)
        return as_category(column)

    def _adopt(self, model: Model, y: Any = None, target: Column | None = None) -> None:
        if y is None or target is None or isinstance(y, Column):
            self._labels = np.array(model.labels, dtype=None if model.typed_labels else object)
        else:
            self._labels = _labels_as_given(y, target)
            labels = tuple(self._labels.tolist())
            if all(isinstance(label, int | float) for label in labels):  # others go by their text
                model = replace(model, typed_labels=labels)
        super()._adopt(model)
        try:
            self._sorted = np.argsort(self._labels)
        except TypeError:  # labels of several types have no order but that of their texts
            self._sorted = np.arange(len(self._labels))
        self.classes_ = self._labels[self._sorted]


def _are_bits(y: Any) -> bool:
    given = np.asarray(y)
    return given.dtype.kind in "biuf" and bool(np.isin(given, (0, 1)).all())


def _level(label: object) -> str:
    return format_number(float(label)) if isinstance(label, float | np.floating) else str(label)


def _labels_as_given(y: Any, target: Column) -> Array:
    """For each level of the target, the value that stood in `y` where it first occurs."""
    _, firsts = np.unique(target.values, return_index=True)
    rows = firsts[: len(target.spec.levels)]  # gaps sort last
    if hasattr(y, "iloc"):
        y, rows = y.iloc[rows], np.arange(len(rows))  # without its gaps, it keeps its type
    given = np.asarray(y) if hasattr(y, "__array__") else np.fromiter(y, object)
    labels: Array = given[rows]
    if labels.dtype == object and all(isinstance(each, int | float | np.number) for each in labels):
        return np.array(labels.tolist())
    return labels

"""What the classifier and the regressor share: fitting, reading new rows, saving and showing."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from os import PathLike
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from dtree_core import routing
from dtree_core.arrays import Array, Floats, Ints
from dtree_core.dataset import Dataset
from dtree_core.estimators.protocol import Estimator, check_array, conversion_warning, not_fitted
from dtree_core.evaluate import importance
from dtree_core.export import export
from dtree_core.export.html import to_notebook_html
from dtree_core.files import write_whole
from dtree_core.fit import Fit, fit
from dtree_core.messages import InputError, Language, message
from dtree_core.model import Model
from dtree_core.progress import finish
from dtree_core.rules import Task
from dtree_core.saved import to_document
from dtree_core.settings import settings_in_force
from dtree_core.table import Column, ColumnSpec, Table, as_column, as_table, conform
from dtree_core.table.in_memory import split_columns
from dtree_core.table.table import distinct_names


class PruningPath(NamedTuple):
    """The subtrees that a rising α passes through, the largest first."""

    alphas: Floats  # where each begins
    n_leaves: Ints
    costs: Floats  # on the training rows, in the unit of α
    errors: Floats | None  # on validation rows or folds, if there were any
    standard_errors: Floats | None


@dataclass(eq=False, repr=False)
class TreeEstimator(Estimator, ABC):
    _task: ClassVar[Task]

    algorithm: str = "auto"
    _: KW_ONLY
    criterion: str | None = None
    categories: str | None = None
    log_base: str | float | None = None
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_split: int | None = None
    min_samples_leaf: int | None = None
    min_gain: float | None = None
    feature_order: Sequence[str] | None = None
    prune: str | None = None
    alpha: float | None = None
    cost: str | None = None
    fold_ties: bool | None = None
    prune_small_tables: bool = True
    validation: str | None = None
    folds: int | None = None
    validation_share: float | None = None
    validation_rows: Sequence[int] | None = None
    validation_loss: str | None = None
    selection: str | None = None
    random_state: int | None = None

    def fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: Any = None,
        *,
        target: str | None = None,
        validation_data: Any = None,
    ) -> Self:
        """Grow and prune a tree: `fit(X, y)`, or `fit(table)` with the target among the columns.

        `target` defaults to the table's last column. `sample_weight` may name a column.
        `validation_data` is a second table, or a pair `(X, y)`, on which to judge the pruning.
        """
        if isinstance(y, str) and target is None:
            y, target = None, y
        y = list(y) if isinstance(y, Iterator) else y  # it is read twice
        table, target, y = self._with_target(X, y, target)
        if not (sample_weight is None or isinstance(sample_weight, str)):
            sample_weight = as_column(sample_weight, "sample_weight")
            if sample_weight.spec.kind != "number":
                raise InputError("fit.bad_weights")
            sample_weight = sample_weight.values
        data = Dataset.from_table(table, target, self._task, sample_weight)
        held = None if validation_data is None else self._held_out(data, validation_data)
        result = finish(fit(data, self._settings(), validation=held))

        self._adopt(result.model, y, table.column(target))
        self.notes_ = [str(note) for note in (*table.notes, *result.notes)]
        self.pruning_path_ = _pruning_path(result)
        return self

    @abstractmethod
    def predict(self, X: Any) -> Array: ...

    def get_n_leaves(self) -> int:
        return self.model_.tree.n_leaves

    def get_depth(self) -> int:
        """The number of tests on the longest path: 0 for a single leaf."""
        return self.model_.tree.max_depth

    def to_dict(self) -> dict[str, Any]:
        """The model in the saved format."""
        return to_document(self.model_)

    def export(self, format: str = "text", language: Language = "en") -> str:
        """The tree in any format of `dtree export`, such as rules, html or sql."""
        return export(self.model_, format, language)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file for `load`, `dtree` or the page. It holds no training rows."""
        write_whole(path, [self.export("json")])

    @property
    def model_(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise not_fitted(self)
        return self._model

    @property
    def alpha_(self) -> float | None:
        """The α that pruned the tree, whether given or chosen."""
        return self.model_.alpha

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that the splits remove."""
        return importance(self.model_.tree, self.n_features_in_)

    @property
    def n_features_in_(self) -> int:
        return len(self.model_.features)

    @property
    def feature_names_in_(self) -> Array:
        if not _has_names(self.model_.features):
            raise AttributeError("feature_names_in_")
        return np.array([spec.name for spec in self.model_.features], dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _repr_html_(self) -> str | None:
        return to_notebook_html(self._model) if self.__sklearn_is_fitted__() else None

    @classmethod
    def from_model(cls, model: Model) -> Self:
        """A fitted estimator whose parameters are the settings that grew the model."""
        names = cls().get_params()
        estimator = cls(**{k: v for k, v in settings_in_force(model.rules).items() if k in names})  # type: ignore[arg-type]
        estimator._adopt(model)
        estimator.notes_, estimator.pruning_path_ = [], None
        return estimator

    def _settings(self) -> dict[str, Any]:
        return self.get_params()

    def _adopt(self, model: Model, y: Any = None, target: Column | None = None) -> None:
        """Take on a model. If it has just been fitted, `target` was made from `y`."""
        self._model = model

    @abstractmethod
    def _as_target(self, y: Any, name: str) -> Column: ...

    def _with_target(self, X: Any, y: Any, target: str | None) -> tuple[Table, str, Any]:
        """One table with the features and the target, the target's name, and y as given."""
        if y is not None and target is not None:
            raise InputError("estimators.two_targets")
        check_array(X)
        table = as_table(X)
        if y is None:
            if target is None and not table.named and not isinstance(X, Table):
                raise InputError("estimators.no_target", name=type(self).__name__)
            target = table.names[-1] if target is None else table.column(target).spec.name
            if isinstance(X, Table):
                return table, target, None
            y = split_columns(X)[1][table.names.index(target)]
            features = [column for column in table.columns if column.spec.name != target]
        else:
            name = y.spec.name if isinstance(y, Column) else getattr(y, "name", None)
            target = distinct_names([*table.names, name if isinstance(name, str) else "y"])[-1]
            features = list(table.columns)
            if getattr(y, "shape", ())[1:] == (1,) or _is_list_of_singles(y):
                text = str(message("estimators.column_vector"))
                warnings.warn(text, conversion_warning(), stacklevel=3)
                y = np.asarray(y)[:, 0]
        column = _renamed(self._as_target(y, target), target)
        return replace(table, columns=(*features, column), left_out=frozenset()), target, y

    def _held_out(self, data: Dataset, given: Any) -> Dataset:
        if not (isinstance(given, tuple) and len(given) == 2):
            return data.like(as_table(given))
        X, y = given
        table, _, _ = self._with_target(X, y, None)
        *columns, last = table.columns
        if not (table.named and _has_names(data.features)):
            self._columns(X, data.features)  # refuses the wrong number of columns
            columns = list(map(_renamed, columns, (spec.name for spec in data.features)))
        return data.like(Table((*columns, _renamed(last, data.target.name))))

    def _columns(self, X: Any, features: Sequence[ColumnSpec]) -> list[Floats]:
        """New rows, read as the training rows were: by name if both have names, else by place."""
        if not _has_names(features) and not isinstance(X, np.ndarray):
            table = as_table(X)
            has_them = {spec.name for spec in features} <= set(table.names)
            X = replace(table, named=table.named and has_them)
        try:
            return conform(X, features)
        except InputError as error:
            if error.message.key != "table.wrong_width":
                raise
            name = type(self).__name__
            raise InputError("estimators.wrong_width", name=name, **error.message.values) from None

    def _predicted(self, X: Any) -> Array:
        """Each row's mean, or its class as an index into the target's levels."""
        model = self.model_
        return routing.predict(model.tree, self._columns(X, model.features))

    def _scored(self, X: Any, y: Any, sample_weight: Any) -> tuple[Floats, Floats, Floats]:
        """Predictions, true values and weights of the rows that have a target."""
        model = self.model_
        if y is not None:
            truths = Table((self._as_target(y, model.target.name),), named=False)
        (truth,) = conform(X if y is None else truths, [model.target])
        predicted = self._predicted(X)
        if len(truth) != len(predicted):
            raise InputError("fit.unequal_lengths", n_x=len(predicted), n_y=len(truth))
        weights = np.ones(len(truth)) if sample_weight is None else np.asarray(sample_weight, float)
        if not (known := ~np.isnan(truth)).any():
            raise InputError("fit.no_target_values", name=model.target.name)
        return predicted[known], truth[known], weights[known]


def _renamed(column: Column, name: str) -> Column:
    return replace(column, spec=replace(column.spec, name=name))


def _has_names(features: Sequence[ColumnSpec]) -> bool:
    return any(spec.name != f"x{index}" for index, spec in enumerate(features))


def _is_list_of_singles(y: Any) -> bool:
    return isinstance(y, list) and bool(y) and all(type(row) is list and len(row) == 1 for row in y)


def _pruning_path(result: Fit) -> PruningPath | None:
    subtrees, curve = result.subtrees, result.curve
    if subtrees is None:
        return None
    errors = (curve.error, curve.standard_error) if curve else (None, None)
    costs = subtrees.sum_leaves(subtrees.cost)
    return PruningPath(subtrees.alphas, subtrees.n_leaves, costs, *errors)

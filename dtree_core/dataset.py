"""The rows to learn from: features in one array, a target, and weights."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.arrays import TOLERANCE, Array, Floats, Ints, Mask, divide, pick, sum_by
from dtree_core.criteria import ClassCriterion, Criterion
from dtree_core.messages import InputError, Message, message
from dtree_core.routing import Flow
from dtree_core.rules import Task
from dtree_core.table import as_category, conform, looks_like_classes
from dtree_core.table.column import Column, ColumnSpec
from dtree_core.table.table import Table
from dtree_core.tree import Summary

MAX_CLASSES = 500
_LARGEST_TARGET = 1e100  # its square, summed over the rows, is still a finite number


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[ColumnSpec, ...]
    target: ColumnSpec
    cells: Floats  # (features, rows)
    y: Floats  # (rows,) numbers, or indexes into the target's levels
    weights: Floats | None  # (rows,) all above 0; None when every weight is 1
    table_rows: Ints  # (rows,) where each row stands in the table that it came from
    notes: tuple[Message, ...] = ()

    @staticmethod
    def from_table(
        table: Table,
        target: str | None = None,
        task: Task | None = None,
        weights: str | Floats | None = None,
    ) -> Dataset:
        """The target defaults to the last column. `weights` may name a column."""
        y = table.columns[-1] if target is None else table.column(target)
        unused = {y.spec.name, *table.left_out}
        if isinstance(weights, str):
            if table.column(weights).spec.kind != "number":
                raise InputError("fit.bad_weights")
            unused.add(weights)
            weights = table.column(weights).values
        features = [column for column in table.columns if column.spec.name not in unused]
        return Dataset.from_columns(features, y, task, weights)

    @staticmethod
    def from_columns(
        features: Sequence[Column],
        target: Column,
        task: Task | None = None,
        weights: Floats | None = None,
    ) -> Dataset:
        if not features:
            raise InputError("fit.no_features", target=target.spec.name)
        if len(features[0].values) != len(target.values):
            raise InputError(
                "fit.unequal_lengths", n_x=len(features[0].values), n_y=len(target.values)
            )
        target = _as_target(target, task)
        specs = tuple(column.spec for column in features)
        return _assemble(specs, target, [column.values for column in features], weights)

    def like(self, table: Table) -> Dataset:
        """The rows of a second table, read as this one's were. A new class is never predicted."""
        *columns, y = conform(table, [*self.features, self.target])
        y = np.where(np.isinf(y), -1.0, y)
        return _assemble(self.features, Column(self.target, y), columns, None)

    @property
    def n_rows(self) -> int:
        return len(self.y)

    @property
    def task(self) -> Task:
        return "classification" if self.target.kind == "category" else "regression"

    @property
    def n_classes(self) -> int:
        return len(self.target.levels)

    @cached_property
    def labels(self) -> Ints:
        return self.y.astype(np.intp)

    @property
    def targets(self) -> Array:
        """The labels, or the numbers."""
        return self.labels if self.task == "classification" else self.y

    @cached_property
    def has_gaps(self) -> Mask:
        """(features,)"""
        return np.array([np.isnan(column).any() for column in self.cells])

    def feature(self, name: str) -> int:
        names = [spec.name for spec in self.features]
        if name not in names:
            raise InputError("fit.no_such_feature", name=name, names=names)
        return names.index(name)

    def flow(self, rows: Ints | None = None) -> Flow:
        """These rows, or all, at the root with their weights."""
        rows = np.arange(self.n_rows) if rows is None else rows
        return Flow.at_root(rows, None if self.weights is None else self.weights[rows])

    def take(self, rows: Ints) -> Dataset:
        return replace(
            self,
            cells=self.cells.take(rows, axis=1),
            y=self.y[rows],
            weights=self.flow(rows).weights,
            table_rows=self.table_rows[rows],
        )

    def class_weights(self, class_weight: str | Mapping[str, float]) -> Floats:
        """(classes,) "balanced" gives every class the same total weight."""
        if not isinstance(class_weight, str):
            by_class = np.ones(self.n_classes)
            by_class[self.classes(list(class_weight))] = list(class_weight.values())
            return by_class
        totals = sum_by(self.labels, self.weights, self.n_classes)
        balanced = divide(totals.sum() / np.count_nonzero(totals), totals)
        return balanced if class_weight == "balanced" else np.ones(self.n_classes)

    def reweighted(self, by_class: Floats) -> Dataset:
        factor = np.append(by_class, 1.0)[self.labels]  # a new class, −1, keeps its weight
        return replace(self, weights=self.flow().amounts * factor)

    def classes(self, names: Sequence[str]) -> list[int]:
        for name in names:
            if name not in self.target.levels:
                raise InputError("fit.no_such_class", name=name, names=self.target.levels)
        return [self.target.levels.index(name) for name in names]

    def class_counts(self, flow: Flow, n_nodes: int, labels: Ints | None = None) -> Floats:
        """(nodes, classes)"""
        labels = pick(self.labels, flow.rows) if labels is None else labels
        cells = flow.nodes * self.n_classes + labels
        return sum_by(cells, flow.weights, n_nodes * self.n_classes).reshape(n_nodes, -1)

    @staticmethod
    def summarise_counts(counts: Floats, criterion: Criterion) -> Summary:
        assert isinstance(criterion, ClassCriterion)
        by_class = counts.T.copy()  # sums along a short last axis are slow
        return Summary(np.add.reduce(by_class), counts, criterion.impurity(by_class))

    def summarise(
        self, flow: Flow, n_nodes: int, criterion: Criterion, y: Array | None = None
    ) -> Summary:
        """`y` is the target of each row of the flow, if that is at hand."""
        y = pick(self.targets, flow.rows) if y is None else y
        if self.task == "classification":
            return self.summarise_counts(self.class_counts(flow, n_nodes, y), criterion)
        _, nodes, weights = flow

        def mean_of(values: Floats) -> Floats:
            amounts = values if weights is None else values * weights
            return divide(sum_by(nodes, amounts, n_nodes), weight)

        # A second pass corrects the mean, so a large offset costs no digits.
        weight = sum_by(nodes, weights, n_nodes)
        rough = mean_of(y)
        offsets = y - pick(rough, nodes)
        shift, square = mean_of(offsets), mean_of(offsets * offsets)
        variance = square - shift * shift
        if (variance < square / 2).any():  # some node's targets are equal, or as good as equal
            variance = mean_of((offsets - pick(shift, nodes)) ** 2)
            variance[variance < TOLERANCE**2 * square] = 0
        return Summary(weight, (rough + shift)[:, None], variance)


def _as_target(column: Column, task: Task | None) -> Column:
    name = column.spec.name
    if column.spec.kind == "category":
        if task == "regression":
            raise InputError("fit.target_not_number", name=name)
    elif task == "classification" or (task is None and looks_like_classes(column)):
        column = as_category(column)
    elif (np.abs(column.values) > _LARGEST_TARGET).any():
        raise InputError("fit.target_too_large", name=name)
    if len(column.spec.levels) > MAX_CLASSES:
        n_classes = len(column.spec.levels)
        raise InputError("fit.too_many_classes", name=name, n=n_classes, most=MAX_CLASSES)
    return column


def _assemble(
    specs: tuple[ColumnSpec, ...], target: Column, columns: list[Floats], weights: Floats | None
) -> Dataset:
    """Set aside the rows that have no target or no weight."""
    usable = ~np.isnan(target.values)
    n_without = int((~usable).sum())
    notes = (message("fit.rows_without_target", n=n_without),) if n_without else ()
    if not usable.any():
        raise InputError("fit.no_target_values", name=target.spec.name)
    if weights is not None:
        weights = np.asarray(weights, dtype=np.float64)
        if weights.shape != usable.shape or not (np.isfinite(weights) & (weights >= 0)).all():
            raise InputError("fit.bad_weights")
        usable &= weights > 0
        if not usable.any():
            raise InputError("fit.zero_weights")
        weights = None if (weights[usable] == 1).all() else weights[usable]
    rows = np.flatnonzero(usable)
    cells = np.stack(columns if usable.all() else [column[rows] for column in columns])
    return Dataset(specs, target.spec, cells, target.values[rows], weights, rows, notes)

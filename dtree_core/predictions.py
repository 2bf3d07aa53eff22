"""Predictions for a table of new rows, with marks on the values that the tree could not follow."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from dtree_core import metrics, routing
from dtree_core.arrays import Array, Floats, Ints, Mask
from dtree_core.messages import InputError, Message, message
from dtree_core.model import Model
from dtree_core.plain_text import few
from dtree_core.progress import Progress, Work
from dtree_core.splits import NO_BRANCH
from dtree_core.table import GAP, Column, ColumnSpec, Table
from dtree_core.table.conform import conform_column, find_columns

_BLOCK_ROWS = 20_000


class Mark(IntEnum):
    NONE = 0
    GAP = 1
    UNSEEN = 2  # no training row has the value
    FALLBACK = 3  # the row reached a node that has no branch for the value


@dataclass(frozen=True, eq=False)
class Predictions:
    model: Model
    table: Table
    columns: list[Floats]  # one for each of the model's features
    given: dict[int, Column]  # by feature, the table's column for each one that the tree tests
    predicted: Array  # (rows,) indexes into the target's levels, or means
    marks: dict[int, Ints]  # by tested feature, a Mark for each row
    actual: Column | None  # the table's column for the target, if it has values of that
    truth: Floats | None  # those values

    @cached_property
    def is_wrong(self) -> Mask:
        """Only a class can be."""
        if self.truth is None or not self.model.target.levels:
            return np.zeros(self.table.n_rows, dtype=bool)
        wrong: Mask = ~np.isnan(self.truth) & (self.truth != self.predicted)
        return wrong

    @cached_property
    def is_marked(self) -> Mask:
        return self.marked(Mark.GAP, Mark.UNSEEN, Mark.FALLBACK)

    def marked(self, *kinds: Mark) -> Mask:
        found = np.zeros(self.table.n_rows, dtype=bool)
        for marks in self.marks.values():
            found |= np.isin(marks, kinds)
        return found

    def cells(self, rows: slice | Ints) -> Floats:
        return np.stack([column[rows] for column in self.columns])

    def remarks(self, rows: Ints) -> list[list[Message]]:
        """What was unusual about each of these rows."""
        remarks: list[list[Message]] = [[] for _ in rows]
        gaps: dict[int, list[str]] = {}
        for feature, marks in self.marks.items():
            name, marks = self.model.features[feature].name, marks[rows]
            for at in np.flatnonzero(marks == Mark.GAP).tolist():
                gaps.setdefault(at, []).append(name)
            if len(odd := np.flatnonzero(marks > Mark.GAP)):
                values = self.given[feature].written(rows[odd])
                for at, value in zip(odd.tolist(), values, strict=True):
                    kind = Mark(marks[at]).name.lower()
                    remarks[at].append(message(f"predictions.{kind}", column=name, value=value))
        for at, names in gaps.items():
            remarks[at].append(message("predictions.gaps", names=names))
        return remarks

    @cached_property
    def notes(self) -> list[Message]:
        """What was unusual about the whole table."""
        features, notes = self.model.features, []
        found = _columns(self.table, self.model)
        if absent := [spec.name for spec in features if spec.name not in found]:
            notes.append(message("predictions.absent_unused", names=absent))
        if n_rows := int(self.marked(Mark.GAP).sum()):
            names = [features[f].name for f, marks in self.marks.items() if Mark.GAP in marks]
            notes.append(message("predictions.rows_with_gaps", n=n_rows, names=names))
        if n_rows := int(self.marked(Mark.UNSEEN, Mark.FALLBACK).sum()):
            examples = [
                f"{features[feature].name} = {value}"
                for feature, marks in self.marks.items()
                for value in dict.fromkeys(
                    self.given[feature].written(np.flatnonzero(marks >= Mark.UNSEEN)[:100])
                )
            ]
            notes.append(
                message("predictions.rows_with_unseen", n=n_rows, examples=few(examples, 3))
            )
        return notes

    @cached_property
    def score(self) -> Message | None:
        """Over the rows that have a target value."""
        if self.truth is None:
            return None
        known = ~np.isnan(self.truth)
        truth, predicted = self.truth[known], self.predicted[known]
        if self.model.target.levels:
            right, share = int((truth == predicted).sum()), metrics.accuracy(truth, predicted)
            return message("predictions.accuracy", share=share, right=right, n=len(truth))
        r_squared = metrics.r_squared(truth, predicted)
        return message(
            "predictions.errors",
            rmse=metrics.rmse(truth, predicted),
            mae=metrics.mae(truth, predicted),
            r_squared="–" if np.isnan(r_squared) else f"{r_squared:.3f}",
            n=len(truth),
        )


def predict_table(model: Model, table: Table) -> Work[Predictions]:
    """Columns match by name. The table may lack those that the tree does not test."""
    n_rows, tested = table.n_rows, model.tested_features
    found, names = _columns(table, model), [model.features[feature].name for feature in tested]
    if absent := [name for name in names if name not in found]:
        raise InputError("table.columns_absent", absent=absent, names=table.names)
    given = {feature: found[name] for feature, name in zip(tested, names, strict=True)}
    columns = [np.broadcast_to(GAP, n_rows)] * len(model.features)
    for feature, column in given.items():
        columns[feature] = conform_column(column, model.features[feature], table.style)

    marks = np.zeros((len(columns), n_rows), np.int8)
    parts = [model.tree.prediction[:0]]
    for start in range(0, n_rows, _BLOCK_ROWS):
        yield Progress("predicting", start / n_rows)
        block = slice(start, start + _BLOCK_ROWS)
        cells = np.stack([column[block] for column in columns])
        parts.append(routing.predict(model.tree, cells))
        marks[:, block] = _marks(model, cells)
    tested_marks: dict[int, Ints] = {feature: marks[feature] for feature in tested}
    predicted = np.concatenate(parts)
    truth = _truth(found.get(model.target.name), model.target, table)
    actual = None if truth is None else found[model.target.name]
    return Predictions(model, table, columns, given, predicted, tested_marks, actual, truth)


def _columns(table: Table, model: Model) -> dict[str, Column]:
    """By name, the table's columns for the features and the target. With no names, by place."""
    specs = [*model.features, model.target]
    places = find_columns(table.names, specs)
    if not table.named and len(table.columns) in (len(specs) - 1, len(specs)):
        places = {spec.name: at for at, spec in enumerate(specs[: len(table.columns)])} | places
    return {name: table.columns[place] for name, place in places.items()}


def _truth(column: Column | None, spec: ColumnSpec, table: Table) -> Floats | None:
    """A target column that holds only gaps or placeholders is one that waits to be filled in."""
    with suppress(InputError):
        if column and np.isfinite(truth := conform_column(column, spec, table.style)).any():
            return truth
    return None


def _marks(model: Model, cells: Floats) -> Ints:
    """(features, rows)"""
    tree, splits = model.tree, model.tree.forks.splits
    marks = np.zeros(cells.shape, np.int8)
    marks[np.isnan(cells)], marks[np.isinf(cells)] = Mark.GAP, Mark.UNSEEN
    if any(model.features[feature].levels for feature in np.unique(splits.feature[~tree.is_leaf])):
        for reached, _ in routing.walk(
            tree, cells, routing.Flow.at_root(np.arange(cells.shape[1]))
        ):
            rows, nodes, _ = reached.where(~tree.is_leaf[reached.nodes])
            values = cells[splits.feature[nodes], rows]
            lost = (splits.branches(nodes, values) == NO_BRANCH) & ~np.isnan(values)
            marks[splits.feature[nodes[lost]], rows[lost]] = Mark.FALLBACK
    return marks

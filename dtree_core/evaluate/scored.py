"""Rows with their predictions, and the scores that follow. A score says what rows it is of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypedDict

import numpy as np

from dtree_core import metrics
from dtree_core.arrays import Array, Floats, Ints, sum_by
from dtree_core.dataset import Dataset
from dtree_core.routing import Flow, ends, predict
from dtree_core.tree import Tree

ScoreKind = Literal["training", "validation", "cross-validated", "test"]


class Score(TypedDict):
    kind: ScoreKind
    metric: Literal["accuracy", "rmse"]
    value: float
    baseline: float  # the same for always answering the commonest class, or the mean
    n_rows: int
    optimistic: bool  # whether these rows could have guided the tree


@dataclass(frozen=True, eq=False)
class Scored:
    kind: ScoreKind
    parts: Sequence[tuple[Tree, Dataset]]  # each tree with the rows that it answers for
    guess: float  # the baseline's answer
    optimistic: bool

    @property
    def classifies(self) -> bool:
        return self.parts[0][1].task == "classification"

    @cached_property
    def actual(self) -> Floats:
        return np.concatenate([data.y for _, data in self.parts])

    @cached_property
    def predicted(self) -> Array:
        return np.concatenate([predict(tree, data.cells) for tree, data in self.parts])

    @cached_property
    def weights(self) -> Floats:
        return np.concatenate([data.flow().amounts for _, data in self.parts])

    @cached_property
    def table_rows(self) -> Ints:
        return np.concatenate([data.table_rows for _, data in self.parts])

    @property
    def score(self) -> Score:
        measure = metrics.accuracy if self.classifies else metrics.rmse
        return {
            "kind": self.kind,
            "metric": "accuracy" if self.classifies else "rmse",
            "value": measure(self.actual, self.predicted, self.weights),
            "baseline": measure(self.actual, self.guess, self.weights),
            "n_rows": len(self.actual),
            "optimistic": self.optimistic,
        }

    @cached_property
    def labels(self) -> Ints:
        """The actual classes. Those that the training table lacks share one more, at the end."""
        return np.where(self.actual < 0, self.parts[0][1].n_classes, self.actual).astype(np.intp)

    @cached_property
    def confusion(self) -> Floats:
        n_classes = max(self.parts[0][1].n_classes, int(self.labels.max()) + 1)
        return metrics.confusion(self.labels, self.predicted, n_classes, self.weights)

    def roc(self, label: int) -> metrics.Roc | None:
        """Of one class against all the others."""
        chances = [
            sum_by(ended.rows, tree.answer[ended.nodes, label] * ended.amounts, data.n_rows)
            for (tree, data), ended in zip(self.parts, self._ends, strict=True)
        ]
        return metrics.roc(self.labels == label, np.concatenate(chances), self.weights)

    @cached_property
    def _ends(self) -> list[Flow]:
        return [ends(tree, data.cells) for tree, data in self.parts]


def best_guess(data: Dataset) -> float:
    """The commonest class, or the mean."""
    if data.task == "classification":
        return float(sum_by(data.labels, data.weights, data.n_classes).argmax())
    order = np.argsort(data.y)  # floats add up alike only in the same order
    return float(np.average(data.y[order], weights=data.flow(order).weights))

"""The figures at one node of the grown tree, found by the code that grew it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NotRequired, TypedDict, cast

import numpy as np

from dtree_core import describe
from dtree_core.arrays import TOLERANCE, Floats, Ints, Mask
from dtree_core.fit import Fit
from dtree_core.grow import Edit, j48
from dtree_core.grow.choice import Choice, tie_order
from dtree_core.grow.edits import user_split
from dtree_core.grow.partition import Partition, partition
from dtree_core.grow.survey import survey
from dtree_core.routing import Flow
from dtree_core.splits import Splits
from dtree_core.table import ColumnSpec
from dtree_core.tree import Stop


class WayToSplit(TypedDict):
    """A column, and one way to split it. With neither threshold nor levels: its best way."""

    feature: str
    threshold: NotRequired[float]
    levels: NotRequired[list[str]]


def as_edit(way: WayToSplit) -> Edit:
    return cast(Edit, {"path": [], "action": "split", **way})


@dataclass(frozen=True, eq=False)
class Division(Partition):
    """A node's rows under one test. The score is −∞ if the algorithm would not consider it."""

    spec: ColumnSpec
    test: Splits
    n_cuts: int  # for which J48 charges

    @property
    def after(self) -> float:
        """The impurity that is left, on average."""
        return float(self.branches.weight @ self.branches.impurity / self.whole.weight[0])

    @property
    def penalty(self) -> float:
        weight = self.whole.weight + self.missing
        return float(j48.threshold_penalty(np.array([self.n_cuts]), weight)[0])

    def is_like(self, other: Division) -> bool:
        """Whether both put the same rows together, by the same column."""
        if self.spec is not other.spec or len(self.known.rows) != len(other.known.rows):
            return False
        same = self.known.nodes == other.known.nodes
        return bool(same.all() or not same.any())

    def label(self, branch: int) -> str:
        return describe.branch_label(self.test, 0, branch, self.spec)


@dataclass(frozen=True, eq=False)
class _Contest:
    """What is kept of a survey, which holds a copy of the rows."""

    choice: Choice
    splits: Splits
    n_cuts: Ints


class Study:
    """Nothing here depends on pruning, so a study serves every fit with the same grown tree."""

    def __init__(self, fit: Fit, node: int) -> None:
        self.data, self.rules, self.tree, self.node = fit.data, fit.rules, fit.grown, node
        self.training = fit.training
        self.flow = Flow.at_root(*fit.rows_at(node, fit.grown)[::2])
        self.summary = self.tree.summary.take(np.array([node]))
        self.feature = int(self.tree.forks.splits.feature[node])  # −1 at a leaf
        self._divisions: dict[int, Division | None] = {}

    @property
    def weight(self) -> float:
        return float(self.summary.weight[0])

    @property
    def has_candidates(self) -> bool:
        return self.tree.stop[self.node] not in (Stop.PURE, Stop.EMPTY)

    @cached_property
    def _contest(self) -> _Contest:
        found = survey(self.data, self.rules, self.flow, len(self.training))
        return _Contest(found.choice, found.splits, found.candidates.n_cuts[:, 0])

    @property
    def choice(self) -> Choice:
        return self._contest.choice

    @cached_property
    def tied(self) -> Mask:
        """(features,) those that share the best score with another."""
        tied: Mask = self.choice.tied[:, 0]
        return tied if tied.sum() > 1 else np.zeros_like(tied)

    @cached_property
    def ranking(self) -> Ints:
        """The features, the algorithm's favourite first."""
        choice, order = self.choice, tie_order(self.data, self.rules)
        scores: Floats = choice.scores[order, 0]
        steps = np.rint(scores / (TOLERANCE * scores.max() if scores.max() > 0 else 1))
        has_split = self._contest.splits.feature[order] >= 0
        return order[np.lexsort((~has_split, -steps, ~choice.tied[order, 0]))]

    def division(self, feature: int) -> Division | None:
        """By the node's own test, or else the feature's best. None if it has no split."""
        if feature not in self._divisions:
            test = self._contest.splits.take(np.array([feature]))
            if feature == self.feature:
                test = self.tree.forks.splits.take(np.array([self.node]))
            elif self.rules.is_j48 and np.isfinite(test.threshold[0]):
                column = self.data.cells[feature, self.training]
                test = replace(test, threshold=j48.data_values(test.threshold, column))
            if len(self._divisions) > 16:  # each holds its rows
                self._divisions.clear()
            self._divisions[feature] = self._divide(test)
        return self._divisions[feature]

    def tried(self, way: WayToSplit) -> Division | None:
        """Any way to split, even one that the algorithm's limits forbid."""
        if not self.has_candidates:
            return None
        if len(way) == 1 and (best := self.division(self.data.feature(way["feature"]))):
            return best
        return self._divide(user_split(self.data, self.rules, self.flow, as_edit(way))[0])

    def _branches(self, test: Splits) -> Ints:
        return test.branches(self.flow.nodes, self.data.cells[test.feature[0], self.flow.rows])

    def _divide(self, test: Splits) -> Division | None:
        data, rules, feature = self.data, self.rules, int(test.feature[0])
        if feature < 0:
            return None
        parted, n_cuts = partition(data, rules, self.flow, test), 0
        best = self._contest.splits.take(np.array([feature]))
        if best.feature[0] >= 0 and np.array_equal(self._branches(test), self._branches(best)):
            n_cuts, chosen_by = self._contest.n_cuts[feature], self.choice.scores[feature, 0]
            parted = replace(parted, score=float(chosen_by if parted.gain else min(chosen_by, 0)))
        return Division(**vars(parted), spec=data.features[feature], test=test, n_cuts=int(n_cuts))

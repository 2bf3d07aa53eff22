"""The one growth engine. It splits all the open nodes of a level in one set of array calls.

Each level takes the same steps: sum up the rows at each node, close the nodes that must stop, find
every column's best split at the others, choose one, and send the rows on to the children.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Ints, places_of
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.choice import choose, favouring, stop_before_search, tie_order
from dtree_core.grow.columns import Columns
from dtree_core.grow.edits import Edit, Plan, user_split
from dtree_core.grow.finishing import finished
from dtree_core.grow.frontier import Frontier
from dtree_core.grow.levels import Level, trees_of
from dtree_core.grow.question import Question
from dtree_core.grow.search import Candidates
from dtree_core.grow.surrogates import with_surrogates
from dtree_core.grow.tallies import Kept, Kin, Tallies
from dtree_core.progress import Progress, Work, as_part
from dtree_core.rules import Rules
from dtree_core.splits import Forks, Splits
from dtree_core.tree import Stop, Tree


def grow(
    data: Dataset, rules: Rules, columns: Columns, rows: Ints, edits: Sequence[Edit] = ()
) -> Work[Tree]:
    """Grow a tree on some rows of the dataset. `columns` comes from `prepare`, and is used up."""
    growth = _Growth(data, rules, _Basis.of(data, rules, rows), columns, [rows], edits)
    (tree,) = yield from growth.run()
    return tree


def grow_each(
    data: Dataset, rules: Rules, columns: Columns, row_sets: Sequence[Ints], edits: Sequence[Edit]
) -> Work[list[Tree]]:
    """A tree for each set of rows. They grow side by side, as one level with several roots.

    On a small table a level costs about the same however many nodes it has. `columns` is kept.
    """
    groups = groupby(row_sets, lambda rows: _Basis.of(data, rules, rows))
    alike, trees = [(basis, list(sets)) for basis, sets in groups], list[Tree]()
    for number, (basis, sets) in enumerate(alike):
        growth = _Growth(data, rules, basis, columns.copy(), sets, edits)
        trees += yield from as_part(growth.run(), "growing", number, len(alike))
    return trees


class _Basis(NamedTuple):
    """What a tree's rows as a whole decide for each of its nodes."""

    row_weight: float  # what counts as one row
    needs_surrogates: bool
    in_mean_gain: tuple[bool, ...]  # for each feature

    @staticmethod
    def of(data: Dataset, rules: Rules, rows: Ints) -> _Basis:
        gaps = (np.isnan(data.cells[feature, rows]).any() for feature in data.has_gaps.nonzero()[0])
        return _Basis(
            1.0 if data.weights is None else min(1.0, float(data.weights[rows].min())),
            rules.uses_surrogates and any(gaps),
            tuple(j48.counts_towards_mean(data.features, len(rows))) if rules.is_j48 else (),
        )


class _Growth:
    def __init__(
        self,
        data: Dataset,
        rules: Rules,
        basis: _Basis,
        columns: Columns,
        row_sets: list[Ints],
        edits: Sequence[Edit],
    ) -> None:
        self.data, self.rules, self.basis, self.row_sets = data, rules, basis, row_sets
        self.frontier = Frontier(data, columns, row_sets)
        self.plan = Plan(edits, data.features, len(row_sets))
        self.n_rows, self.tie_order = len(self.frontier.ids), tie_order(data, rules)
        self.levels: list[Level] = []
        self.kept: Kept | None = None

    def run(self) -> Work[list[Tree]]:
        while self.add_level():
            yield Progress("growing", self.done)
        data, rules = self.data, self.rules
        class_order = favouring(data.classes(rules.class_order), data.n_classes)
        trees = trees_of(self.levels, class_order if data.task == "classification" else None)
        return [
            finished(t, data, rules, rows) for t, rows in zip(trees, self.row_sets, strict=True)
        ]

    @property
    def done(self) -> float:
        depth, max_depth = len(self.levels), self.rules.max_depth
        still_open = min(len(self.frontier.ids) / self.n_rows, 1) * 0.97**depth
        return 0.1 + 0.9 * max(1 - still_open, depth / max_depth if max_depth else 0)

    def add_level(self) -> bool:
        """Decide the nodes at the frontier, and say whether any of them has children."""
        data, rules, frontier, n_nodes = self.data, self.rules, self.frontier, self.frontier.n_nodes
        summary = data.summarise(frontier.flow, n_nodes, rules.measure, frontier.targets)
        stop = stop_before_search(summary, rules, len(self.levels), self.basis.row_weight)
        own_splits = self.plan.overrule(stop)
        self.levels.append(level := Level.of_leaves(summary, stop))
        if level.is_last:
            return False

        level.searched = nodes = frontier.narrow(stop == 0)
        question = Question.best_split(
            data, rules, frontier.flow, frontier.ids, frontier.targets, summary.take(nodes)
        )
        frontier.columns.suit(question)
        splits = self._best_splits(level, question)
        for node, edit in own_splits.items():
            splits = self._with_own_split(level, splits, node, edit)
        if self.basis.needs_surrogates:
            level.forks, branch = with_surrogates(
                data, frontier.columns, question, splits, self.basis.row_weight
            )
        else:
            level.forks, branch = Forks.plain(splits), None
        if level.is_last:
            return False

        first_child = frontier.descend(level.forks, nodes, branch)
        self.plan.descend(splits, places_of(nodes, n_nodes), first_child)
        return True

    def _best_splits(self, level: Level, question: Question) -> Splits:
        kin = None
        if self.kept and question.ticks is None:
            kin = Kin(self.kept, *self.frontier.relatives(level.searched, level.summary.weight))
        tallies = Tallies(question, kin)
        candidates = Candidates(self.data, self.frontier.columns, tallies)
        self.kept = tallies.kept
        choice = choose(candidates, self.tie_order, self.basis.in_mean_gain)
        level.stop[level.searched], level.score[level.searched] = choice.stop, choice.score
        splits, _ = candidates.splits(choice.feature, np.arange(question.n_nodes))
        return splits

    def _with_own_split(self, level: Level, splits: Splits, node: int, edit: Edit) -> Splits:
        here, flow = level.searched == node, self.frontier.flow
        test, score = user_split(self.data, self.rules, flow.where(here[flow.nodes]), edit)
        level.score[node], level.by_user[node] = score, test.feature[0] >= 0
        level.stop[node] = Stop.NONE if level.by_user[node] else Stop.NO_SPLIT
        return Splits.join([splits, test]).take(np.where(here, len(here), range(len(here))))

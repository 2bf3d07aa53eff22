"""The one growth engine. It splits all the open nodes of a level in one set of array calls.

Each level takes the same steps: sum up the rows at each node, close the nodes that must stop, find
every column's best split at the others, choose one, and send the rows on to the children.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.dataset import Dataset
from dtree_core.grow.choice import choose, favouring, stop_before_search, tie_order
from dtree_core.grow.columns import Columns
from dtree_core.grow.edits import Edit, Plan, user_split
from dtree_core.grow.finishing import finished
from dtree_core.grow.frontier import Frontier, places_of
from dtree_core.grow.question import Question
from dtree_core.grow.search import Candidates
from dtree_core.grow.surrogates import with_surrogates
from dtree_core.grow.tallies import Kept, Kin, Tallies
from dtree_core.progress import Progress, Work
from dtree_core.rules import Rules
from dtree_core.splits import Forks, Splits
from dtree_core.tree import Stop, Summary, Tree

_NO_FORKS = Forks.plain(Splits.none(0))


@dataclass(eq=False)
class _Level:
    summary: Summary
    stop: Ints
    score: Floats
    by_user: Mask
    searched: Ints  # the nodes that were searched
    forks: Forks  # one for each of those


def grow(
    data: Dataset, rules: Rules, columns: Columns, rows: Ints, edits: Sequence[Edit] = ()
) -> Work[Tree]:
    """Grow a tree on some rows of the dataset. `columns` comes from `prepare`, and is kept."""
    growth = _Growth(data, rules, Frontier(data, columns, rows), Plan(edits, data.features))
    while growth.add_level():
        yield Progress("growing", growth.done)
    return finished(growth.tree(), data, rules, rows)


class _Growth:
    def __init__(self, data: Dataset, rules: Rules, frontier: Frontier, plan: Plan) -> None:
        self.data, self.rules, self.frontier, self.plan = data, rules, frontier, plan
        rows, self.levels = frontier.flow.rows, list[_Level]()
        self.n_rows, self.row_weight = len(rows), min(1.0, float(frontier.flow.amounts.min()))
        self.tie_order = tie_order(data, rules)
        self.kept: Kept | None = None
        self.needs_surrogates = rules.uses_surrogates and any(
            np.isnan(data.cells[feature, rows]).any() for feature in np.flatnonzero(data.has_gaps)
        )

    @property
    def done(self) -> float:
        depth, max_depth = len(self.levels), self.rules.max_depth
        still_open = min(len(self.frontier.ids) / self.n_rows, 1) * 0.97**depth
        return 0.1 + 0.9 * max(1 - still_open, depth / max_depth if max_depth else 0)

    def add_level(self) -> bool:
        """Decide the nodes at the frontier, and say whether any of them has children."""
        data, rules, frontier, n_nodes = self.data, self.rules, self.frontier, self.frontier.n_nodes
        summary = data.summarise(frontier.flow, n_nodes, rules.measure, frontier.targets)
        stop = stop_before_search(summary, rules, len(self.levels), self.row_weight)
        own_splits = self.plan.overrule(stop)
        no_score, nobody = np.full(n_nodes, np.nan), np.zeros(n_nodes, dtype=bool)
        level = _Level(summary, stop, no_score, nobody, np.empty(0, np.intp), _NO_FORKS)
        self.levels.append(level)
        if np.count_nonzero(stop) == n_nodes:
            return False

        level.searched = nodes = frontier.narrow(stop == 0)
        question = Question.best_split(
            data, rules, frontier.flow, frontier.ids, frontier.targets, summary.take(nodes)
        )
        frontier.columns.suit(question)
        splits = self._best_splits(level, question)
        for node, edit in own_splits.items():
            splits = self._with_own_split(level, splits, node, edit)
        branch = None
        if self.needs_surrogates:
            level.forks, branch = with_surrogates(
                data, frontier.columns, question, splits, self.row_weight
            )
        else:
            level.forks = Forks.plain(splits)
        if np.count_nonzero(stop) == n_nodes:
            return False

        first_child = frontier.descend(level.forks, nodes, branch)
        self.plan.descend(splits, places_of(nodes, n_nodes), first_child)
        return True

    def _best_splits(self, level: _Level, question: Question) -> Splits:
        kin = None
        if self.kept and question.ticks is None:
            kin = Kin(
                self.kept, *self.frontier.smaller_siblings(level.searched, level.summary.weight)
            )
        tallies = Tallies(question, kin)
        candidates = Candidates(self.data, self.frontier.columns, tallies)
        self.kept = tallies.kept
        choice = choose(candidates, self.tie_order, self.n_rows)
        level.stop[level.searched], level.score[level.searched] = choice.stop, choice.score
        splits, _ = candidates.splits(choice.feature, np.arange(question.n_nodes))
        return splits

    def _with_own_split(self, level: _Level, splits: Splits, node: int, edit: Edit) -> Splits:
        here, flow = level.searched == node, self.frontier.flow
        test, score = user_split(self.data, self.rules, flow.where(here[flow.nodes]), edit)
        level.score[node], level.by_user[node] = score, test.feature[0] >= 0
        level.stop[node] = Stop.NONE if level.by_user[node] else Stop.NO_SPLIT
        return Splits.join([splits, test]).take(np.where(here, len(here), range(len(here))))

    def tree(self) -> Tree:
        levels, data = self.levels, self.data
        starts = np.cumsum([0] + [len(level.stop) for level in levels])
        searched = np.concatenate([level.searched + starts[i] for i, level in enumerate(levels)])
        class_order = favouring(data.classes(self.rules.class_order), data.n_classes)
        return Tree(
            forks=Forks.join([level.forks for level in levels]).take(
                places_of(searched, starts[-1])
            ),
            summary=Summary.join([level.summary for level in levels]),
            score=np.concatenate([level.score for level in levels]),
            stop=np.concatenate([level.stop for level in levels]),
            by_user=np.concatenate([level.by_user for level in levels]),
            origin=np.arange(starts[-1]),
            raised=np.zeros(starts[-1], dtype=bool),
            class_order=class_order if data.task == "classification" else None,
        )

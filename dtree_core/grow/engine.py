"""The one growth engine. It splits all the open nodes of a level in one set of array calls."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.arrays import TOLERANCE, Floats, Ints, Mask, pick, ranges
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.choice import choose, stop_before_search
from dtree_core.grow.columns import Columns
from dtree_core.grow.edits import Edit, Plan, user_split
from dtree_core.grow.question import Question, by_id
from dtree_core.grow.search import Candidates
from dtree_core.grow.surrogates import with_surrogates
from dtree_core.progress import Progress, Work
from dtree_core.routing import step
from dtree_core.rules import Rules
from dtree_core.splits import NO_BRANCH, Forks, Splits
from dtree_core.tree import Stop, Summary, Tree


@dataclass(frozen=True, eq=False)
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
    """Grow a tree on these rows of the dataset. `columns` comes from `prepare`, and is kept."""
    growth = _Growth(data, rules, columns.copy(), rows, Plan(edits, data.features))
    del columns  # so that a caller who has no more use for them frees them
    while growth.split_level():
        yield Progress("growing", growth.done)
    tree = growth.tree()
    if rules.is_j48:
        tree = j48.collapse(_at_data_values(tree, data, rows))
    if rules.max_leaves is not None:
        tree = _best_first(tree, rules.max_leaves)
    return replace(tree, origin=np.arange(tree.n_nodes))


class _Growth:
    def __init__(self, data: Dataset, rules: Rules, columns: Columns, rows: Ints, plan: Plan):
        self.data, self.rules, self.columns, self.plan = data, rules, columns, plan
        self.n_rows, self.flow, self.ids = len(rows), data.flow(rows), rows
        self.row_weight = min(1.0, float(self.flow.amounts.min()))
        self.needs_surrogates = rules.uses_surrogates and any(
            np.isnan(column[rows]).any() for column in data.cells[data.has_gaps]
        )
        self.levels: list[_Level] = []
        # Of each node of the coming level: its branch, and where its parent lies in sorted columns.
        self.branch: Ints = np.zeros(1, np.intp)
        self.parent_place = self.branch
        self.n_ids = data.n_rows

    @property
    def done(self) -> float:
        depth, max_depth = len(self.levels), self.rules.max_depth
        finished = 1 - min(len(self.flow.rows) / self.n_rows, 1) * 0.97**depth
        return 0.1 + 0.9 * max(finished, depth / max_depth if max_depth else 0)

    def split_level(self) -> bool:
        """Decide the nodes of one level, and say whether they have children."""
        data, rules, n_nodes = self.data, self.rules, len(self.branch)
        summary = data.summarise(self.flow, n_nodes, rules.measure)
        stop = stop_before_search(summary, rules, len(self.levels), self.row_weight)
        edits = {node: edit for node, edit in self.plan.edits().items() if summary.weight[node]}
        for node, edit in edits.items():
            if edit["action"] != "grow":
                stop[node] = Stop.NONE if edit["action"] == "split" else stop[node] or Stop.USER
        score, by_user = np.full(n_nodes, np.nan), np.zeros(n_nodes, dtype=bool)

        # A partition by branch lays the nodes out with all first children before all second ones.
        searched = np.flatnonzero(stop == Stop.NONE)
        searched = searched[np.lexsort((self.parent_place[searched], self.branch[searched]))]
        if not len(searched):
            nothing = Forks.plain(Splits.none(0))
            self.levels.append(_Level(summary, stop, score, by_user, searched, nothing))
            return False
        question = self._gather(searched, summary)
        candidates = Candidates(data, self.columns, question)
        choice = choose(candidates, self.n_rows)
        splits, _ = candidates.splits(choice.feature, np.arange(len(searched)))
        stop[searched], score[searched] = choice.stop, choice.score
        del candidates  # it holds a score for every cut

        for node in (node for node, edit in edits.items() if edit["action"] == "split"):
            here = searched == node
            flow = question.flow.where(here[question.flow.nodes])
            test, score[node] = user_split(data, rules, flow, edits[node])
            splits = Splits.join([splits, test]).take(np.where(here, len(here), range(len(here))))
            by_user[node] = test.feature[0] >= 0
            stop[node] = Stop.NONE if by_user[node] else Stop.NO_SPLIT

        forks = Forks.plain(splits)
        if self.needs_surrogates:
            forks = with_surrogates(data, self.columns, question, splits, self.row_weight)
        self.levels.append(_Level(summary, stop, score, by_user, searched, forks))
        return self._descend(forks, searched, n_nodes)

    def _gather(self, searched: Ints, summary: Summary) -> Question:
        """Keep only the entries at the nodes to be searched, and bring the columns into line."""
        place = np.full(len(self.branch), -1)
        place[searched] = np.arange(len(searched))
        self.flow = self.flow._replace(nodes=pick(place, self.flow.nodes))
        if len(searched) < len(place):
            self._keep(self.flow.nodes >= 0)
        flow = self.flow
        if self.columns.sorted and (self.levels or self.n_rows < self.n_ids):
            n_branches = int(self.branch[searched[-1]]) + 1
            branch_by_id = np.full(self.n_ids, n_branches, np.min_scalar_type(n_branches))
            branch_by_id[self.ids] = pick(
                self.branch[searched].astype(branch_by_id.dtype), flow.nodes
            )
            self.columns.regroup(branch_by_id, n_branches)
        question = Question.best_split(
            self.data, self.rules, flow, self.ids, summary.take(searched)
        )
        self.columns.suit(question)
        return question

    def _keep(self, kept: Mask) -> None:
        at, ids_are_rows = kept.nonzero()[0], self.ids is self.flow.rows
        self.flow = self.flow.take(at)
        self.ids = self.flow.rows if ids_are_rows else pick(self.ids, at)

    def _descend(self, forks: Forks, searched: Ints, n_nodes: int) -> bool:
        n_children = np.zeros(n_nodes, np.intp)
        n_children[searched] = forks.splits.n_branches
        if not n_children.any():
            return False
        if not forks.splits.n_branches.all():
            self._keep(pick(forks.splits.feature >= 0, self.flow.nodes))
        flow, ids = self.flow, self.ids
        first_child = (np.cumsum(n_children) - n_children)[searched]
        self.flow, sources, _ = step(forks, first_child, self.data.cells, flow)
        if sources is not None:  # rows with a gap went down several branches, and need new ids
            n_copies = np.bincount(sources, minlength=len(ids))
            first_id = np.cumsum(n_copies) - n_copies
            self.columns.multiply(
                by_id(ids, first_id, self.n_ids), by_id(ids, n_copies, self.n_ids)
            )
            ids, self.n_ids = np.arange(len(sources)), len(sources)
        self.ids = ids
        place = np.full(n_nodes, -1)
        place[searched] = np.arange(len(searched))
        self.branch = ranges(np.zeros_like(n_children), n_children)
        self.parent_place = np.repeat(place, n_children)
        self.plan.descend(forks.splits, place, first_child)
        return True

    def tree(self) -> Tree:
        def joined(parts: Sequence[object], name: str) -> np.ndarray:
            return np.concatenate([getattr(part, name) for part in parts])

        levels, data, rules = self.levels, self.data, self.rules
        starts = np.cumsum([0] + [len(level.stop) for level in levels])
        searched = np.concatenate([level.searched + starts[i] for i, level in enumerate(levels)])
        fork_of = np.full(starts[-1], -1)
        fork_of[searched] = np.arange(len(searched))
        summaries = [level.summary for level in levels]
        class_order = list(
            dict.fromkeys([*data.classes(rules.class_order), *range(data.n_classes)])
        )
        tree = Tree(
            Forks.join([level.forks for level in levels]).take(fork_of),
            Summary(*(joined(summaries, name) for name in ("weight", "value", "impurity"))),
            joined(levels, "score"),
            joined(levels, "stop"),
            joined(levels, "by_user"),
            np.arange(starts[-1]),
            np.zeros(starts[-1], dtype=bool),
            np.array(class_order) if class_order else None,
        )
        if rules.uses_surrogates and not self.needs_surrogates:
            return _with_larger_children(tree)
        return tree


def _with_larger_children(tree: Tree) -> Tree:
    inner = np.flatnonzero(~tree.is_leaf)
    majority = np.full(tree.n_nodes, NO_BRANCH)
    majority[inner] = tree.share[tree.first_child[inner]] < 0.5 - TOLERANCE
    return replace(tree, forks=replace(tree.forks, majority=majority))


def _at_data_values(tree: Tree, data: Dataset, rows: Ints) -> Tree:
    splits = tree.forks.splits
    threshold, movable = splits.threshold.copy(), ~np.isnan(splits.threshold) & ~tree.by_user
    for feature in np.flatnonzero(np.bincount(splits.feature[movable])):
        nodes = np.flatnonzero(movable & (splits.feature == feature))
        threshold[nodes] = j48.data_values(threshold[nodes], data.cells[feature, rows])
    return replace(tree, forks=replace(tree.forks, splits=replace(splits, threshold=threshold)))


def _best_first(tree: Tree, max_leaves: int) -> Tree:
    """Keep the splits that a search would make which always takes the largest saving next."""
    cost = tree.weight * tree.summary.impurity
    steps = np.rint((cost - tree.sum_children(cost)) / (TOLERANCE * cost[0] or 1))
    priority = np.where(tree.pinned, -np.inf, -steps).tolist()
    folded, n_leaves, queue = np.ones(tree.n_nodes, dtype=bool), 1, [(priority[0], 0)]
    while queue:
        _, node = heapq.heappop(queue)
        children = tree.children(node)
        if children and (n_leaves + len(children) - 1 <= max_leaves or tree.pinned[node]):
            folded[node], n_leaves = False, n_leaves + len(children) - 1
            for child in children:
                heapq.heappush(queue, (priority[child], child))
    return tree.fold(folded, Stop.MAX_LEAVES)

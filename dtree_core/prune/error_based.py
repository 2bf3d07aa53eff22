"""C4.5's pruning, which needs no validation rows: it takes a gloomy view of the training errors.

From the bottom up, each node is charged its estimated errors in three forms: as it stands, as a
leaf, and replaced by its heaviest child's subtree, which then gets all of the node's rows
(*subtree raising*). A raised subtree is pruned again. All the nodes of a level are judged at once.

A row with no gap that is in the heaviest child's subtree already would only take the same way
again. So such rows are left *at rest*, and a trial sends just the others down.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, pick, places_of, ranges, sum_by
from dtree_core.grow.j48 import EPSILON
from dtree_core.progress import Progress, Work
from dtree_core.prune.method import Evidence, Judging, Verdicts
from dtree_core.routing import Flow, Router
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Tree

ALLOWANCE = 0.1  # the smaller tree wins even if it is charged this much more


def estimated_errors(weight: Floats, errors: Floats, confidence: float) -> Floats:
    """The upper confidence limit of a leaf's errors."""
    confidence = float(np.float32(confidence))  # as Weka holds it
    z, n = NormalDist().inv_cdf(1 - confidence), np.maximum(weight, EPSILON)
    at_least_one = np.maximum(errors, 1)
    f = np.minimum((at_least_one + 0.5) / n, 1)
    rate = (f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)
    extra = np.maximum(n * np.where(f < 1, rate, 1) - at_least_one, 0)
    # With no errors the binomial limit is exact; between none and one, a line joins the two.
    flawless = n * (1 - confidence ** (1 / n))
    extra = np.where(errors < 1, flawless + errors * (extra - flawless), extra)
    return np.where(weight < EPSILON, 0, errors + extra)


def prune(tree: Tree, rules: Rules, evidence: Evidence) -> Work[tuple[Tree, Verdicts]]:
    pruner = _Pruner(tree, rules, evidence)
    # Pruning a raised subtree again is a job within a job; a stack takes the place of recursion.
    jobs = [pruner.judge(np.zeros(1, np.intp), evidence.data.flow(evidence.training))]
    while jobs:
        yield Progress("pruning", pruner.done)
        again = next(jobs[-1], None)
        if again is None:
            jobs.pop()
        elif len(again[0]):
            jobs.append(pruner.judge(*again))
    return pruner.result()


class _Pruner:
    """Works on the grown tree's nodes in place of a copy. A *seat* is where a node first stood."""

    def __init__(self, tree: Tree, rules: Rules, evidence: Evidence) -> None:
        self.tree, self.rules, self.data = tree, rules, evidence.data
        self.seated = np.arange(tree.n_nodes)  # the node that is now in each seat
        self.is_leaf, self.raised = tree.is_leaf.copy(), tree.raised.copy()
        self.counts = tree.summary.value.copy()
        self.is_complete: Mask | None = None  # (rows,) None if all are
        self.at_rest = self.counts  # the counts of the rows that have no gap
        if rules.subtree_raising and self.data.has_gaps.any():
            self.is_complete = np.ones(self.data.n_rows, dtype=bool)
            for feature in self.data.has_gaps.nonzero()[0]:
                self.is_complete &= ~np.isnan(self.data.cells[feature])
            self.at_rest = np.zeros_like(self.counts)
        self.router = Router(tree.forks, tree.first_child, self.data.cells)
        self.trial_router = replace(
            self.router, at_rest=lambda seats: self.at_rest[self.seated[seats]].sum(axis=1)
        )
        self.charge = np.zeros(tree.n_nodes)  # of each node's subtree, once it is judged
        nobody, nothing, none = np.empty(0, np.intp), np.empty(0), np.empty(0, dtype=bool)
        self.verdicts = [Verdicts(nobody, nothing, nothing, nothing, nobody, none, none)]
        self.done = 0.0

    def judge(self, seats: Ints, flow: Flow) -> Iterator[tuple[Ints, Flow]]:
        """Prune the subtrees in these seats. Yields, level by level, those to be pruned again."""
        is_first_pass = len(self.verdicts) == 1
        levels: list[tuple[Ints, Flow, Ints]] = []
        while len(seats):
            nodes = self.seated[seats]
            if not is_first_pass:
                self.counts[nodes], self.raised[nodes] = self._count(flow, nodes), True
            if self.is_complete is not None:
                complete = flow.where(pick(self.is_complete, flow.rows))
                self.at_rest[nodes] = self._count(complete, nodes)
            self.charge[nodes] = self._as_leaves(self.counts[nodes])
            inner = ~self.is_leaf[nodes]
            if not inner.any():
                break
            onward, rests_in = flow, seats[:0]
            if self.rules.subtree_raising:
                flow = flow.where(pick(~self.is_leaf, flow.nodes))
                onward, rests_in = self._next_level(flow)
            levels.append((seats[inner], flow, rests_in))
            seats, flow = self._child_seats(nodes[inner]), onward
        while levels:
            level = levels.pop()
            if is_first_pass:
                self.done = 1 - len(levels) / self.tree.max_depth
            yield self._judge_level(*level)

    def _next_level(self, flow: Flow) -> tuple[Flow, Ints]:
        """The flow one level down, and the seat that each row went to; 0 for a row with a gap."""
        onward, sources, _ = self.router.step(flow)
        rests_in = onward.nodes
        if sources is not None:
            rests_in = np.zeros_like(flow.nodes)
            rests_in[sources] = onward.nodes
        if self.is_complete is not None:
            rests_in = np.where(pick(self.is_complete, flow.rows), rests_in, 0)
        return onward._replace(nodes=pick(self.seated, onward.nodes)), rests_in

    def _judge_level(self, seats: Ints, flow: Flow, rests_in: Ints) -> tuple[Ints, Flow]:
        nodes = self.seated[seats]
        child_seats = self._child_seats(nodes)
        children = self.seated[child_seats]
        sizes = self.tree.n_children[nodes]
        firsts = np.cumsum(sizes) - sizes
        as_leaf, as_subtree = self.charge[nodes], np.add.reduceat(self.charge[children], firsts)
        weight = self.counts[children].sum(axis=1)
        is_heaviest = weight > np.repeat(np.maximum.reduceat(weight, firsts), sizes) - EPSILON
        last = np.maximum.reduceat(np.arange(len(children)) * is_heaviest, firsts)
        heaviest = children[last]

        as_heaviest = np.full(len(nodes), np.inf)
        heir = np.empty(self.tree.n_nodes, np.intp)
        heir[nodes] = heaviest
        if self.rules.subtree_raising:
            # By the seat that a row rests in. An heir that is a leaf needs no trial.
            may_move = np.zeros(self.tree.n_nodes, dtype=bool)
            may_move[child_seats] = ~self.is_leaf[heaviest].repeat(sizes)
            may_move[child_seats[last]], may_move[0] = False, True
            moving = flow.where(pick(may_move, rests_in))
            tried = self._trial(moving._replace(nodes=pick(heir, moving.nodes)))[heaviest]
            as_heaviest = np.where(self.is_leaf[heaviest], as_leaf, tried)
        free, margin = ~self.tree.pinned[nodes], ALLOWANCE + EPSILON
        folded = free & (as_leaf < np.minimum(as_subtree, as_heaviest) + margin)
        raised = free & ~folded & (as_heaviest < as_subtree + margin)
        self.verdicts.append(
            Verdicts(nodes, as_subtree, as_leaf, as_heaviest, heaviest, folded, raised)
        )
        self.is_leaf[nodes[folded]] = True
        self.charge[nodes] = np.where(folded, as_leaf, as_subtree)
        self.seated[seats[raised]] = heaviest[raised]
        if raised.any():
            heir[nodes[~raised]] = -1
            flow = flow._replace(nodes=pick(heir, flow.nodes))
            flow = flow.where(flow.nodes >= 0)
        return seats[raised], flow

    def _trial(self, flow: Flow) -> Floats:
        """What each subtree would be charged with these rows on the move; ∞ if one is stranded."""
        charges, top_of = self.charge.copy(), np.empty(self.tree.n_nodes, np.intp)
        tops, arrivals = flow.nodes, []
        while len(flow.rows):
            at_leaf = pick(self.is_leaf, flow.nodes)
            if len(arrived := at_leaf.nonzero()[0]):
                arrivals.append(flow.take(arrived))
                top_of[arrivals[-1].nodes] = pick(tops, arrived)
                flow, tops = flow.where(going := ~at_leaf), tops[going]
            onward, sources, strays = self.trial_router.step(flow)
            if sources is not None:
                charges[tops[strays]], tops = np.inf, pick(tops, sources)
            flow = Flow(onward.rows, pick(self.seated, onward.nodes), onward.weights)
        if arrivals:
            flow = Flow.join(arrivals)
            leaves = np.bincount(flow.nodes).nonzero()[0]
            rise = self._as_leaves(self._count(flow, leaves) + self.at_rest[leaves])
            charges += sum_by(top_of[leaves], rise - self.charge[leaves], len(charges))
        return charges

    def _child_seats(self, nodes: Ints) -> Ints:
        return ranges(self.tree.first_child[nodes], self.tree.n_children[nodes])

    def _count(self, flow: Flow, nodes: Ints) -> Floats:
        place = places_of(nodes, self.tree.n_nodes)
        return self.data.class_counts(flow._replace(nodes=pick(place, flow.nodes)), len(nodes))

    def _as_leaves(self, counts: Floats) -> Floats:
        weight = counts.sum(axis=1)
        return estimated_errors(weight, weight - counts.max(axis=1), self.rules.confidence)

    def result(self) -> tuple[Tree, Verdicts]:
        levels = [self.seated[:1]]
        while len(levels[-1]):
            levels.append(self.seated[self._child_seats(levels[-1][~self.is_leaf[levels[-1]]])])
        nodes = np.concatenate(levels)
        summary = self.data.summarise_counts(self.counts, self.rules.measure)
        # A leaf that raising has given other rows no longer ends for the reason that it did.
        changed = self.raised & self.tree.is_leaf & (summary.weight != self.tree.weight)
        stop = np.where(changed, np.where(summary.impurity, Stop.PRUNED, Stop.PURE), self.tree.stop)
        updated = replace(self.tree, summary=summary, raised=self.raised, stop=stop)
        pruned = updated.rebuild(nodes, (self.is_leaf & ~self.tree.is_leaf)[nodes], Stop.PRUNED)
        return pruned, Verdicts(*map(np.concatenate, zip(*self.verdicts, strict=True)))


ERROR_BASED = Judging(
    ("confidence", "subtree_raising"), ("classification",), prune=prune, allowance=ALLOWANCE
)

"""The nested subtrees that a rising α passes through, and their errors on other rows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.arrays import TOLERANCE, Array, Floats, Ints, divide, run_starts, sum_by
from dtree_core.dataset import Dataset
from dtree_core.metrics import effective_rows
from dtree_core.prune.method import Pricing
from dtree_core.routing import Flow, walk
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Tree

_ROUNDING = 1e-14  # of the root's cost: an α below this is 0
_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Subtrees:
    """Step 0 is the tree at α = 0, and each later step is a smaller tree."""

    tree: Tree
    cost: Floats  # (nodes,) as a leaf, in the unit of α
    fold_step: Ints  # (nodes,) from which on the node is a leaf or gone; past the last if pinned
    alphas: Floats  # (steps,) where each step begins

    @staticmethod
    def of(tree: Tree, method: Pricing, rules: Rules) -> Subtrees:
        cost = method.costs(tree, rules)
        alpha = method.alphas(tree, cost)
        alpha[alpha < _ROUNDING * cost[0]] = 0
        alpha[tree.pinned] = np.inf
        for level in tree.levels[1:]:  # a node goes with its parent at the latest
            alpha[level] = np.minimum(alpha[level], alpha[tree.parent[level]])
        values = np.unique(np.append(alpha, [0, np.inf]))
        alphas = values[np.append(True, values[1:] > values[:-1] * (1 + TOLERANCE))]
        return Subtrees(tree, cost, np.searchsorted(alphas, alpha, side="right") - 1, alphas[:-1])

    @property
    def node_alphas(self) -> Floats:
        return np.append(self.alphas, np.inf)[self.fold_step]

    def step_at(self, alpha: Floats | float) -> Ints:
        return np.searchsorted(self.alphas, alpha * (1 + TOLERANCE), side="right") - 1

    def subtree(self, step: int) -> Tree:
        return self.tree.fold(self.fold_step <= step, Stop.PRUNED)

    @cached_property
    def _gone_step(self) -> Ints:
        return np.append(len(self.alphas), self.fold_step[self.tree.parent[1:]])

    def sum_leaves(self, amounts: Array | None = None) -> Floats:
        """(steps,) a figure per node, summed over each subtree's leaves."""
        return _sum_spans(self.fold_step, self._gone_step, amounts, len(self.alphas))

    @cached_property
    def n_leaves(self) -> Ints:
        return self.sum_leaves().astype(np.intp)

    def losses(self, data: Dataset, loss: str, rows: Ints | None = None) -> Floats:
        """(2, steps) the weighted sums of the rows' losses, and of their squares."""
        tree, everyone = self.tree, data.flow(rows)
        answer = _smoothed(tree) if loss == "cross-entropy" else tree.answer
        sums, size = np.zeros((2, len(self.alphas))), _CELLS_AT_ONCE // answer.shape[1]
        for start in range(0, len(everyone.rows), size):
            part = everyone.take(np.arange(start, min(start + size, len(everyone.rows))))
            visits, since, until = self._visits(data.cells, part.rows)
            at, given = visits.rows, answer[visits.nodes]
            if visits.weights is not None:
                at, given, since, until = _mixed(visits, given, since, until)
            each, weights = _loss(tree, given, data.y[at], loss), data.flow(at).amounts
            sums[0] += _sum_spans(since, until, weights * each, len(self.alphas))
            sums[1] += _sum_spans(since, until, weights * each**2, len(self.alphas))
        return sums

    def _visits(self, cells: Floats, rows: Ints) -> tuple[Flow, Ints, Ints]:
        """Each node that answers for a row, and the steps from and until which it does."""
        parts: list[tuple[Flow, Ints, Ints]] = []
        for reached, ended in walk(self.tree, cells, Flow.at_root(rows)):
            nodes = reached.nodes
            answering = reached.where(self.fold_step[nodes] < self._gone_step[nodes])
            nodes = answering.nodes
            parts.append((answering, self.fold_step[nodes], self._gone_step[nodes]))
            strays = ended.where(self.fold_step[ended.nodes] > 0)
            parts.append((strays, np.zeros_like(strays.nodes), self.fold_step[strays.nodes]))
        flows, since, until = zip(*parts, strict=True)
        return Flow.join(flows), np.concatenate(since), np.concatenate(until)


def _sum_spans(since: Ints, until: Ints, amounts: Array | None, n_steps: int) -> Floats:
    changes = sum_by(since, amounts, n_steps + 1) - sum_by(until, amounts, n_steps + 1)
    return np.maximum(np.cumsum(changes[:n_steps]), 0)


def _mixed(
    visits: Flow, given: Floats, since: Ints, until: Ints
) -> tuple[Ints, Floats, Ints, Ints]:
    """A row in fractions gets a mixed answer, which changes whenever one of its nodes does."""
    parts = given * visits.amounts[:, None]
    rows, steps = np.tile(visits.rows, 2), np.append(since, until)
    keys = (rows.astype(np.int64) << 32) + steps
    order = np.argsort(keys, kind="stable")
    events = run_starts(keys[order])
    mixed = np.cumsum(np.add.reduceat(np.concatenate([parts, -parts])[order], events), axis=0)
    rows, steps = rows[order[events]], steps[order[events]]
    spans = np.flatnonzero(rows[:-1] == rows[1:])
    return rows[spans], mixed[spans], steps[spans], steps[spans + 1]


def _smoothed(tree: Tree) -> Floats:
    """Laplace's rule: one more row of each class, so that no probability is 0."""
    counts = tree.summary.value[tree.speaker] + 1
    return divide(counts, counts.sum(axis=1, keepdims=True))


def _loss(tree: Tree, answers: Floats, y: Floats, loss: str) -> Floats:
    if loss != "cross-entropy":
        return tree.loss(tree.decide(answers), y)
    likelihood = answers[np.arange(len(y)), y.astype(np.intp)]
    return np.where(y < 0, 0, -np.log2(likelihood))  # no subtree can foresee a new class


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """The mean loss of each subtree on rows that did not grow it."""

    error: Floats  # (steps,)
    standard_error: Floats

    @staticmethod
    def of(losses: Floats, weights: Floats) -> ErrorCurve:
        mean, mean_square = losses / weights.sum()
        n_rows = effective_rows(weights)
        return ErrorCurve(mean, np.sqrt(np.maximum(mean_square - mean**2, 0) / n_rows))

    @property
    def lowest(self) -> int:
        """The step of the smallest tree with the least error."""
        return self._last_within(self.error.min())

    @property
    def within_one_se(self) -> int:
        return self._last_within(self.error[self.lowest] + self.standard_error[self.lowest])

    def _last_within(self, limit: float) -> int:
        slack = TOLERANCE * limit + _ROUNDING * self.error.max()
        return int(np.flatnonzero(self.error <= limit + slack)[-1])

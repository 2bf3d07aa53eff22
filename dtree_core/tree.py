"""The tree, as flat arrays with one place per node.

Nodes are numbered level by level, and the children of a node follow one another. So the number of
children of each node is all that it takes to describe the shape, however deep the tree is.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from dtree_core.arrays import TOLERANCE, Array, Floats, Ints, Mask, divide, sum_by
from dtree_core.splits import Forks


class Stop(IntEnum):
    """Why a node is a leaf."""

    NONE = 0  # it is not
    PURE = 1  # one class, or one value of the target
    EMPTY = 2  # no training row takes this branch
    SLIVER = 3  # only fractions of a row are left to separate
    NO_SPLIT = 4  # no column tells its rows apart
    NO_GAIN = 5
    MIN_GAIN = 6
    MAX_DEPTH = 7
    MIN_SAMPLES_SPLIT = 8
    MIN_SAMPLES_LEAF = 9
    MAX_LEAVES = 10
    COLLAPSED = 11  # J48: its subtree made no fewer training errors
    PRUNED = 12
    SAME_CLASS = 13
    USER = 14


@dataclass(frozen=True, eq=False)
class Summary:
    """What the training rows at each node amount to."""

    weight: Floats  # (nodes,)
    value: Floats  # (nodes, classes) class weights, or (nodes, 1) the mean of the target
    impurity: Floats  # (nodes,) entropy in bits, Gini index, or mean squared error

    @staticmethod
    def join(parts: Sequence[Summary]) -> Summary:
        return Summary(
            np.concatenate([part.weight for part in parts]),
            np.concatenate([part.value for part in parts]),
            np.concatenate([part.impurity for part in parts]),
        )

    def take(self, nodes: Ints) -> Summary:
        return Summary(self.weight[nodes], self.value[nodes], self.impurity[nodes])


@dataclass(frozen=True, eq=False)
class Tree:
    forks: Forks
    summary: Summary
    score: Floats  # gain, gain ratio or fall in impurity of the node's split; NaN at a leaf
    stop: Ints  # a Stop
    by_user: Mask  # whether the user chose the node's split
    origin: Ints  # the node of the grown tree that this one comes from
    raised: Mask  # whether subtree raising has changed the node's rows since it was grown
    class_order: Ints | None  # the classes, the winner of ties first; None for regression

    # The shape

    @property
    def n_nodes(self) -> int:
        return len(self.stop)

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def n_children(self) -> Ints:
        return self.forks.splits.n_branches

    @cached_property
    def is_leaf(self) -> Mask:
        return self.forks.splits.feature < 0

    @cached_property
    def first_child(self) -> Ints:
        return np.cumsum(self.n_children) - self.n_children + 1

    @cached_property
    def first_step(self) -> Ints:
        """The first child, or for a leaf the node itself."""
        return np.where(self.is_leaf, np.arange(self.n_nodes), self.first_child)

    @cached_property
    def parent(self) -> Ints:
        """The root's is −1."""
        return np.append(-1, np.repeat(np.arange(self.n_nodes), self.n_children))

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        levels = [slice(0, 1)]
        while (start := levels[-1].stop) < self.n_nodes:
            levels.append(slice(start, int(self.first_child[start])))
        return levels

    @cached_property
    def depth(self) -> Ints:
        sizes = [level.stop - level.start for level in self.levels]
        return np.repeat(np.arange(len(sizes)), sizes)

    @property
    def max_depth(self) -> int:
        return len(self.levels) - 1

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [node]
        while path[-1]:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def branch(self, node: int) -> int:
        """Which child of its parent a node is."""
        return int(node - self.first_child[self.parent[node]])

    def sum_children(self, amounts: Array, level: slice = slice(None)) -> Floats:
        """For each node of one level, or of the whole tree, the total over its children."""
        start, stop, _ = level.indices(self.n_nodes)
        below = slice(self.first_child[start], self.children(stop - 1).stop)
        return sum_by(self.parent[below] - start, amounts[below], stop - start)

    def sum_leaves(self, amounts: Array) -> Floats:
        """For each node, the total over the leaves of its subtree."""
        totals = np.where(self.is_leaf, amounts, 0.0)
        for level in reversed(self.levels):
            totals[level] += self.sum_children(totals, level)
        return totals

    # What the nodes predict

    @property
    def weight(self) -> Floats:
        return self.summary.weight

    @cached_property
    def share(self) -> Floats:
        """Each node's part of its parent's weight."""
        return np.append(1.0, divide(self.weight[1:], self.weight[self.parent[1:]]))

    @cached_property
    def speaker(self) -> Ints:
        """The node whose rows answer for each node: itself, or for an empty one its parent."""
        speaker = np.arange(self.n_nodes)
        while len(empty := np.flatnonzero(self.weight[speaker] == 0)):
            speaker[empty] = self.parent[speaker[empty]]
        return speaker

    @cached_property
    def answer(self) -> Floats:
        """(nodes, classes) probabilities, or (nodes, 1) means."""
        value = self.summary.value[self.speaker]
        return value if self.class_order is None else value / self.weight[self.speaker, None]

    @cached_property
    def prediction(self) -> Array:
        """Each node's class or mean."""
        return self.decide(self.answer)

    def decide(self, answers: Floats) -> Array:
        """The likeliest class of each row of probabilities, or each mean."""
        if self.class_order is None:
            return answers[:, 0]
        likeliest = answers >= answers.max(axis=1, keepdims=True) - TOLERANCE
        chosen: Ints = self.class_order[likeliest[:, self.class_order].argmax(axis=1)]
        return chosen

    def loss(self, predicted: Array, y: Floats) -> Floats:
        """1 for each wrong class, or each squared error."""
        return (predicted - y) ** 2 if self.class_order is None else (predicted != y) * 1.0

    @cached_property
    def errors(self) -> Floats:
        """Each node's misclassified weight as a leaf, or its sum of squared errors."""
        if self.class_order is None:
            return self.weight * self.summary.impurity
        errors: Floats = self.weight - self.summary.value.max(axis=1)
        return errors

    # Smaller trees

    @cached_property
    def pinned(self) -> Mask:
        """The user's own splits and the nodes above them, which nothing may fold."""
        pinned = np.zeros(self.n_nodes, dtype=bool)
        for node in np.flatnonzero(self.by_user).tolist():
            pinned[self.path(node)] = True
        return pinned

    def remaining(self, folded: Mask) -> Mask:
        """The nodes that are left when the `folded` ones become leaves."""
        kept = np.ones(self.n_nodes, dtype=bool)
        for level in self.levels[1:]:
            parents = self.parent[level]
            kept[level] = kept[parents] & ~folded[parents]
        return kept

    def fold(self, folded: Mask, why: Stop) -> Tree:
        """A new tree in which these nodes are leaves."""
        folded = folded & ~self.is_leaf & ~self.pinned
        if not folded.any():
            return self
        nodes = np.flatnonzero(self.remaining(folded))
        return self.rebuild(nodes, folded[nodes], why)

    def rebuild(self, nodes: Ints, folded: Mask, why: Stop) -> Tree:
        """The tree of these nodes, given level by level, of which the `folded` become leaves."""
        return replace(
            self,
            forks=self.forks.take(np.where(folded, -1, nodes)),
            summary=self.summary.take(nodes),
            score=np.where(folded, np.nan, self.score[nodes]),
            stop=np.where(folded, why, self.stop[nodes]),
            by_user=self.by_user[nodes],
            origin=self.origin[nodes],
            raised=self.raised[nodes],
        )

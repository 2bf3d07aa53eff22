"""Send rows down a tree, a level at a time. `cells` is always (features, rows).

Where a node's test meets a gap, a CART tree asks its surrogates, and any other tree sends a
fraction of the row down every branch. A value that has no branch ends the row's way at that node.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, divide, keeping, pick, ranges, sum_by
from dtree_core.splits import NO_BRANCH, Forks
from dtree_core.tree import Tree

_BLOCK_CELLS = 160_000  # a block of rows this small stays in the processor's cache
_FEWEST_BLOCK_ROWS = 4096
_LEVELS_AT_ONCE = 4  # setting the finished rows aside costs as much as going down a level


class Flow(NamedTuple):
    """Rows, or fractions of rows, each at a node."""

    rows: Ints
    nodes: Ints
    weights: Floats | None = None  # None while every weight is 1

    @staticmethod
    def at_root(rows: Ints, weights: Floats | None = None) -> Flow:
        return Flow(rows, np.zeros(len(rows), np.intp), weights)

    @staticmethod
    def join(parts: Sequence[Flow]) -> Flow:
        whole = all(part.weights is None for part in parts)
        return Flow(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.nodes for part in parts]),
            None if whole else np.concatenate([part.amounts for part in parts]),
        )

    @property
    def amounts(self) -> Floats:
        return np.ones(len(self.rows)) if self.weights is None else self.weights

    def select(self, chosen: Callable[[Array], Array]) -> Flow:
        weights = None if self.weights is None else chosen(self.weights)
        return Flow(chosen(self.rows), chosen(self.nodes), weights)

    def take(self, at: Ints) -> Flow:
        return self.select(lambda array: pick(array, at))

    def where(self, kept: Mask) -> Flow:
        return self if np.count_nonzero(kept) == len(kept) else self.select(keeping(kept))


class Step(NamedTuple):
    """Where a flow goes next."""

    flow: Flow  # the rows at the children
    sources: Ints | None  # for each, its place in the flow before; None if nothing has moved
    strays: Ints  # places in the flow before, of rows with a value that has no branch


_NODE = np.dtype([("threshold", np.float64), ("column", np.intp), ("first_child", np.intp)])


@dataclass(eq=False)
class Router:
    """Moves rows from inner nodes to their children.

    `share` is the part of a row with a gap that each child gets. Left out, it is the child's part
    of the rows that have no gap: those in the flow, and any that `at_rest` says are there already.
    """

    forks: Forks
    first_child: Ints
    cells: Floats
    share: Floats | None = None
    at_rest: Callable[[Ints], Floats] | None = None

    def __post_init__(self) -> None:
        forks, first_child, cells = self.forks, self.first_child, self.cells
        self._nodes = np.empty(len(first_child), _NODE)  # one look-up then fetches all three
        self._nodes["threshold"], self._nodes["first_child"] = forks.splits.threshold, first_child
        self._nodes["column"] = forks.splits.feature * cells.shape[1]

    @staticmethod
    def of(tree: Tree, cells: Floats) -> Router:
        return Router(tree.forks, tree.first_child, cells, tree.share)

    def step(self, flow: Flow, branch: Ints | None = None) -> Step:
        """`branch` is what the nodes' own tests say, if that is at hand. It is used up."""
        rows, nodes, weights = flow
        here, cells = pick(self._nodes, nodes), self.cells.ravel()
        if branch is None:
            values = pick(cells, here["column"] + rows)
            branch, lost = self.forks.splits.place(nodes, values, here["threshold"])
        else:
            lost = (branch == NO_BRANCH).nonzero()[0]
        if len(lost):
            branch[lost] = found = self.forks.second_choice(self.cells, rows[lost], nodes[lost])
            lost = lost[found == NO_BRANCH]
        onward = Flow(rows, here["first_child"] + branch, weights)
        if not len(lost):
            return Step(onward, None, lost)

        is_gap, is_placed = np.isnan(cells[here["column"][lost] + rows[lost]]), branch != NO_BRANCH
        sources, placed = is_placed.nonzero()[0], onward.where(is_placed)
        gaps = lost[is_gap]
        parts, fractions = self._divide(flow.take(gaps), placed)
        return Step(Flow.join([placed, fractions]), np.append(sources, gaps[parts]), lost[~is_gap])

    def _divide(self, gaps: Flow, placed: Flow) -> tuple[Ints, Flow]:
        """The fractions of rows with a gap, and for each which of those rows it comes from."""
        splits, share = self.forks.splits, self.share
        sizes = pick(splits.n_branches, gaps.nodes)
        parts = np.arange(len(sizes)).repeat(sizes)
        children = ranges(pick(self.first_child, gaps.nodes), sizes)
        if share is None:
            share = self._shares(np.bincount(gaps.nodes).nonzero()[0], placed)
        weights = pick(gaps.amounts, parts) * pick(share, children)
        kept = (weights > 0).nonzero()[0]
        parts = pick(parts, kept)
        return parts, Flow(pick(gaps.rows, parts), pick(children, kept), pick(weights, kept))

    def _shares(self, parents: Ints, placed: Flow) -> Floats:
        """Each child's part of the weight that reaches its family; equal parts if none does."""
        sizes, firsts = self.forks.splits.n_branches[parents], self.first_child[parents]
        children, family = ranges(firsts, sizes), np.arange(len(sizes)).repeat(sizes)
        share = sum_by(placed.nodes, placed.weights, (firsts + sizes).max(initial=0))
        weight = share[children] + (self.at_rest(children) if self.at_rest else 0)
        total = sum_by(family, weight, len(sizes))[family]
        share[children] = np.where(total > 0, divide(weight, total), 1 / sizes[family])
        return share


def walk(tree: Tree, cells: Floats, flow: Flow) -> Iterator[tuple[Flow, Flow]]:
    """For each level: the rows that reach it, and those of them whose way ends there."""
    router = Router.of(tree, cells)
    while len(flow.rows):
        at_leaf = pick(tree.is_leaf, flow.nodes)
        inner = flow.where(~at_leaf)
        onward, _, strays = router.step(inner)
        ended = flow.take(at_leaf.nonzero()[0])
        yield flow, Flow.join([ended, inner.take(strays)]) if len(strays) else ended
        flow = onward


def ends(tree: Tree, cells: Floats, flow: Flow | None = None) -> Flow:
    """Where each row, or each fraction of it, ends. By default all rows start at the root."""
    flow = flow or Flow.at_root(np.arange(cells.shape[1]))
    parts = [ended for _, ended in walk(tree, cells, flow)]
    return Flow.join(parts) if parts else flow


def rows_at(tree: Tree, cells: Floats, flow: Flow, node: int) -> Flow:
    """The part of a flow from the root that reaches one node, in order of row."""
    router = Router.of(tree, cells)
    for below in tree.path(node)[1:]:
        flow = router.step(flow).flow
        flow = flow.where(flow.nodes == below)
    return flow.take(flow.rows.argsort(kind="stable"))


def answers(tree: Tree, columns: Sequence[Floats] | Floats) -> Floats:
    """(rows, classes) probabilities, or (rows, 1) means."""
    return _per_row(tree, columns, tree.answer, lambda mixed: mixed)


def predict(tree: Tree, columns: Sequence[Floats] | Floats) -> Array:
    """Each row's class, as an index into the target's levels, or its mean."""
    return _per_row(tree, columns, tree.prediction, tree.decide)


def _per_row(
    tree: Tree,
    columns: Sequence[Floats] | Floats,
    of_node: Array,
    of_mix: Callable[[Floats], Array],
) -> Array:
    size, parts = max(_BLOCK_CELLS // len(columns), _FEWEST_BLOCK_ROWS), [of_node[:0]]
    for start in range(0, len(columns[0]), size):
        cells = np.stack([column[start : start + size] for column in columns])
        if not len(tree.forks.splits.listed) and np.isfinite(cells).all():
            parts.append(pick(of_node, _leaves(tree, cells)))
            continue
        ended = ends(tree, cells)
        if ended.weights is None:
            parts.append(np.empty_like(of_node, shape=(cells.shape[1], *of_node.shape[1:])))
            parts[-1][ended.rows] = pick(of_node, ended.nodes)
        else:
            shares = (part[ended.nodes] * ended.weights for part in tree.answer.T)
            parts.append(
                of_mix(np.stack([sum_by(ended.rows, s, cells.shape[1]) for s in shares], 1))
            )
    return np.concatenate(parts)


def _leaves(tree: Tree, cells: Floats) -> Ints:
    """With only thresholds and no gaps, each row simply ends in a leaf.

    No value is above a leaf's threshold of NaN, so a row that has arrived stays where it is, and
    the finished rows need only be set aside now and then.
    """
    splits, (_, n_rows) = tree.forks.splits, cells.shape
    rows, leaves = np.arange(n_rows), np.zeros(n_rows, np.intp)
    nodes: Ints = leaves.copy()
    for depth in range(1, tree.max_depth + 1):
        values = pick(cells.ravel(), pick(splits.feature, nodes) * n_rows + rows)
        nodes = pick(tree.first_step, nodes) + (values > pick(splits.threshold, nodes))
        if depth % _LEVELS_AT_ONCE == 0:
            leaves[rows], on_the_way = nodes, (~pick(tree.is_leaf, nodes)).nonzero()[0]
            rows, nodes = pick(rows, on_the_way), pick(nodes, on_the_way)
            if not len(rows):
                break
    leaves[rows] = nodes
    return leaves

"""The edge of a growing tree: which entries are at which of the newest nodes."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, keeping, pick, ranges, run_starts
from dtree_core.dataset import Dataset
from dtree_core.grow.columns import Columns
from dtree_core.grow.dealing import by_branch
from dtree_core.grow.question import by_id
from dtree_core.grow.sorted_columns import check_size
from dtree_core.routing import Flow, Router
from dtree_core.splits import Forks


class Frontier:
    """Keeps the sorted columns in step with the entries, which they know by their ids."""

    def __init__(self, data: Dataset, columns: Columns, rows: Ints) -> None:
        self.columns, self.flow = columns.copy(), data.flow(rows)
        self.ids = rows  # an entry's id is its row, until rows are divided into fractions
        self._cells, self._n_ids = data.cells, data.n_rows
        self._branch: Ints = np.zeros(1, np.intp)  # (nodes,) which child of its parent each is
        self._parent: Ints = self._branch  # (nodes,) where the parent lies in the sorted columns
        self._n_branches: Ints = self._branch  # of each of those parents
        self._is_in_step = len(rows) == data.n_rows
        self.targets = pick(data.targets, rows)

    @property
    def n_nodes(self) -> int:
        return len(self._branch)

    def narrow(self, is_open: Mask) -> Ints:
        """Keep only the open nodes, and number them as they lie in the sorted columns.

        A partition by branch puts all first children before all second ones. Returns the nodes'
        old numbers in that order.
        """
        nodes = is_open.nonzero()[0]
        if self.columns.sorted:
            nodes = nodes[np.lexsort((self._parent[nodes], self._branch[nodes]))]
        elif len(nodes) == self.n_nodes:
            return nodes
        self.flow = self.flow._replace(nodes=pick(places_of(nodes, self.n_nodes), self.flow.nodes))
        if len(nodes) < self.n_nodes:
            self._keep(self.flow.nodes >= 0)
        if self.columns.sorted and not self._is_in_step:
            n_branches = int(self._branch[nodes[-1]]) + 1
            if n_branches == 2:
                branches = self.flow.nodes >= self._branch[nodes].searchsorted(1)
            else:
                branches = pick(self._branch[nodes], self.flow.nodes)
            self.columns.regroup(by_branch(self.ids, branches, self._n_ids, n_branches))
        return nodes

    def smaller_siblings(self, nodes: Ints, weight: Floats) -> tuple[Ints, Ints]:
        """For the nodes that `narrow` kept: their parents, and which of them is the sibling.

        That is −1 unless the node is the larger of two children, both kept.
        """
        parents, branch = self._parent[nodes], self._branch[nodes]
        twin = np.where(self._n_branches[parents] == 2, nodes + 1 - 2 * branch, nodes)
        is_larger = weight[nodes] + branch > weight[twin]
        return parents, np.where(
            is_larger & (twin != nodes), places_of(nodes, self.n_nodes)[twin], -1
        )

    def descend(self, forks: Forks, nodes: Ints, branch: Ints | None) -> Ints:
        """Move on to the children of the nodes that `narrow` kept; returns their first children."""
        n_children = np.zeros(self.n_nodes, np.intp)
        n_children[nodes] = forks.splits.n_branches
        first_child: Ints = (n_children.cumsum() - n_children)[nodes]
        if not forks.splits.n_branches.all():
            moves_on = pick(forks.splits.feature >= 0, self.flow.nodes)
            self._keep(moves_on)
            branch = None if branch is None else branch[moves_on]
        self.flow, sources, _ = Router(forks, first_child, self._cells).step(self.flow, branch)
        if sources is not None:
            self._renumber(sources)
        self._n_branches = forks.splits.n_branches
        self._parent = places_of(nodes, self.n_nodes).repeat(n_children)
        self._branch, self._is_in_step = ranges(np.zeros_like(n_children), n_children), False
        return first_child

    def _keep(self, kept: Mask) -> None:
        (rows, nodes, weights), compact = self.flow, keeping(kept)
        self.flow = Flow(
            compact(rows), compact(nodes), None if weights is None else compact(weights)
        )
        self.ids = self.flow.rows if self.ids is rows else compact(self.ids)
        self.targets = compact(self.targets)

    def _renumber(self, sources: Ints) -> None:
        """A row with a gap has gone down several branches, and each fraction needs its own id."""
        check_size(len(sources))
        n_copies = np.bincount(sources, minlength=len(self.ids))
        first_id, firsts = np.zeros_like(n_copies), run_starts(sources)
        first_id[pick(sources, firsts)] = firsts
        self.columns.multiply(*(by_id(self.ids, x, self._n_ids) for x in (first_id, n_copies)))
        self.targets = pick(self.targets, sources)
        self.ids, self._n_ids = np.arange(len(sources)), len(sources)


def places_of(nodes: Ints, n_nodes: int) -> Ints:
    """For every node, its place among these; −1 if it is not one of them."""
    places = np.full(n_nodes, -1)
    places[nodes] = np.arange(len(nodes))
    return places

"""The edge of a growing tree: which entries are at which of the newest nodes."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Ints, Mask, pick, ranges
from dtree_core.dataset import Dataset
from dtree_core.grow.columns import Columns
from dtree_core.grow.question import by_id
from dtree_core.routing import step
from dtree_core.splits import Forks


class Frontier:
    """Keeps the sorted columns in step with the entries, which they know by their ids."""

    def __init__(self, data: Dataset, columns: Columns, rows: Ints) -> None:
        self.columns, self.flow = columns.copy(), data.flow(rows)
        self.ids = rows  # an entry's id is its row, until rows are divided into fractions
        self._cells, self._n_ids = data.cells, data.n_rows
        self._branch: Ints = np.zeros(1, np.intp)  # (nodes,) which child of its parent each is
        self._parent: Ints = self._branch  # (nodes,) where the parent lies in the sorted columns
        self._is_in_step = len(rows) == data.n_rows

    @property
    def n_nodes(self) -> int:
        return len(self._branch)

    def narrow(self, is_open: Mask) -> Ints:
        """Keep only the open nodes, and number them as they lie in the sorted columns.

        A partition by branch puts all first children before all second ones. Returns the nodes'
        old numbers in that order.
        """
        nodes = is_open.nonzero()[0]
        nodes = nodes[np.lexsort((self._parent[nodes], self._branch[nodes]))]
        self.flow = self.flow._replace(nodes=pick(places_of(nodes, self.n_nodes), self.flow.nodes))
        if len(nodes) < self.n_nodes:
            self._keep(self.flow.nodes >= 0)
        if self.columns.sorted and not self._is_in_step:
            n_branches = int(self._branch[nodes[-1]]) + 1
            branch = self._branch[nodes].astype(np.min_scalar_type(n_branches))
            branch_by_id = np.full(self._n_ids, n_branches, branch.dtype)
            branch_by_id[self.ids] = pick(branch, self.flow.nodes)
            self.columns.regroup(branch_by_id, n_branches)
        return nodes

    def descend(self, forks: Forks, nodes: Ints) -> Ints:
        """Move on to the children of the nodes that `narrow` kept; returns their first children."""
        n_children = np.zeros(self.n_nodes, np.intp)
        n_children[nodes] = forks.splits.n_branches
        first_child: Ints = (n_children.cumsum() - n_children)[nodes]
        if not forks.splits.n_branches.all():
            self._keep(pick(forks.splits.feature >= 0, self.flow.nodes))
        self.flow, sources, _ = step(forks, first_child, self._cells, self.flow)
        if sources is not None:
            self._renumber(sources)
        self._parent = places_of(nodes, self.n_nodes).repeat(n_children)
        self._branch, self._is_in_step = ranges(np.zeros_like(n_children), n_children), False
        return first_child

    def _keep(self, kept: Mask) -> None:
        at, ids_are_rows = kept.nonzero()[0], self.ids is self.flow.rows
        self.flow = self.flow.take(at)
        self.ids = self.flow.rows if ids_are_rows else pick(self.ids, at)

    def _renumber(self, sources: Ints) -> None:
        """A row with a gap has gone down several branches, and each fraction needs its own id."""
        n_copies = np.bincount(sources, minlength=len(self.ids))
        first_id = n_copies.cumsum() - n_copies
        self.columns.multiply(*(by_id(self.ids, x, self._n_ids) for x in (first_id, n_copies)))
        self.ids, self._n_ids = np.arange(len(sources)), len(sources)


def places_of(nodes: Ints, n_nodes: int) -> Ints:
    """For every node, its place among these; −1 if it is not one of them."""
    places = np.full(n_nodes, -1)
    places[nodes] = np.arange(len(nodes))
    return places

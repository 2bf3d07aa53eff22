"""The edge of a growing tree: which entries are at which of the newest nodes."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import (
    Floats,
    Ints,
    Mask,
    keeping,
    pick,
    places_of,
    ranges,
    run_starts,
    stable_order,
)
from dtree_core.dataset import Dataset
from dtree_core.grow.columns import Columns
from dtree_core.grow.dealing import by_branch
from dtree_core.grow.sorted_columns import check_size
from dtree_core.routing import Router
from dtree_core.splits import Forks


class Frontier:
    """Keeps the sorted columns in step with the entries, which they know by their ids."""

    def __init__(self, data: Dataset, columns: Columns, row_sets: list[Ints]) -> None:
        """Each set of rows starts at a root of its own, as if the roots were siblings."""
        rows = np.concatenate(row_sets)
        self.columns, self.flow = columns, data.flow(rows)
        self.targets = pick(data.targets, rows)
        self.ids = rows  # an entry's id is its row, until a row is at several nodes
        self._cells, self._n_ids = data.cells, data.n_rows
        self._branch: Ints = np.arange(len(row_sets))  # (nodes,) which child of its parent each is
        self._parent: Ints = 0 * self._branch  # (nodes,) where that lies in the sorted columns
        self._n_branches: Ints = np.array([len(row_sets)])  # (parents,)
        self._is_in_step = len(row_sets) == 1 and len(rows) == data.n_rows
        if len(row_sets) > 1:
            self.flow = self.flow._replace(nodes=self._branch.repeat(list(map(len, row_sets))))
            by_row = stable_order(rows, data.n_rows)
            self._renumber(rows[by_row])
            self.ids = places_of(by_row, len(rows))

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

    def relatives(self, nodes: Ints, weight: Floats) -> tuple[Ints, Ints]:
        """For the nodes that `narrow` kept: their parents, and their smaller siblings among them.

        The sibling is −1 unless the node is the larger of two children.
        """
        parents, branch = self._parent[nodes], self._branch[nodes]
        twins = np.where(self._n_branches[parents] == 2, nodes + 1 - 2 * branch, nodes)
        is_larger = (twins != nodes) & (weight[nodes] + branch > weight[twins])  # ties: the second
        return parents, np.where(is_larger, places_of(nodes, self.n_nodes)[twins], -1)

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
            self.targets = pick(self.targets, sources)
            self._renumber(pick(self.ids, sources))
        self._n_branches = forks.splits.n_branches
        self._parent = places_of(nodes, self.n_nodes).repeat(n_children)
        self._branch, self._is_in_step = ranges(np.zeros_like(n_children), n_children), False
        return first_child

    def _keep(self, kept: Mask) -> None:
        compact, ids_are_rows = keeping(kept), self.ids is self.flow.rows
        self.flow = self.flow.select(compact)
        self.ids = self.flow.rows if ids_are_rows else compact(self.ids)
        self.targets = compact(self.targets)

    def _renumber(self, old_ids: Ints) -> None:
        """The copies or fractions of an entry, which follow one another, each need their own id."""
        check_size(len(old_ids))
        n_copies, firsts = np.bincount(old_ids, minlength=self._n_ids), run_starts(old_ids)
        first_id = np.zeros_like(n_copies)
        first_id[pick(old_ids, firsts)] = firsts
        self.columns.multiply(first_id, n_copies)
        self.ids, self._n_ids = np.arange(len(old_ids)), len(old_ids)

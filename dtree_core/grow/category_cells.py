"""Add the entries up into *cells*, one for each value of a category that a node really has.

The cells of one column at one node form a *group*.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.arrays import Ints, Mask, pick, ranges
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments
from dtree_core.grow.tallies import Tallies

_SMALL_TABLE = 20_000


@dataclass(frozen=True, eq=False)
class Cells:
    columns: CodedColumns
    groups: Segments
    node: Ints  # (groups,)
    feature: Ints  # (groups,)
    found: Ints  # (cells,) where each lies in the full (nodes, places) table
    ticks: Ints  # (cells,)
    sums: Ints  # (classes, cells) ticks by class, or (1, cells) the sum of a numeric target

    @cached_property
    def group_ticks(self) -> Ints:
        return self.groups.total(self.ticks)

    @cached_property
    def group_sums(self) -> Ints:
        return self.groups.total(self.sums)

    def levels(self, at: Ints) -> Ints:
        return self.columns.values[self.found[at] % self.columns.n_places].astype(np.intp)

    def positions(self, groups: Ints) -> Ints:
        """0, 1, 2, ... through the cells of each of these groups."""
        return ranges(np.zeros_like(groups), self.groups.sizes[groups])

    def only(self, kept: Mask) -> Cells:
        """Some of the groups."""
        if kept.all():
            return self
        at = ranges(self.groups.starts[kept], self.groups.sizes[kept])
        return replace(
            self,
            groups=Segments(self.groups.sizes[kept]),
            node=self.node[kept],
            feature=self.feature[kept],
            found=pick(self.found, at),
            ticks=pick(self.ticks, at),
            sums=pick(self.sums, at, axis=1),
        )


def count_cells(columns: CodedColumns, tallies: Tallies) -> Cells:
    question = tallies.question
    n_cells = question.n_nodes * columns.n_places * max(question.n_classes, 2)
    is_dense = n_cells <= 12 * len(question.ids) * len(columns.features) + _SMALL_TABLE
    found, sizes, ticks, sums = _dense(columns, tallies) if is_dense else _sparse(columns, question)
    node, column = sizes.nonzero()
    groups = Segments(sizes[node, column])
    return Cells(columns, groups, node, columns.features[column], found, ticks, sums)


def _dense(columns: CodedColumns, tallies: Tallies) -> tuple[Ints, Ints, Ints, Ints]:
    """Where the cells lie, how many each (node, column) has, their ticks and their sums."""
    has_classes = tallies.question.labels is not None
    if has_classes:
        sums = tallies.by_class(columns)
        ticks = np.add.reduce(sums)
    else:
        ticks, sums, _ = tallies.of_target(columns)
    present = ticks > 0
    found = present.ravel().nonzero()[0]
    sums = pick(sums.reshape(-1, ticks.size), found, axis=1)
    ticks = np.add.reduce(sums) if has_classes else pick(ticks.ravel(), found)
    return found, columns.segments.total(present.astype(np.intp)), ticks, sums


def _sparse(columns: CodedColumns, question: Question) -> tuple[Ints, Ints, Ints, Ints]:
    """Where most of the full table would be empty, number the cells that are not."""
    (rows, nodes, _), n_columns = question.flow, len(columns.features)
    size = question.n_nodes * columns.n_places
    if size <= 16 * len(rows) * n_columns:
        cells = columns.cells(rows, nodes)
        used = np.bincount(cells.ravel(), minlength=size) > 0
        found, cells = used.nonzero()[0], pick(used.cumsum() - 1, cells)
    else:
        wide = columns.places[rows].T + nodes.astype(np.int64) * columns.n_places
        found, cells = np.unique(wide, return_inverse=True)

    def tally(cells: Ints, amounts: Ints | None, n_lines: int) -> Ints:
        table = np.bincount(cells.ravel(), columns.repeated(amounts), n_lines * len(found))
        return (table if amounts is None else table.astype(np.int64)).reshape(n_lines, -1)

    if question.labels is None:
        ticks, sums = tally(cells, question.known_ticks, 1)[0], tally(cells, question.amounts, 1)
    else:
        cells += question.labels * len(found)
        sums = tally(cells, question.ticks, question.n_classes)
        ticks = sums.sum(axis=0)
    node, place = np.divmod(found, columns.n_places)
    kept = ((ticks > 0) & ~np.isnan(columns.values[place])).nonzero()[0]
    group = (node * n_columns + columns.segments.spread(np.arange(n_columns))[place])[kept]
    sizes = np.bincount(group.astype(np.intp), minlength=question.n_nodes * n_columns)
    sums = pick(sums, kept, axis=1)
    return found[kept], sizes.reshape(-1, n_columns), ticks[kept], sums

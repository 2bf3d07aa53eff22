"""What the entries of one level add up to, at each node and each place of some coded columns.

Deep in a tree a node has few of the classes, so a table of classes has a *line* only for each pair
of a node and a class that it has. Line 0 is all zeros, and stands for the other pairs.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Array, Ints, pick, run_starts
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.question import Question

_WORTH_KEEPING = 40_000  # cells to count, below which subtracting saves nothing


class Kept(NamedTuple):
    """Tables of counts, for the next level."""

    line_of: Ints
    tables: dict[CodedColumns, Ints]


class Kin(NamedTuple):
    """The counts of the larger of two children are its parent's less its sibling's."""

    kept: Kept
    parents: Ints  # (nodes,) as the level before numbered them
    smaller_siblings: Ints  # (nodes,) −1 for a node that has to be counted


class Tallies:
    def __init__(self, question: Question, kin: Kin | None = None) -> None:
        self.question, self._kin = question, kin
        self._tables: dict[CodedColumns, Ints] = {}

    @property
    def kept(self) -> Kept | None:
        return Kept(self._lines.line_of, self._tables) if self._tables else None

    def of_target(self, columns: CodedColumns) -> tuple[Ints, Ints, Ints | None]:
        """(nodes, places) the ticks, the sum of a numeric target, and any ticks with no side."""
        question = self.question
        (rows, nodes, _), n_nodes = question.flow, question.n_nodes
        if question.labels is not None:
            first, second = self.by_class(columns)
            return first + second, first, None
        if question.sides is None:
            ticks, sums = columns.tally(rows, nodes, n_nodes, [question.ticks, question.amounts])
            return ticks, sums, None
        n_sides = 2 if question.all_have_sides else 3
        (table,) = columns.tally(rows, question.side_node, n_sides * n_nodes, [question.ticks])
        first, second, *neither = table.reshape(n_sides, n_nodes, -1)
        return first + second, first - second, neither[0] if neither else None

    def by_class(self, columns: CodedColumns) -> Ints:
        """(classes, nodes, places)"""
        table, line_of = self._count(columns), self._lines.line_of
        if self._lines.is_full:
            return table[1:].reshape(*line_of.shape, -1)
        return pick(table, line_of)

    def by_line(self, columns: CodedColumns) -> Ints:
        """(lines, places) without line 0."""
        return self._count(columns)[1:]

    def by_node(self, by_line: Array) -> Array:
        """The sums over each node's lines."""
        return self._lines.by_node(by_line)

    def _count(self, columns: CodedColumns) -> Ints:
        question, n_lines = self.question, self._lines.n_lines + 1
        if self._kin and columns in self._kin.kept.tables:
            rows, lines, own, parents, siblings = self._subtraction
            (table,) = columns.tally(rows, lines, n_lines, [None])
            table[own] = pick(self._kin.kept.tables.pop(columns), parents) - pick(table, siblings)
        else:
            (table,) = columns.tally(question.flow.rows, self._entries, n_lines, [question.ticks])
        n_cells = len(question.ids) * len(columns.features)
        if question.ticks is None and n_cells > 2 * table.size + _WORTH_KEEPING:
            self._tables[columns] = table.copy()
        return table

    @cached_property
    def _lines(self) -> _Lines:
        return _Lines(self.question.class_sizes)

    @cached_property
    def _entries(self) -> Ints:
        """The line of each."""
        class_node = self.question.class_node
        return (
            class_node + 1 if self._lines.is_full else pick(self._lines.line_of.ravel(), class_node)
        )

    @cached_property
    def _subtraction(self) -> tuple[Ints, Ints, Ints, Ints, Ints]:
        """The rows to count and their lines; then the other lines, with those of their kin."""
        assert self._kin
        (kept, parents, siblings), line_of = self._kin, self._lines.line_of
        to_count = np.where(siblings < 0, line_of, 0)
        lines = pick(to_count.ravel(), self.question.class_node)
        at = (lines > 0).nonzero()[0]
        labels, nodes = (line_of - to_count).nonzero()
        return (
            pick(self.question.flow.rows, at),
            pick(lines, at),
            line_of[labels, nodes],
            kept.line_of[labels, parents[nodes]],
            line_of[labels, siblings[nodes]],
        )


class _Lines:
    """The lines lie in *layers*: every node's first class, then every node's second, and so on.

    Nodes with more classes come first in a layer, so adding layers up takes only slices.
    """

    def __init__(self, class_sizes: Ints) -> None:
        self.n_lines = int(np.count_nonzero(class_sizes))
        self.is_full = self.n_lines == class_sizes.size
        self._place: Ints | None = None  # of each node in a layer
        self._slabs = [(0, self.n_lines, class_sizes.shape[1])]  # runs of equally wide layers
        if self.is_full:
            self.line_of = np.arange(1, self.n_lines + 1).reshape(class_sizes.shape)
            return
        present = class_sizes > 0
        layer = present.cumsum(axis=0)  # counted from 1
        self._place = (-layer[-1]).argsort(kind="stable").argsort()
        widths = np.bincount(layer[-1])[:0:-1].cumsum()[::-1]
        starts = np.append(0, widths.cumsum())
        self.line_of = np.where(present, pick(starts, layer - 1) + self._place + 1, 0)
        alike = run_starts(widths)
        bounds = [*starts[alike].tolist(), self.n_lines]
        self._slabs = list(zip(bounds, bounds[1:], widths[alike].tolist(), strict=False))

    def by_node(self, by_line: Array) -> Array:
        def total(start: int, stop: int, width: int) -> Array:
            layers = by_line[start:stop].reshape(-1, width, by_line.shape[1])
            sums: Array = np.add.reduce(layers)
            return sums

        sums = total(*self._slabs[0])
        for start, stop, width in self._slabs[1:]:
            sums[:width] += (
                by_line[start:stop] if stop - start == width else total(start, stop, width)
            )
        return sums if self._place is None else pick(sums, self._place)

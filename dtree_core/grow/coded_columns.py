"""Columns with few values, each value a small code, so that counting takes the place of sorting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, pick
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments

_CHUNK = 1 << 16


@dataclass(frozen=True, eq=False)
class CodedColumns:
    """The values of all the columns lie side by side as *places*, each column's ending in a gap."""

    features: Ints
    places: Ints  # (rows, features) row by row, since a node's rows are fetched whole
    segments: Segments  # the places of each column
    values: Floats  # (places,)
    has_gaps: bool

    @staticmethod
    def of(
        features: Sequence[int], codes: Sequence[Ints], values: Sequence[Floats]
    ) -> CodedColumns:
        """A code is an index into the column's values, or their number for a gap."""
        segments = Segments(np.array([len(each) + 1 for each in values]))
        width = np.min_scalar_type(segments.stops[-1])
        places = np.stack(codes).astype(width) + segments.starts.astype(width)[:, None]
        has_gaps = bool((places.max(axis=1) == segments.stops - 1).any())
        with_gaps = np.concatenate([np.append(each, np.nan) for each in values])
        return CodedColumns(np.array(features), places.T.copy(), segments, with_gaps, has_gaps)

    @property
    def n_places(self) -> int:
        return len(self.values)

    def cells(self, rows: Ints, lines: Ints) -> Ints:
        """(features, entries) where each entry falls in a flattened (lines, places) table."""
        cells = pick(self.places, rows).T.astype(np.intp, order="C")
        cells += lines * self.n_places
        return cells

    def tally(
        self, rows: Ints, lines: Ints, n_lines: int, amounts: Sequence[Ints | None]
    ) -> list[Ints]:
        """A (lines, places) table of totals for each kind of amount. Gaps count for nothing."""
        size = n_lines * self.n_places
        n_entries = max(_CHUNK, 4 * size) // len(self.features)  # in cache, unless the table is not
        tables: list[Array] = []
        for start in range(0, len(rows), n_entries):
            part = slice(start, start + n_entries)
            cells = self.cells(rows[part], lines[part]).ravel()
            more = [np.bincount(cells, self.repeated(each, part), size) for each in amounts]
            tables = list(map(np.add, tables, more)) if tables else more
        for index, table in enumerate(tables):
            whole = table.astype(np.int64) if table.dtype.kind == "f" else table
            tables[index] = whole.reshape(n_lines, self.n_places)
            if self.has_gaps:
                tables[index][:, self.segments.stops - 1] = 0
        return tables

    def tally_target(self, question: Question) -> tuple[Ints, Ints, Ints]:
        """(nodes, places) the ticks, the sum of a numeric target, and above 0 for any entry."""
        (rows, nodes, _), n_nodes = question.flow, question.n_nodes
        if question.sides is None:
            ticks, sums = self.tally(rows, nodes, n_nodes, [question.ticks, question.amounts])
            return ticks, sums, ticks
        (table,) = self.tally(rows, question.sides * n_nodes + nodes, 3 * n_nodes, [question.ticks])
        first, second, neither = table.reshape(3, n_nodes, -1)
        ticks = first + second
        return ticks, first - second, ticks + neither

    def repeated(self, amounts: Ints | None, part: slice = slice(None)) -> Floats | None:
        """Each entry's amount once for each of its cells."""
        if amounts is None:
            return None
        return np.tile(amounts[part].astype(np.float64), len(self.features))

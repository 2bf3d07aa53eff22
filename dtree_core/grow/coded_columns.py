"""Columns with few values, each value a small code, so that counting takes the place of sorting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, pick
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
        features: Sequence[int], codes: Sequence[Ints], values: Sequence[Floats], has_gaps: bool
    ) -> CodedColumns:
        """A code is an index into the column's values, or their number for a gap."""
        segments = Segments(np.array([len(each) + 1 for each in values]))
        width = np.min_scalar_type(segments.stops[-1])
        places = np.empty((len(codes[0]), len(codes)), width)
        for column, each, start in zip(places.T, codes, segments.starts.astype(width), strict=True):
            np.add(each, start, out=column, casting="unsafe")
        with_gaps = np.concatenate([part for each in values for part in (each, [np.nan])])
        return CodedColumns(np.array(features), places, segments, with_gaps, has_gaps)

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

    def repeated(self, amounts: Ints | None, part: slice = slice(None)) -> Floats | None:
        """Each entry's amount once for each of its cells."""
        if amounts is None:
            return None
        return np.tile(amounts[part].astype(np.float64), len(self.features))

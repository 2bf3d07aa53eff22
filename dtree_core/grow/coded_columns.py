"""Columns with few values, each value a small code, so that counting takes the place of sorting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Array, Floats, Ints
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
        """(entries, features) where each entry falls in a flattened (lines, places) table."""
        cells = self.places.take(rows, axis=0).astype(np.intp)
        cells += (lines * self.n_places)[:, None]
        return cells

    def tally(self, rows: Ints, lines: Ints, n_lines: int, amounts: Ints | None) -> Ints:
        """(lines, places) the total amount of the entries on each line. Gaps count for nothing."""
        size = n_lines * self.n_places
        n_entries = max(_CHUNK, 4 * size) // len(self.features)  # in cache, unless the table is not
        tables: list[Array] = []
        for start in range(0, len(rows), n_entries):
            part = slice(start, start + n_entries)
            repeated = None if amounts is None else self.repeated(amounts[part])
            table = np.bincount(self.cells(rows[part], lines[part]).ravel(), repeated, size)
            tables = [table + tables[0] if tables else table]
        whole = tables[0] if amounts is None else tables[0].astype(np.int64)
        whole = whole.reshape(n_lines, self.n_places)
        whole[:, self.segments.stops - 1] = 0
        return whole

    def repeated(self, amounts: Ints) -> Floats:
        """Each entry's amount once for each of its cells."""
        repeated = np.empty((len(amounts), len(self.features)))
        repeated[:] = amounts.astype(np.float64)[:, None]
        return repeated.ravel()

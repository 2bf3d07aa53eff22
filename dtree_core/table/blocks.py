"""Collects a table's body, block by block, into one array for each column."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.messages import InputError
from dtree_core.table.cells import PLAIN, Cell, Cells, all_plain, cell_text, encode, new_codebook
from dtree_core.table.digits import parse_plain
from dtree_core.table.layout import Grid, Layout, Row, is_blank
from dtree_core.table.numbers import DecimalMark, evident_mark, is_code, parse_number
from dtree_core.table.spans import Spans
from dtree_core.table.words import is_gap_among_numbers

_NOT_A_CODE = r"(?! *(0\d+|\d{16,}) *$)"
_PLAIN_NUMBER = {
    mark: re.compile(
        rf"{_NOT_A_CODE} *[-+]?(\d+([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d\d?)? *", re.A
    )
    for mark in ".,"
}


class Body:
    def __init__(self, layout: Layout, max_rows: int, delimiter: str = "") -> None:
        self.layout, self.delimiter = layout, delimiter
        self.n_rows = 0
        self.lines = np.zeros(max_rows, np.int32)
        self.codebooks = [new_codebook() for _ in range(layout.width)]
        self.codes: dict[int, Ints] = {}  # by column; made when first needed
        self.numbers: dict[int, Floats] = {}
        self.short_lines: list[int] = []
        self.decimal: DecimalMark = "."
        # The columns expected to hold plain numbers. Those that look alike are parsed together.
        self.plain_groups: dict[tuple[bool, bool], list[int]] = {}

    def study(self, rows: Sequence[Row], decimal: DecimalMark | None, is_long: bool) -> None:
        """Learn the decimal mark and, if more is to come, which columns are plain numbers."""
        columns = [
            list(dict.fromkeys(cell.strip() for cell in column if isinstance(cell, str)))
            for column in self._columns(rows)
        ]
        marked = [cell for column in columns for cell in column if "," in cell or "." in cell]
        sample = list(filter(None, map(parse_number, marked[:: len(marked) // 200 + 1])))
        # Where the cells leave it open: semicolons are chosen because commas are decimal marks.
        has_points = any("." in cell and parse_number(cell) for cell in marked[:200])
        usual: DecimalMark = "," if self.delimiter == ";" and not has_points else "."
        self.decimal = decimal or evident_mark(sample) or usual
        is_plain = _PLAIN_NUMBER[self.decimal].fullmatch
        for i, column in enumerate(columns if is_long else ()):
            words = list(filterfalse(is_gap_among_numbers, filterfalse(is_plain, column)))
            if 10 * len(words) < len(column) and not any(map(is_code, column)):
                look = any(self.decimal in cell for cell in column), max(map(len, column)) > 16
                self.plain_groups.setdefault(look, []).append(i)

    @property
    def plain(self) -> set[int]:
        return set().union(*self.plain_groups.values())

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Add rows of any shape, one cell at a time."""
        place = self._reserve(len(rows))
        self.lines[place] = [row.line for row in rows]
        named_width = self._named_width()
        self.short_lines += [row.line for row in rows if len(row.cells) < named_width]
        plain = self.plain
        for i, cells in enumerate(self._columns(rows)):
            self._store(i, place, *self._encode(i, cells, i in plain))

    def add_spans(self, cells: Spans, first_line: int) -> None:
        """Add regular rows, on consecutive lines, at NumPy's speed."""
        width, n_rows = cells.starts.shape
        place = self._reserve(n_rows)
        self.lines[place] = np.arange(first_line, first_line + n_rows)
        for i in set(range(width)) - self.plain:
            texts, index = cells.take(i).distinct()
            self._store(i, place, encode(texts, self.codebooks[i])[0][index], None)
        for group in self.plain_groups.values():
            self._add_plain(cells, group, place)

    def _add_plain(self, cells: Spans, group: list[int], place: slice) -> None:
        n_rows = place.stop - place.start
        numbers, is_read = parse_plain(cells.take(group), self.decimal)
        by_column = zip(numbers.reshape(-1, n_rows), is_read.reshape(-1, n_rows), strict=True)
        for i, (values, is_done) in zip(group, by_column, strict=True):
            self._store(i, place, None, values)
            if not is_done.all():
                rows = np.flatnonzero(~is_done)
                texts, index = cells.take((i, rows)).distinct()
                codes, others = self._encode(i, texts, is_plain=True)
                others = np.full(len(texts), np.nan) if others is None else others
                self._store(i, rows + place.start, codes[index], others[index])

    def finish(self, look_ups: Sequence[Callable[[Ints], list[str]]] = ()) -> Grid:
        rows = slice(self.n_rows)
        columns = [
            Cells(
                list(codebook),
                self.codes[i][rows] if i in self.codes else all_plain(self.n_rows),
                self.numbers[i][rows] if i in self.numbers else None,
                self.lines[rows],
                look_ups[i] if look_ups else None,
            )
            for i, codebook in enumerate(self.codebooks)
        ]
        return Grid(self.layout, columns, self.decimal, self.short_lines)

    def _named_width(self) -> int:
        header = self.layout.header
        if not header or header[-1]:
            return self.layout.width
        return max(i for i, name in enumerate(["first", *header]) if name)

    def _columns(self, rows: Sequence[Row]) -> list[Sequence[Cell]]:
        width = self.layout.width
        fitted = [row.cells if len(row.cells) == width else self._fit(row) for row in rows]
        return list(zip(*fitted, strict=True)) if rows else [()] * width

    def _fit(self, row: Row) -> list[Cell]:
        width, wanted = self.layout.width, self._named_width()
        if len(row.cells) > width and not is_blank(row.cells[wanted:]):
            found = max(i for i, cell in enumerate(row.cells, 1) if cell_text(cell).strip())
            raise InputError("table.ragged", line=row.line, found=found, wanted=wanted)
        return [*row.cells[:width], *[""] * (width - len(row.cells))]

    def _encode(self, i: int, cells: Sequence[Any], is_plain: bool) -> tuple[Ints, Floats | None]:
        if is_plain:
            is_number = _PLAIN_NUMBER[self.decimal].fullmatch
            cells = [float(cell.replace(",", ".")) if is_number(cell) else cell for cell in cells]
        return encode(cells, self.codebooks[i])

    def _reserve(self, n_rows: int) -> slice:
        self.n_rows += n_rows
        return slice(self.n_rows - n_rows, self.n_rows)

    def _store(
        self, i: int, place: slice | Ints, codes: Ints | None, numbers: Floats | None
    ) -> None:
        if codes is not None and (numbers is None or self.codebooks[i]):
            if i not in self.codes:
                self.codes[i] = np.full(len(self.lines), PLAIN, np.int32)
            self.codes[i][place] = codes
        if numbers is not None:
            if i not in self.numbers:
                self.numbers[i] = np.full(len(self.lines), np.nan)
            self.numbers[i][place] = numbers

"""Collects a table's body, block by block, into one array for each column."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse, islice
from typing import Any

import numpy as np

from dtree_core.arrays import Floats, Ints, pick
from dtree_core.messages import InputError
from dtree_core.table.cells import (
    PLAIN,
    Cell,
    Cells,
    all_plain,
    cell_text,
    distinct_bytes,
    encode,
    new_codebook,
)
from dtree_core.table.layout import Grid, Layout, Row, is_blank
from dtree_core.table.numbers import (
    MOST_DIGITS,
    DecimalMark,
    evident_mark,
    is_code,
    parse_number,
)
from dtree_core.table.regular import Block
from dtree_core.table.words import is_gap_among_numbers

ROWS_AT_ONCE = 5000  # read cell by cell, between reports of progress
_WIDEST_FIELD = 2048
_MOST_LABELS = 16
_NOT_A_CODE = rf"(?! *(0\d+|\d{{{MOST_DIGITS + 1},}}) *$)"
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
        self.longest = [0] * layout.width  # text, in bytes
        self.short_lines: list[int] = []
        self.decimal: DecimalMark = "."
        self.plain: set[int] = set()  # the columns that are expected to hold plain numbers
        self.gap_words = {""}  # as found in those columns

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
        for i, column in enumerate(columns if is_long and self.decimal != self.delimiter else ()):
            words = list(filterfalse(is_gap_among_numbers, filterfalse(is_plain, column)))
            if 10 * len(words) < len(column) and not any(map(is_code, column)):
                self.plain.add(i)
        self.plain -= self._quicker_as_text(columns)

    def _quicker_as_text(self, columns: list[list[str]]) -> set[int]:
        """A label such as 0 or 1 among fractions. As text it needs no search for codes like 007."""
        whole = {i for i in self.plain if not any("." in cell for cell in columns[i])}
        is_read_once = self.decimal == "." and not any("" in columns[i] for i in self.plain)
        are_labels = all(len(columns[i]) <= _MOST_LABELS for i in whole)
        return whole if is_read_once and are_labels and 4 * len(whole) <= len(self.plain) else set()

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Add rows of any shape, one cell at a time."""
        # An empty line is no row, unless a row is one cell. Blank rows wait for `footer`.
        rows = [
            r for r in rows if len(r.cells) > 1 or self.layout.width == 1 or not is_blank(r.cells)
        ]
        place = self._reserve(len(rows))
        self.lines[place] = [row.line for row in rows]
        named_width = self._named_width()
        self.short_lines += [
            row.line for row in rows if len(row.cells) < named_width and not is_blank(row.cells)
        ]
        for i, cells in enumerate(self._columns(rows)):
            read = list(map(self._number_or_text, cells)) if i in self.plain else cells
            self._store(i, place, *self._encode(i, read))

    def add_regular(self, data: bytes, first_line: int) -> int:
        """Add whole lines at NumPy's speed. Returns how many, or 0 if any is not a regular row."""
        block = Block(data, self.delimiter, self.layout.width)
        fields = {i: self._field(i) for i in range(self.layout.width) if i not in self.plain}
        columns = block.read(self.plain, fields, self.decimal, self.gap_words)
        if columns is None or any(np.isinf(columns[i]).any() for i in self.plain):
            return 0  # to NumPy `inf` is a number, and here it is a stray word
        if coded := block.with_codes({i: columns[i] for i in self.plain}):
            self.plain -= coded
            return 0
        distinct = {i: distinct_bytes(columns[i]) for i in fields}
        if any(len(text) == columns[i].itemsize for i in fields for text in distinct[i][0]):
            return 0  # a text fills its field, and may have been cut short

        n_lines = len(columns[0])
        place = self._reserve(n_lines)
        self.lines[place] = np.arange(first_line, first_line + n_lines)
        for i in self.plain:
            self._store(i, place, None, columns[i])
        for i, (texts, index) in distinct.items():
            known, _ = self._encode(i, [text.decode() for text in texts])
            self._store(i, place, pick(known, index), None)
        return n_lines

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

    def _encode(self, i: int, cells: Sequence[Cell]) -> tuple[Ints, Floats | None]:
        n_before = len(self.codebooks[i])
        encoded = encode(cells, self.codebooks[i])
        new_texts = islice(reversed(self.codebooks[i]), len(self.codebooks[i]) - n_before)
        self.longest[i] = max(self.longest[i], 0, *map(len, map(str.encode, new_texts)))
        return encoded

    def _field(self, i: int) -> str:
        """Room for a somewhat longer text than any so far, in whole words of eight bytes."""
        return f"S{min(self.longest[i] * 5 // 32 * 8 + 16, _WIDEST_FIELD)}"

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

    def _number_or_text(self, cell: Any) -> Cell:
        if _PLAIN_NUMBER[self.decimal].fullmatch(cell):
            return float(cell.replace(",", "."))
        if is_gap_among_numbers(cell.strip()):
            self.gap_words.add(cell)
        return str(cell)

    def _reserve(self, n_rows: int) -> slice:
        self.n_rows += n_rows
        return slice(self.n_rows - n_rows, self.n_rows)

    def _store(self, i: int, place: slice, codes: Ints | None, numbers: Floats | None) -> None:
        if codes is not None and (numbers is None or self.codebooks[i]):
            if i not in self.codes:
                self.codes[i] = np.full(len(self.lines), PLAIN, np.int32)
            self.codes[i][place] = codes
        if numbers is not None:
            if i not in self.numbers:
                self.numbers[i] = np.full(len(self.lines), np.nan)
            self.numbers[i][place] = numbers

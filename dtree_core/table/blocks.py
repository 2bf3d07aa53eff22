"""Collects a table's body, block by block, into one array for each column."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.arrays import Floats, Ints
from dtree_core.messages import InputError
from dtree_core.table.cells import PLAIN, Cell, Cells, all_plain, cell_text, encode, new_codebook
from dtree_core.table.layout import Grid, Layout, Row, is_blank
from dtree_core.table.numbers import DecimalMark, evident_mark, is_code, parse_number
from dtree_core.table.words import is_gap_among_numbers

_PLAIN_NUMBER = {
    mark: re.compile(rf" *[-+]?(\d+[{mark}]?\d*|[{mark}]\d+)([eE][-+]?\d+)? *", re.ASCII)
    for mark in ".,"
}
# With a decimal comma a point may separate thousands, so it must not pass for a plain number.
_COMMA_TO_POINT = str.maketrans(",.", ".x")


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
        self.plain: set[int] = set()  # the columns that are expected to hold plain numbers
        self.gap_words: set[str] = set()  # as found in those columns

    def study(self, rows: Sequence[Row], decimal: DecimalMark | None, is_long: bool) -> None:
        """Learn the decimal mark and, if more is to come, which columns are plain numbers."""
        columns = [
            {cell for cell in column if isinstance(cell, str)} for column in self._columns(rows)
        ]
        marked = [c.strip() for column in columns for c in column if "," in c or "." in c]
        sample = marked[:: len(marked) // 300 + 1]
        usual: DecimalMark = "," if self.delimiter == ";" else "."
        has_commas = any("," in cell and parse_number(cell) for cell in sample)
        evident = evident_mark(map(parse_number, sample))
        self.decimal = decimal or evident or (usual if has_commas or not sample else ".")
        if not is_long or self.decimal == self.delimiter:
            return
        is_plain = _PLAIN_NUMBER[self.decimal].fullmatch
        for i, column in enumerate(columns):
            numbers = set(filter(is_plain, column))
            words = [cell for cell in column - numbers if not is_gap_among_numbers(cell.strip())]
            if len(numbers) > 10 * len(words) and not any(is_code(n.strip()) for n in numbers):
                self.plain.add(i)

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Add rows of any shape, one cell at a time."""
        place = self._reserve(len(rows))
        self.lines[place] = [row.line for row in rows]
        self.short_lines += [row.line for row in rows if len(row.cells) < self._named_width()]
        for i, cells in enumerate(self._columns(rows)):
            if i in self.plain:
                cells = list(map(self._number_or_text, cells))
            self._store(i, place, *encode(cells, self.codebooks[i]))

    def add_regular(self, text: str, first_line: int) -> int:
        """Add a block of text at NumPy's speed. Returns its lines, or 0 if it is not regular."""
        lines = text.split("\n")
        if not lines[0] or ('"' in text and (' "' in text or lines[-1].count('"') % 2)):
            return 0
        others = set(range(self.layout.width)) - self.plain
        try:
            if self.plain and (self.gap_words or self.decimal == ","):
                # The rewriting may spoil text cells, so those are read from the original.
                numbers = self._load(self._rewritten(text).split("\n"), self.plain, set())
                codes = self._load(lines, set(), others) if others else numbers
            else:
                numbers = codes = self._load(lines, self.plain, others)
        except ValueError:
            return 0
        if not len(numbers) == len(codes) == len(lines):
            return 0
        place = self._reserve(len(lines))
        self.lines[place] = np.arange(first_line, first_line + len(lines))
        for i in self.plain:
            self._store(i, place, None, numbers[str(i)])
        for i in others:
            self._store(i, place, codes[str(i)], None)
        return len(lines)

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

    def _number_or_text(self, cell: Any) -> Cell:
        if _PLAIN_NUMBER[self.decimal].fullmatch(cell):
            return float(cell.replace(",", "."))
        if is_gap_among_numbers(cell.strip()):
            self.gap_words.add(cell)
            return np.nan
        return str(cell)

    def _rewritten(self, text: str) -> str:
        """The block with gaps and decimal marks as NumPy knows them."""
        mark = self.delimiter
        text = mark + text.replace("\n", f"{mark}\n{mark}") + mark  # every cell between two marks
        for word in self.gap_words:
            for gap in {word, " " + word} if mark + " " in text[:1000] else {word}:
                for _ in range(2):  # neighbouring gaps share a mark
                    text = text.replace(mark + gap + mark, f"{mark}nan{mark}")
        text = text[1:-1].replace(f"{mark}\n{mark}", "\n")
        return text.translate(_COMMA_TO_POINT) if self.decimal == "," else text

    def _load(self, lines: list[str], numbers: set[int], texts: set[int]) -> NDArray[Any]:
        """One record a line. Columns in neither set are only counted."""
        types = [
            (str(i), "f8" if i in numbers else "i4" if i in texts else "U1")
            for i in range(self.layout.width)
        ]
        return np.loadtxt(
            lines,
            np.dtype(types, align=True),
            comments=None,
            delimiter=self.delimiter,
            quotechar='"',
            converters={i: self.codebooks[i].__getitem__ for i in texts},
            ndmin=1,
        )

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

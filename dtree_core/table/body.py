"""Collects a table's body, block by block, into one array for each column."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.arrays import Floats, Ints, Mask, pick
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
from dtree_core.table.numbers import DecimalMark, evident_mark, is_code, parse_number
from dtree_core.table.words import is_gap_among_numbers

_WIDEST_FIELD = 2048
_NOT_A_CODE = r"(?! *(0\d+|\d{16,}) *$)"
_PLAIN_NUMBER = {
    mark: re.compile(
        rf"{_NOT_A_CODE} *[-+]?(\d+([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d\d?)? *", re.A
    )
    for mark in ".,"
}
# With a decimal comma a point may separate thousands, so it must not pass for a plain number.
_COMMA_TO_POINT = bytes.maketrans(b",.", b".x")


def _lines(block: bytes) -> list[str]:
    """One character a byte, which NumPy turns back into the same bytes in a text cell."""
    return block.decode("latin-1").removesuffix("\n").split("\n")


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

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Add rows of any shape, one cell at a time."""
        place = self._reserve(len(rows))
        self.lines[place] = [row.line for row in rows]
        named_width = self._named_width()
        self.short_lines += [row.line for row in rows if len(row.cells) < named_width]
        for i, cells in enumerate(self._columns(rows)):
            read = list(map(self._number_or_text, cells)) if i in self.plain else cells
            self._store(i, place, *self._encode(i, read))

    def add_regular(self, block: bytes, first_line: int) -> int:
        """Add whole lines at NumPy's speed. Returns how many, or 0 if any is not a regular row."""
        if block.isspace() or not block:
            return 0
        if b'"' in block and (b' "' in block or block[:-1].rpartition(b"\n")[2].count(b'"') % 2):
            return 0  # NumPy would take the first quote for text, and not miss the second's partner
        others = set(range(self.layout.width)) - self.plain
        is_rewritten = self.decimal == "," and self.plain
        lines = _lines(block)
        numbers = codes = None if is_rewritten else self._load(lines, self.plain, others)
        if numbers is None and self.plain:
            # The rewriting may spoil text cells, so those are read from the original.
            numbers = self._load(_lines(self._rewritten(block)), self.plain, set())
            codes = self._load(lines, set(), others) if others else numbers
        n_lines = len(lines)
        if numbers is None or codes is None or not len(numbers) == len(codes) == n_lines:
            return 0

        distinct = {i: distinct_bytes(codes[str(i)]) for i in others}
        if any(len(text) == codes[str(i)].itemsize for i in others for text in distinct[i][0]):
            return 0  # a text fills its field, and may have been cut short

        place = self._reserve(n_lines)
        self.lines[place] = np.arange(first_line, first_line + n_lines)
        for i in self.plain:
            self._store(i, place, None, numbers[str(i)])
        for i, (texts, index) in distinct.items():
            known, _ = self._encode(i, [text.decode() for text in texts])
            self._store(i, place, pick(known, index), None)
        return n_lines

    def finish(self, look_ups: Sequence[Callable[[Ints], list[str]]] = ()) -> Grid:
        for i, numbers in self.numbers.items():
            if (infinite := np.isinf(numbers)).any():  # NumPy reads it, but here it is a stray word
                self._store(i, infinite, np.array(self.codebooks[i]["inf"]), np.array(np.nan))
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

    def _rewritten(self, block: bytes) -> bytes:
        """The block with its gaps and decimal marks as NumPy knows them."""
        mark = self.delimiter.encode()
        line_end = mark + b"\n" + mark  # with these, every cell stands between two marks
        block = mark + block.replace(b"\r", b"").removesuffix(b"\n").replace(b"\n", line_end) + mark
        space = b" " if mark + b" " in block[:1000] else b""
        for word in sorted(self.gap_words) * 2:  # twice, as neighbouring gaps share a mark
            block = block.replace(mark + space + word.encode() + mark, mark + b"nan" + mark)
        block = block[len(mark) : -len(mark)].replace(line_end, b"\n")
        return block.translate(_COMMA_TO_POINT) if self.decimal == "," else block

    def _load(self, lines: list[str], numbers: set[int], texts: set[int]) -> NDArray[Any] | None:
        """One record a line, or None. Columns in neither set are only counted."""
        types = [
            (str(i), "f8" if i in numbers else self._field(i) if i in texts else "S1")
            for i in range(self.layout.width)
        ]
        try:
            return np.loadtxt(
                lines,
                np.dtype(types, align=True),
                comments=None,
                delimiter=self.delimiter,
                quotechar='"',
                ndmin=1,
            )
        except ValueError:
            return None

    def _reserve(self, n_rows: int) -> slice:
        self.n_rows += n_rows
        return slice(self.n_rows - n_rows, self.n_rows)

    def _store(
        self, i: int, place: slice | Mask, codes: Ints | None, numbers: Floats | None
    ) -> None:
        if codes is not None and (numbers is None or self.codebooks[i]):
            if i not in self.codes:
                self.codes[i] = np.full(len(self.lines), PLAIN, np.int32)
            self.codes[i][place] = codes
        if numbers is not None:
            if i not in self.numbers:
                self.numbers[i] = np.full(len(self.lines), np.nan)
            self.numbers[i][place] = numbers

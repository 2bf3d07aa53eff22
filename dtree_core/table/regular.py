"""A block of regular rows, read by NumPy: each row is one line, and has all its cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Array, Floats
from dtree_core.table.numbers import MOST_DIGITS, DecimalMark, has_fractions

# With a decimal comma a point may separate thousands, so it must not pass for a plain number.
_COMMA_TO_POINT = bytes.maketrans(b",.", b".x")
_GLANCE = 32  # rows, which show the fractions of most columns that have any


@dataclass(frozen=True)
class Block:
    data: bytes
    delimiter: str
    width: int

    def read(
        self,
        plain: Collection[int],
        fields: Mapping[int, str],
        decimal: DecimalMark,
        gap_words: Collection[str],
    ) -> dict[int, Array] | None:
        """Numbers for the `plain` columns, and bytes in `fields`. None if a row is not regular."""
        data, floats = self.data, dict.fromkeys(plain, "f8")
        if data.isspace() or not data or not self.delimiter.isascii():
            return None
        if b'"' in data and (b' "' in data or data[:-1].rpartition(b"\n")[2].count(b'"') % 2):
            return None  # NumPy would take the first quote for text, and not miss a second one
        if not plain:
            return self._load(data, fields)
        if decimal == "." and (columns := self._load(data, {**floats, **fields})):
            return columns

        # Rewriting may spoil text cells, so those are read from the original.
        points = _COMMA_TO_POINT if decimal == "," else None
        numbers = self._load(data.translate(points), floats) if points else None
        if numbers is None and self.width > 1:  # an empty line is not always a gap
            numbers = self._load(self._filled(gap_words).translate(points), floats, margin=1)
        texts = self._load(data, fields) if numbers and fields else {}
        return None if numbers is None or texts is None else numbers | texts

    def with_codes(self, numbers: Mapping[int, Floats]) -> set[int]:
        """The columns in which NumPy may have taken a code, such as 007, for a number."""
        whole = {i for i, values in numbers.items() if not has_fractions(values[:_GLANCE])}
        coded = {i for i in whole if np.fmax.reduce(numbers[i]) >= 10.0**MOST_DIGITS}
        if whole and self._has_leading_zero(0 in whole):
            is_padded = b" " in self.data or b"\t" in self.data
            texts = self._load(self.data, dict.fromkeys(whole, "S32" if is_padded else "S2"))
            coded |= {i for i in whole if texts is None or _starts_a_code(texts[i])}
        return coded

    def _has_leading_zero(self, in_first_column: bool) -> bool:
        """In any cell. This quick search spares most blocks a second reading."""
        data, before = self.data, {self.delimiter, '"', " ", "\t", *("\n" * in_first_column)}
        marks = (re.escape(mark.encode()) for mark in before if mark.encode() in data)
        return bool(re.match(rb"0\d", data)) or any(re.search(m + rb"0\d", data) for m in marks)

    def _filled(self, gap_words: Collection[str]) -> bytes:
        """The block with `nan` in each gap, and a margin: an empty cell at both ends of a line."""
        mark, lines = self.delimiter.encode(), self.data.replace(b"\r", b"").removesuffix(b"\n")
        data = mark + lines.replace(b"\n", mark + b"\n" + mark) + mark
        space = b" " if mark + b" " in data[:1000] else b""
        for word in sorted(gap_words):
            gap = space + word.encode() + mark
            # Neighbouring gaps share a mark, so a run of them is one match.
            run = b"%b(?:%b)*" % (re.escape(mark + gap), re.escape(gap))
            data = re.sub(run, lambda found: mark + (b"nan" + mark) * found[0].count(mark, 1), data)
        return data

    def _load(
        self, data: bytes, types: Mapping[int, str], margin: int = 0
    ) -> dict[int, Array] | None:
        """The columns that have a type. The others are only counted."""
        # One character a byte, which NumPy turns back into the same bytes in a text cell.
        lines = data.decode("latin-1").removesuffix("\n").split("\n")
        columns = range(-margin, self.width + margin)
        record = np.dtype([(str(i), types.get(i, "S1")) for i in columns], align=True)
        try:
            rows = np.loadtxt(
                lines, record, comments=None, delimiter=self.delimiter, quotechar='"', ndmin=1
            )
        except ValueError:
            return None
        return {i: rows[str(i)] for i in types} if len(rows) == len(lines) else None


def _starts_a_code(cells: Array) -> bool:
    low: Array = np.strings.lstrip(cells[cells < b"1"])  # blanks sort before digits
    return bool(((low >= b"00") & (low < b"0:")).any())  # and a colon follows the 9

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
_ROOM_FOR_A_CODE = "S32"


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
        if data.isspace() or not data:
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
        numbers = numbers or self._load(self._filled(gap_words).translate(points), floats)
        texts = self._load(data, fields) if numbers and fields else {}
        return None if numbers is None or texts is None else numbers | texts

    def with_codes(self, numbers: Mapping[int, Floats]) -> set[int]:
        """The columns in which NumPy has taken a code, such as 007, for a number."""
        whole = {i for i, values in numbers.items() if not has_fractions(values)}
        coded = {i for i in whole if (numbers[i] >= 10.0**MOST_DIGITS).any()}
        if whole and self._has_leading_zero(0 in whole):
            texts = self._load(self.data, dict.fromkeys(whole, _ROOM_FOR_A_CODE))
            coded |= {i for i in whole if texts is None or _has_padded_digits(texts[i])}
        return coded

    def _has_leading_zero(self, in_first_column: bool) -> bool:
        """In any cell. This quick search spares most blocks a second reading."""
        data = b"\n" + self.data
        before = {self.delimiter, '"', " ", "\t", *("\n" * in_first_column)}
        marks = (re.escape(mark.encode()) for mark in before if mark.encode() in data)
        return any(re.search(mark + rb"0\d", data) for mark in marks)

    def _filled(self, gap_words: Collection[str]) -> bytes:
        """The block with `nan` in each gap."""
        mark, data = self.delimiter.encode(), b"\n" + self.data.removesuffix(b"\n") + b"\n"
        words = b"|".join(re.escape(word.encode()) for word in sorted(gap_words))
        gap = rb" ?(?:%b)(?=[%b\r\n])" % (words, re.escape(mark))
        # Two searches that each start with a fixed byte are quicker than one for either byte.
        data = (mark + b"nan").join(re.split(re.escape(mark) + gap, data))
        return re.sub(rb"\n(?![\r\n])" + gap, b"\nnan", data)[1:]

    def _load(self, data: bytes, types: Mapping[int, str]) -> dict[int, Array] | None:
        """The columns that have a type. The others are only counted."""
        # One character a byte, which NumPy turns back into the same bytes in a text cell.
        lines = data.decode("latin-1").removesuffix("\n").split("\n")
        record = np.dtype([(str(i), types.get(i, "S1")) for i in range(self.width)], align=True)
        try:
            rows = np.loadtxt(
                lines, record, comments=None, delimiter=self.delimiter, quotechar='"', ndmin=1
            )
        except ValueError:
            return None
        return {i: rows[str(i)] for i in types} if len(rows) == len(lines) else None


def _has_padded_digits(cells: Array) -> bool:
    low: Array = np.strings.strip(cells[cells < b"1"])  # blanks sort before digits
    padded = low[np.strings.startswith(low, b"0") & (low != b"0")]
    return bool(np.strings.isdigit(padded).any())

"""Tables for a terminal, where a Chinese character takes two places."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence


def width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def aligned(rows: Sequence[Sequence[str]], n_left: int) -> list[str]:
    """A line for each row. The first columns are set to the left, and the rest to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(place: int, cell: str) -> str:
        room = " " * (widths[place] - width(cell))
        return cell + room if place < n_left else room + cell

    return ["  ".join(map(padded, range(len(row)), row)).rstrip() for row in rows]

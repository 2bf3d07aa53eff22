"""The user's text, made fit for a sentence, a line or a table in a terminal."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def one_line(text: str) -> str:
    """Line breaks and terminal codes in a user's text are shown, not obeyed."""
    return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


def shorten(text: str, length: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def few(names: Sequence[object], most: int = 6) -> list[object]:
    return [*names[:most], "…"] if len(names) > most else list(names)


def width(text: str) -> int:
    """A Chinese character takes two places."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def aligned(rows: Sequence[Sequence[str]], n_left: int) -> list[str]:
    """A line for each row. The first columns are set to the left, and the rest to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(place: int, cell: str) -> str:
        room = " " * (widths[place] - width(cell))
        return cell + room if place < n_left else room + cell

    return ["  ".join(map(padded, range(len(row)), row)).rstrip() for row in rows]

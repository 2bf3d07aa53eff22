"""Where the table is among a file's rows: the titles above it, and its header."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from dtree_core.messages import InputError, Message, message
from dtree_core.plain_text import shorten
from dtree_core.table.cells import Cell, Cells, cell_text
from dtree_core.table.column import Kind
from dtree_core.table.kinds import is_measure
from dtree_core.table.numbers import DecimalMark
from dtree_core.table.options import ReadOptions, check_size
from dtree_core.table.words import is_gap_among_numbers, tidy

HEAD_ROWS = 64  # the rows from which the layout is judged
MAX_TITLES = 30
MAX_VOTERS = 50  # columns
NAME_OVER_NUMBERS = 3  # the strongest vote for a header
_BRACKETED = re.compile(r"[(\[（][^\d]*\d?[)\]）]")
_RULE = re.compile(r"(?=.*(--|==))[-=:+| ]{3,}")


class Row(NamedTuple):
    line: int  # from 1
    cells: Sequence[Cell]


@dataclass
class Layout:
    header: list[str] | None
    width: int
    first_line: int  # of the body
    skip_rows: int = 0
    notes: list[Message] = field(default_factory=list)


@dataclass
class Grid:
    """What every format is read into: the body's cells, column by column."""

    layout: Layout
    columns: list[Cells]
    decimal: DecimalMark = "."
    short_lines: list[int] = field(default_factory=list)
    kinds: list[Kind | None] | None = None  # if the file states them


def is_blank(cells: Sequence[Cell]) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in cells)


def head_of(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if not is_blank(row.cells)), HEAD_ROWS))


def find_layout(rows: Sequence[Row], options: ReadOptions, known: Collection[str]) -> Layout:
    """`rows` are the file's first; `known` holds names to expect."""
    skip_rows = options.get("skip_rows")
    head = head_of(row for row in rows if row.line > (skip_rows or 0))
    check_size(0, max((_extent(row.cells) for row in head), default=0))
    word_of = {cell: tidy(cell_text(cell)) for cell in {c for row in head for c in row.cells}}
    tidied = {row.line: [word_of[cell] for cell in row.cells] for row in head}
    lines = [line for line, cells in tidied.items() if not _is_rule(cells)]
    words = [tidied[line] for line in lines]
    if not words:
        raise InputError("table.empty")

    named = next((i for i, cells in enumerate(words) if _names_known(cells, known)), None)
    start = 0 if skip_rows is not None else _count_titles(lines, words) if named is None else named
    top, body = words[start], words[start + 1 :]
    width = Counter(map(len, words[start:])).most_common(1)[0][0]
    layout = Layout(None, width, lines[start], skip_rows or (lines[start] - 1 if start else 0))
    if start:
        text = preview(words[0])
        layout.notes.append(message("table.titles_skipped", count=layout.skip_rows, text=text))

    has_header = options.get("header", named == start or None)
    if has_header is None:
        votes = _header_votes(top, body)
        has_header = votes >= 0
        if votes < 0:
            layout.notes.append(message("table.no_header"))
        elif votes <= 1 and min(_column_votes(top, body)) < 0:
            layout.notes.append(message("table.header_guessed", text=preview(top)))
    if has_header:
        layout.header = ["", *top] if _lacks_corner(top, body) else top
        layout.width = len(layout.header)
        layout.first_line += 1
        if layout.first_line in tidied and layout.first_line not in lines:  # a rule
            layout.first_line += 1
        if skip_rows is None and len(body) > 2 and _is_subheading(body[0], body[1:]):
            _take_subheading(layout, layout.header, body[0], lines[start + 1])
    elif not start and lines[0] == head[0].line:
        layout.first_line = layout.skip_rows + 1  # the first rows may be blank
    return layout


def _take_subheading(layout: Layout, header: list[str], cells: Sequence[str], line: int) -> None:
    """A second header row holds units, or the names of columns that share one heading."""
    pairs = list(zip(header, cells, strict=False))
    has_names = any(lower and not upper for upper, lower in pairs)
    if has_names:
        header[: len(pairs)] = [lower or upper for upper, lower in pairs]
    key = "table.subheading_used" if has_names else "table.units_skipped"
    layout.notes.append(message(key, line=line, text=preview(cells)))
    layout.first_line = line + 1


def _is_rule(cells: Sequence[str]) -> bool:
    """A line drawn with dashes, or one of characters that cannot be seen."""
    return all(_RULE.fullmatch(cell) for cell in cells if cell)


def _extent(cells: Sequence[Cell]) -> int:
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1] != ""), 0)


def _names_known(cells: Sequence[str], known: Collection[str]) -> bool:
    names = set(cells).intersection(known)
    return 2 * len(names) > len(known) or len(names) == len(cells)


def _lacks_corner(header: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """R writes no name, not even an empty one, above its row numbers."""
    return len(body) > 1 and all(
        len(cells) == len(header) + 1 and cells[0] == str(number)
        for number, cells in enumerate(body, 1)
    )


def _count_titles(lines: Sequence[int], words: Sequence[Sequence[str]]) -> int:
    """Titles are the rows above the header that are emptier than it or set apart from it."""
    filled = [sum(map(bool, cells)) for cells in words]
    usual = sorted(filled)[len(filled) * 3 // 4]

    def is_lone(row: int) -> bool:
        is_corner_header = usual == 2 and words[row][0] == "" and _extent(words[row]) == 2
        is_sparse = filled[row] == 1 < usual and not is_corner_header
        return is_sparse and not _belongs(words[row], words[row + 1 :])

    def stands_out(row: int, start: int) -> bool:
        above = filled[start:row]
        is_fuller = max(above) < min(filled[row], usual)
        is_apart = lines[row] > lines[row - 1] + 1 and sum(n >= usual for n in above) <= 2
        return is_fuller or is_apart or all(cells[0][:1] == "#" for cells in words[start:row])

    start = 0
    while start < min(MAX_TITLES, len(words) - 1):
        later = range(start + 1, min(MAX_TITLES, len(words) - 2))
        headers = (r for r in later if stands_out(r, start) and _is_plain_header(words, start, r))
        following = start + 1 if is_lone(start) else next(headers, None)
        if following is None:
            break
        start = following
    return start


def _is_plain_header(words: Sequence[Sequence[str]], rival: int, row: int) -> bool:
    """Whether a row is a header beyond doubt, and a better one than an earlier row."""
    cells, body = words[row], words[row + 1 :]
    if cells == words[rival] or any(map(is_measure, cells)):
        return False
    votes = _column_votes(cells, body)
    is_evident = sum(vote > 0 for vote in votes) >= 2 or NAME_OVER_NUMBERS in votes
    return min(votes) >= 0 and is_evident and sum(votes) >= _header_votes(words[rival], body)


def _belongs(cells: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether a row is data with many gaps: it is like the rows below, and no header follows."""
    is_like = len(cells) == len(body[0]) and _header_votes(cells, body) < 0
    return is_like and _header_votes(body[0], body[1:]) < 0


def _header_votes(cells: Sequence[str], body: Sequence[Sequence[str]]) -> int:
    if len(cells) > 2 and list(cells) == [str(i) for i in range(len(cells))]:
        return 1  # what pandas writes for columns without names
    votes = _column_votes(cells, body)
    if NAME_OVER_NUMBERS in votes and cells in body:  # the header is repeated further down
        votes = _column_votes(cells, [row for row in body if row != cells])
    return sum(votes)


def _is_subheading(cells: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether all that a row has is words such as kg, each above a column of numbers."""
    filled = [(i, cell) for i, cell in enumerate(cells) if cell]
    if all(_BRACKETED.fullmatch(cell) for _, cell in filled):
        return len(body) > 1 and not any(_BRACKETED.fullmatch(cell) for cell in body[0])
    if any(is_measure(cell) for _, cell in filled[:MAX_VOTERS]):
        return False
    words = ["unit" if cell == "-" else cell for cell in cells]
    votes = _column_votes(words, body) if len(cells) > 1 else []
    return all(votes[i : i + 1] == [NAME_OVER_NUMBERS] for i, _ in filled[:MAX_VOTERS])


def _column_votes(cells: Sequence[str], body: Sequence[Sequence[str]]) -> list[int]:
    """For each column, how much its top cell looks like a name (above 0) or a value (below)."""
    votes = []
    for i, cell in enumerate(cells[:MAX_VOTERS]):
        column = [row[i] for row in body if i < len(row)]
        gaps = set(filter(is_gap_among_numbers, set(column)))
        below = [word for word in column if word not in gaps]
        if is_gap_among_numbers(cell):
            votes.append(0)
        elif _mostly_measures(below[:9]):
            is_year = _is_year(cell) and not any(map(_is_year, below))
            votes.append(0 if is_year else -2 if is_measure(cell) else NAME_OVER_NUMBERS)
        elif cell in below or (not below and is_measure(cell)):
            votes.append(-1)
        else:
            # A value seen nowhere else is the more surprising, the more the others recur.
            counts = Counter(below).values()
            votes.append(any(n > 1 for n in counts) + (len(below) > 3 and min(counts) > 1))
    return votes


def _mostly_measures(words: Sequence[str]) -> bool:
    measures = (True for word in words if is_measure(word))
    return any(islice(measures, len(words) // 2, None))  # stops as soon as it is sure


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdigit() and text[:2] in ("19", "20")


def preview(cells: Sequence[Cell]) -> str:
    return shorten(" ".join(map(cell_text, cells)))

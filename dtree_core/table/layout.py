"""Where the table is among a file's rows: titles above it, its header, totals below it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from dtree_core.messages import InputError, Message, message
from dtree_core.table.cells import Cell, Cells, cell_text
from dtree_core.table.column import Kind
from dtree_core.table.kinds import is_measure, shorten
from dtree_core.table.numbers import DecimalMark
from dtree_core.table.options import ReadOptions, check_size
from dtree_core.table.words import TOTAL, is_gap_among_numbers, tidy

HEAD_ROWS = 64  # the rows from which the layout is judged
MAX_TITLES = 30
MAX_FOOTERS = 10
_RULE = re.compile(r"[-=:+| ]*(---|===)[-=:+| ]*")


class Row(NamedTuple):
    line: int  # from 1
    cells: Sequence[Cell]


@dataclass
class Layout:
    header: list[str] | None
    width: int
    first_line: int  # of the body
    titles: list[Row]
    skip_rows: int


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


def find_layout(head: Sequence[Row], options: ReadOptions, known: Collection[str]) -> Layout:
    """`head` holds the first rows that are not blank; `known` holds names to expect."""
    skip_rows = options.get("skip_rows")
    rows = [row for row in head if row.line > (skip_rows or 0)][:HEAD_ROWS]
    check_size(0, max((_extent(row.cells) for row in rows), default=0))
    words = [[tidy(cell_text(cell)) for cell in row.cells] for row in rows]
    kept = [i for i, cells in enumerate(words) if not _RULE.fullmatch("".join(cells))]
    rules = {row.line for row in rows} - {rows[i].line for i in kept}
    rows, words = [rows[i] for i in kept], [words[i] for i in kept]
    if not rows:
        raise InputError("table.empty")

    named = next((i for i, cells in enumerate(words) if _names_known(cells, known)), None)
    if skip_rows is not None:
        start = 0
    elif named is not None:
        start = named
    else:
        start = _count_titles(rows, words)
    top, body = words[start], words[start + 1 :]
    has_header = options.get("header", named == start or _header_votes(top, body) >= 0)

    width = Counter(len(cells) for cells in words[start:]).most_common(1)[0][0]
    if has_header:
        if _lacks_corner(top, body):
            top = ["", *top]
        width = len(top)
    line = rows[start].line
    first_line = line + has_header
    first_line += first_line in rules
    skipped = skip_rows or (line - 1 if start else 0)
    return Layout(top if has_header else None, width, first_line, rows[:start], skipped)


def _extent(cells: Sequence[Cell]) -> int:
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1] != ""), 0)


def _names_known(cells: Sequence[str], known: Collection[str]) -> bool:
    return 2 * len(set(cells).intersection(known)) > len(known)


def _lacks_corner(header: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """R writes no name, not even an empty one, above its row numbers."""
    return len(body) > 1 and all(
        len(cells) == len(header) + 1 and cells[0] == str(number)
        for number, cells in enumerate(body, 1)
    )


def _count_titles(rows: Sequence[Row], words: Sequence[Sequence[str]]) -> int:
    """Titles are the rows above the header that are emptier than it or set apart from it."""
    filled = [sum(map(bool, cells)) for cells in words]
    usual = sorted(filled)[len(filled) * 3 // 4]
    start = 0
    for i in range(min(MAX_TITLES, len(rows) - 1)):
        if i < start:
            continue
        is_corner_header = usual == 2 and words[i][0] == "" and _extent(words[i]) == 2
        is_lone = filled[i] == 1 < usual and not is_corner_header
        if is_lone and not _belongs(words[i], words[i + 1 :]):
            start = i + 1
            continue
        for below in range(i + 1, min(i + MAX_TITLES, len(rows) - 2)):
            is_apart = rows[below].line > rows[below - 1].line + 1
            is_comment = all(cells[0].startswith("#") for cells in words[i:below])
            is_fuller = filled[below] > max(filled[i:below])
            if (is_fuller or is_apart or is_comment) and _is_plain_header(words, i, below):
                start = below
                break
        if start <= i:
            break
    return start


def _is_plain_header(words: Sequence[Sequence[str]], rival: int, row: int) -> bool:
    """Whether a row is a header beyond doubt, and a better one than an earlier row."""
    cells, body = words[row], words[row + 1 :]
    if cells == words[rival] or any(map(is_measure, cells)):
        return False
    votes = _column_votes(cells, body)
    return min(votes) >= 0 and sum(votes) >= 2 and sum(votes) >= _header_votes(words[rival], body)


def _belongs(cells: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether a row is data with many gaps: its cell is like the one just below it."""
    return len(cells) == len(body[0]) and _header_votes(cells, body) < 0 > _header_votes(
        body[0], body[1:]
    )


def _header_votes(cells: Sequence[str], body: Sequence[Sequence[str]]) -> int:
    if len(cells) > 2 and list(cells) == [str(i) for i in range(len(cells))]:
        return 1  # what pandas writes for columns without names
    body = (
        [row for row in body if row != cells or len(set(cells)) < len(cells)]
        if (body.count(cells) and _has_text_over_numbers(cells, body))
        else body
    )
    return sum(_column_votes(cells, body))


def _has_text_over_numbers(cells: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    return 3 in _column_votes(cells, body)


def _column_votes(cells: Sequence[str], body: Sequence[Sequence[str]]) -> list[int]:
    """For each column, how much its top cell looks like a name (above 0) or a value (below)."""
    votes = []
    for i, cell in enumerate(cells[:50]):
        below = [row[i] for row in body if i < len(row) and not is_gap_among_numbers(row[i])]
        if is_gap_among_numbers(cell):
            votes.append(0)
        elif 2 * sum(map(is_measure, below[:9])) > len(below[:9]):
            is_year = _is_year(cell) and not any(map(_is_year, below))
            votes.append(0 if is_year else -2 if is_measure(cell) else 3)
        elif cell in below or (not below and is_measure(cell)):
            votes.append(-1)
        else:
            votes.append(int(len(set(below)) < len(below)))
    return votes


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdigit() and text[:2] in ("19", "20")


def drop_other_rows(grid: Grid, skip_footer: int | None) -> tuple[int, list[Message]]:
    """Remove blank rows, repeats of the header and the footer. Returns the footer's length."""
    columns, header = grid.columns, grid.layout.header
    blank = np.ones(len(columns[0]), bool)
    repeat = np.full(len(blank), header is not None and len(columns) > 1)
    for i, column in enumerate(columns):
        if blank.any():
            blank &= column.blank()
        if header and header[i] and repeat.any():
            repeat &= column.where(header[i].__eq__)
    rows = np.flatnonzero(~(blank | repeat))
    n_footer = _count_footer(columns, rows) if skip_footer is None else min(skip_footer, len(rows))
    kept, footer = np.split(rows, [len(rows) - n_footer])

    notes = []
    if repeat.any():
        place = line_of(columns[0], int(repeat.argmax()))
        notes.append(message("table.header_repeated", line=place, count=int(repeat.sum())))
    if n_footer:
        text = _preview([column.take(footer[:1]).written()[0] for column in columns])
        line = line_of(columns[0], footer[0])
        notes.append(message("table.footer_skipped", count=n_footer, line=line, text=text))
    if len(kept) < len(blank):
        is_prefix = len(kept) and kept[-1] == len(kept) - 1
        for i, column in enumerate(columns):  # one at a time, so that only one is held twice
            columns[i] = column.take(slice(len(kept)) if is_prefix else kept)
    return n_footer, notes


def line_of(column: Cells, row: int) -> int:
    return row + 1 if column.lines is None else int(column.lines[row])


def _count_footer(columns: Sequence[Cells], rows: np.ndarray) -> int:
    """The last rows that are totals or remarks: they start with a word found nowhere else."""
    for n_footer, row in enumerate(rows[: -MAX_FOOTERS - 1 : -1]):
        cells = [column.take(slice(row, row + 1)) for column in columns]
        filled = [i for i, cell in enumerate(cells) if not cell.blank()[0]]
        first = columns[filled[0]]
        code = first.codes[row]
        if code < 0 or len(columns) == 1 or n_footer + 2 >= len(rows):
            return n_footer
        word = tidy(first.texts[code])
        is_remark = len(filled) == 1 and filled[0] < len(columns) - 1 and not is_measure(word)
        is_remark &= len(word) > 3 and not is_gap_among_numbers(word)
        is_total = TOTAL.fullmatch(word) and all(
            cells[i].codes[0] < 0 or _is_figure(tidy(cells[i].written()[0])) for i in filled[1:]
        )
        if not (is_remark or is_total or word.startswith("# ")) or first.counts()[code] > 1:
            return n_footer
        if is_total and word.lower() in ("average", "mean") and len(filled) == len(columns):
            return n_footer  # as likely a grade
    return min(MAX_FOOTERS, len(rows))


def _is_figure(word: str) -> bool:
    return is_measure(word) or is_gap_among_numbers(word)


def title_note(titles: Sequence[Row]) -> Message:
    return message("table.titles_skipped", count=len(titles), text=_preview(titles[0].cells))


def _preview(cells: Sequence[Cell]) -> str:
    return shorten(" ".join(map(cell_text, cells)))

"""Rows that are no part of the table: blank ones, repeats of the header, totals and remarks."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.messages import Message, message
from dtree_core.table.cells import Cells
from dtree_core.table.kinds import is_measure
from dtree_core.table.layout import Grid, preview
from dtree_core.table.words import TOTAL, is_gap_among_numbers, tidy

MAX_FOOTER_ROWS = 10
_PROSE = re.compile(r"[ :：。*`]|.{10}")


def drop_other_rows(
    grid: Grid, skip_footer: int | None, keep_blank: bool
) -> tuple[int, list[Message]]:
    """Remove them from the grid. Returns the footer's length, and notes."""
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
    if keep_blank:  # but not those below the table, which spreadsheets leave behind
        end = kept[-1] + 1 if len(kept) else len(blank) * (not n_footer)
        kept = np.flatnonzero(~repeat[:end])

    notes = []
    if repeat.any():
        line = columns[0].line(int(repeat.argmax()))
        notes.append(message("table.header_repeated", line=line, count=int(repeat.sum())))
    if n_footer:
        text, line = preview(_words(columns, footer[0])), columns[0].line(footer[0])
        notes.append(message("table.footer_skipped", count=n_footer, line=line, text=text))
    if len(kept) < len(blank):
        is_prefix = len(kept) and kept[-1] == len(kept) - 1
        for i, column in enumerate(columns):  # one at a time, so that only one is held twice
            columns[i] = column.take(slice(len(kept)) if is_prefix else kept)
    return n_footer, notes


def _count_footer(columns: Sequence[Cells], rows: Ints) -> int:
    n_footer = 0
    while n_footer < min(MAX_FOOTER_ROWS, len(rows) - 2) and len(columns) > 1:
        if not _is_footer(columns, rows[-1 - n_footer]):
            break
        n_footer += 1
    return n_footer


def _is_footer(columns: Sequence[Cells], row: int) -> bool:
    """A total or a remark starts with words that its column has nowhere else."""
    first = next(column for column in columns if not column.take(slice(row, row + 1)).blank()[0])
    code = first.codes[row]
    if code < 0 or first.counts()[code] > 1 or is_measure(label := tidy(first.texts[code])):
        return False
    rest = [word for word in _words(columns, row) if word and word != label]
    if TOTAL.fullmatch(label):
        is_grade = label.lower() == "average" and len(rest) == len(columns) - 1
        return not is_grade and all(is_measure(w) or is_gap_among_numbers(w) for w in rest)
    is_alone = not rest and first is not columns[-1]
    return label.startswith("# ") or (is_alone and bool(_PROSE.search(label)))


def _words(columns: Sequence[Cells], row: int) -> list[str]:
    return [tidy(column.text(row)) for column in columns]

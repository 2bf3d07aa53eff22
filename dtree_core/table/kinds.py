"""From cells to a typed column: numbers, dates or categories, with a note on each doubt."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from dtree_core.messages import Message, message
from dtree_core.plain_text import shorten
from dtree_core.table.categories import read_categories
from dtree_core.table.cells import Cells
from dtree_core.table.column import GAP, Column, ColumnSpec, Kind
from dtree_core.table.dates import ORDERS, DateOrder, format_date, parse_date
from dtree_core.table.numbers import (
    SUFFIXES,
    DecimalMark,
    Number,
    evident_mark,
    format_number,
    has_fractions,
    is_code,
    parse_number,
)
from dtree_core.table.words import is_gap_among_numbers, tidy

SAMPLE = 200  # distinct texts that are tried before a whole column is
FEW_VALUES = 10
STRAY_SHARE = 0.2


@dataclass(frozen=True)
class Style:
    """How a file writes its values."""

    decimal: DecimalMark | None = None  # as the user said
    likely_decimal: DecimalMark = "."  # for a column whose own cells leave it open
    date_order: DateOrder | None = None
    likely_date_order: DateOrder | None = None
    missing: tuple[str, ...] = ()

    def like(self, spec: ColumnSpec, cells: Cells) -> Style:
        """This style, with whatever it leaves open settled as in a training column."""
        has_commas = any("," in text for text in cells.texts)
        return replace(
            self,
            likely_decimal=spec.decimal if has_commas else self.likely_decimal,
            likely_date_order=spec.date_order or self.likely_date_order,
            missing=tuple(dict.fromkeys(self.missing + spec.missing)),
        )


def read_column(name: str, cells: Cells, style: Style, kind: Kind | None = None) -> Column:
    """Read the cells as the given kind, or as the kind that suits them."""
    if kind == "category":
        return read_categories(name, cells, style.missing)
    words = _words(cells, style)
    if kind:
        return (_numbers if kind == "number" else _dates)(name, cells, words, style)

    sample = _sample(words)
    if not sample and cells.numbers is not None and not np.isnan(cells.numbers).all():
        return _numbers(name, cells, words, style)
    doubts: tuple[Message, ...] = ()
    if len(cells.plain_numbers()) or any(map(parse_number, sample)):
        column = _numbers(name, cells, words, style)
        n_known, n_strays = _n_known(column), len(stray_rows(column, style))
        code = next(filter(is_code, words), None)
        units = _units(words)
        if len(units) > 1:
            doubts = (message("table.mixed_units", column=name, units=units),)
        elif code and not has_fractions(column.values):
            doubts = (message("table.codes", column=name, text=code),)
        elif _strays_are_slips(column, style):
            return column
        elif n_known > n_strays:
            doubts = (_stray_note("table.numbers_among_text", column, style),)
    if any(not word.isdigit() and _is_date(word) for word in sample):
        column = _dates(name, cells, words, style)
        if _n_known(column) > len(stray_rows(column, style)):
            return column
    column = read_categories(name, cells, style.missing)
    return replace(column, notes=doubts + column.notes)


def stray_rows(column: Column, style: Style) -> list[int]:
    """The rows of a number or date column that hold something, though nothing readable."""
    cells = column.as_cells()
    words = _words(cells, style) if cells.texts and np.isnan(column.values).any() else []
    if not any(words):
        return []
    unread = np.isnan(column.values)
    filled = np.isinf(cells.spread(np.inf if word else GAP for word in words))
    rows: list[int] = np.flatnonzero(unread & filled).tolist()
    return rows


def _words(cells: Cells, style: Style) -> list[str]:
    """Each text tidied; empty if it is a gap or no row holds it."""
    declared = _missing_numbers(style)

    def is_gap(word: str) -> bool:
        is_declared = word in style.missing or bool(declared and _number_in(word) in declared)
        return is_declared or is_gap_among_numbers(word)

    used = zip(map(tidy, cells.texts), cells.counts().tolist(), strict=True)
    return [word if count and not is_gap(word) else "" for word, count in used]


def _missing_numbers(style: Style) -> list[float]:
    """Declared as -999, a gap may also be written -999.0."""
    return [number for number in map(_number_in, style.missing) if number is not None]


def _number_in(word: str) -> float | None:
    number = parse_number(word)
    return number.value(".") if number else None


def _sample(words: Sequence[str]) -> list[str]:
    filled = [word for word in words if word]
    return filled[:: len(filled) // SAMPLE + 1]


def _numbers(name: str, cells: Cells, words: Sequence[str], style: Style) -> Column:
    parsed = [parse_number(word) for word in words]
    evident = style.decimal or evident_mark(parsed)
    mark = evident or style.likely_decimal
    values = cells.spread(number.value(mark) if number else GAP for number in parsed)
    if declared := _missing_numbers(style):
        values = np.where(np.isin(values, declared), GAP, values)

    notes = []
    readable = [(word, number) for word, number in zip(words, parsed, strict=True) if number]
    unit = next((number.unit for _, number in readable if number.unit), "")
    doubtful = next(((word, n) for word, n in readable if n.is_ambiguous), None)
    if doubtful and not evident and ("," in doubtful[0] or mark == ","):
        value = format_number(doubtful[1].value(mark), unit)
        notes.append(message("table.decimal_guessed", column=name, text=doubtful[0], value=value))
    if unit in SUFFIXES and (bare := _bare_number(cells, readable, mark)):
        notes.append(message("table.unit_assumed", column=name, text=bare, unit=unit))
    spec = ColumnSpec(name, "number", missing=style.missing, unit=unit, decimal=mark)
    return _with_stray_note(Column(spec, values, cells, tuple(notes)), style)


def _bare_number(cells: Cells, readable: Sequence[tuple[str, Number]], mark: DecimalMark) -> str:
    """One that is written with no unit and would need one, as 0 does not."""
    words = (word for word, number in readable if number.value(mark) and not number.unit)
    plain = cells.plain_numbers()
    return next(chain(words, map(format_number, plain[plain != 0])), "")


def _dates(name: str, cells: Cells, words: Sequence[str], style: Style) -> Column:
    if cells.numbers is not None:
        cells = cells.as_text()
        words = _words(cells, style)
    fixed = style.date_order
    open_words = [word for word in words if word and not word[:4].isdigit()]
    open_words = list({word.partition(" ")[0]: word for word in open_words}.values())  # one a day
    orders = [fixed] if fixed else _best_date_orders(open_words)
    order = style.likely_date_order if style.likely_date_order in orders else orders[0]
    values = cells.spread(parse_date(word, order) for word in words)
    has_time = has_fractions(values)

    notes = []
    for word in open_words:
        if len({parse_date(word, other) for other in orders} - {math.nan}) > 1:
            value = format_date(parse_date(word, order), has_time)
            notes.append(message("table.date_order_guessed", column=name, text=word, value=value))
            break
    matters = any(word[0].isdigit() and not word[3:4].isalpha() for word in open_words)
    spec = ColumnSpec(
        name,
        "date",
        missing=style.missing,
        date_order=order if matters else None,
        has_time=has_time,
    )
    return _with_stray_note(Column(spec, values, cells, tuple(notes)), style)


def _best_date_orders(words: Sequence[str]) -> list[DateOrder]:
    """The orders of day, month and year under which the most words are dates."""
    misses = [sum(math.isnan(parse_date(word, order)) for word in words) for order in ORDERS]
    return [order for order, n in zip(ORDERS, misses, strict=True) if n == min(misses)]


def _is_date(word: str) -> bool:
    return any(not math.isnan(parse_date(word, order)) for order in ORDERS)


def is_measure(word: str) -> bool:
    """Whether a cell is a number or a date."""
    return bool(parse_number(word)) or _is_date(word)


def _strays_are_slips(column: Column, style: Style) -> bool:
    """Whether the words among the numbers are accidents, unlike `more` in 2, 4, more."""
    strays = stray_rows(column, style)
    if not strays:
        return True
    n_known = _n_known(column)
    n_distinct = len(np.unique(column.values)) - 1  # all the gaps count as one value
    if len(strays) <= max(STRAY_SHARE * (n_known + len(strays)), n_known >= 3):
        return n_distinct > min(FEW_VALUES, n_known / 2) or has_fractions(column.values)
    n_words = len(np.unique(column.as_cells().codes[strays]))
    return n_distinct > FEW_VALUES * n_words


def _with_stray_note(column: Column, style: Style) -> Column:
    if not stray_rows(column, style):
        return column
    note = _stray_note(f"table.not_a_{column.spec.kind}", column, style)
    return replace(column, notes=(*column.notes, note))


def _stray_note(key: str, column: Column, style: Style) -> Message:
    rows = stray_rows(column, style)
    text, place = column.as_cells().text(rows[0]), column.as_cells().place(rows[0])
    return message(key, column=column.spec.name, text=shorten(text), place=place, count=len(rows))


def _units(words: Iterable[str]) -> list[str]:
    one_of_each = {word.strip("0123456789.,"): word for word in words if word}.values()
    return sorted({number.unit for number in map(parse_number, one_of_each) if number} - {""})


def _n_known(column: Column) -> int:
    return int(np.count_nonzero(~np.isnan(column.values)))

"""New rows, read the way the training columns were."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.messages import InputError
from dtree_core.plain_text import shorten
from dtree_core.table.column import GAP, UNSEEN, Column, ColumnSpec
from dtree_core.table.in_memory import as_column, is_finite_matrix, split_columns
from dtree_core.table.kinds import Style, read_column, stray_rows
from dtree_core.table.numbers import MOST_DIGITS, is_code, parse_number
from dtree_core.table.table import Table
from dtree_core.table.words import ALWAYS_GAPS, YES_NO, YES_NO_LETTERS, is_gap_among_numbers, tidy


def conform(data: Any, specs: Sequence[ColumnSpec]) -> list[Floats]:
    """The values of each specified column: found by name, or by position if there are no names."""
    is_table = isinstance(data, Table)
    if is_table:
        has_names = data.named or _is_headerless_like(data, specs)
        names, columns = data.names if has_names else None, list(data.columns)
    else:
        names, columns = split_columns(data)
    if names is not None:
        found = find_columns(names, specs)
        if absent := [spec.name for spec in specs if spec.name not in found]:
            raise InputError("table.columns_absent", absent=absent, names=names)
        columns = [columns[found[spec.name]] for spec in specs]
    elif len(columns) != len(specs):
        wanted = [spec.name for spec in specs]
        raise InputError("table.wrong_width", found=len(columns), wanted=len(specs), names=wanted)

    is_finite = is_finite_matrix(data)
    style = data.style if is_table else Style()
    return [
        column
        if is_finite and spec.kind == "number" and _takes_values_as_they_are(spec)
        else conform_column(as_column(column, spec.name), spec, style)
        for column, spec in zip(columns, specs, strict=True)
    ]


def _takes_values_as_they_are(spec: ColumnSpec) -> bool:
    return not spec.missing and spec.unit != "%"


def _is_headerless_like(table: Table, specs: Sequence[ColumnSpec]) -> bool:
    """Files without a header get the same made-up names as a training file without one did."""
    return table.reading is not None and {spec.name for spec in specs} <= set(table.names)


def find_columns(names: Sequence[str], specs: Sequence[ColumnSpec]) -> dict[str, int]:
    """By name, the place of each column that is there: as it is spelled, or else in any case."""
    exact = {name: i for i, name in enumerate(names)}
    wanted = {spec.name for spec in specs}
    loose = {tidy(name).casefold(): i for name, i in exact.items() if name not in wanted}
    found = {name: exact.get(name, loose.get(tidy(name).casefold(), -1)) for name in wanted}
    return {name: place for name, place in found.items() if place >= 0}


def conform_column(column: Column, spec: ColumnSpec, style: Style) -> Floats:
    if spec.kind == "category":
        cells = column.as_cells().as_text()
        gaps = (*spec.missing, *style.missing, *column.spec.missing)
        level_of = _level_finder(spec, gaps, column.spec.kind != "category")
        return cells.spread(map(level_of, cells.texts))
    if column.cells is None and column.spec.kind == spec.kind and _takes_values_as_they_are(spec):
        return column.values

    cells = column.as_cells()
    style = replace(style, missing=column.spec.missing).like(spec, cells)
    read = read_column(spec.name, cells, style, spec.kind)
    strays = stray_rows(read, style)
    # A file's few stray words have been noted as gaps. Anything else is the wrong kind of column.
    if strays and (column.cells is None or column.spec.kind != spec.kind):
        text, place = cells.text(strays[0]), cells.place(strays[0])
        key = f"table.needs_{spec.kind}"
        raise InputError(key, column=spec.name, text=shorten(text), place=place)
    _check_unit(read, spec)
    return read.values


def _check_unit(column: Column, spec: ColumnSpec) -> None:
    """Refuse to guess whether 0.5 is 50% or 0.5%, or to take one unit for another."""
    if spec.unit and column.spec.unit not in ("", spec.unit):
        raise InputError(
            "table.other_unit", column=spec.name, found=column.spec.unit, wanted=spec.unit
        )
    if column.spec.unit == "%" and spec.unit != "%":
        raise InputError("table.percent_unexpected", column=spec.name)
    sizes = np.abs(column.values[~np.isnan(column.values)]) if spec.unit == "%" else np.zeros(0)
    if not column.spec.unit and np.all(sizes <= 1) and np.any(sizes % 1):
        raise InputError("table.percent_expected", column=spec.name)


def _level_finder(
    spec: ColumnSpec, missing: Sequence[str], among_numbers: bool
) -> Callable[[str], float]:
    index = {level: float(i) for i, level in enumerate(spec.levels)}
    index = {written: index[level] for written, level in spec.aliases} | index
    by_meaning: dict[str | float, float] = {}

    def level_of(text: str) -> float:
        if text in index:
            return index[text]
        word = tidy(text)
        if word in index:
            return index[word]
        if word in ALWAYS_GAPS or word in missing or (among_numbers and is_gap_among_numbers(word)):
            return GAP
        if not by_meaning:
            for level, value in index.items():  # two levels with one meaning cannot be told apart
                meaning = _meaning(level)
                by_meaning[meaning] = value if by_meaning.get(meaning, value) == value else UNSEEN
        return by_meaning.get(_meaning(word), UNSEEN)

    return level_of


def _meaning(word: str) -> str | float:
    """What two spellings of one level share: 1, 01 and 1.0; or Yes and YES."""
    number = parse_number(word)
    if (
        number
        and not (is_code(word) and len(word) > MOST_DIGITS)
        and math.isfinite(number.value("."))
    ):
        return number.value(".")
    return word.lower() if word.lower() in YES_NO | YES_NO_LETTERS else tidy(word)

"""How to read a file: what the user may say, what was found, and the limits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypedDict, cast

from dtree_core.json_shapes import fits
from dtree_core.messages import InputError, Language
from dtree_core.table.dates import DateOrder
from dtree_core.table.numbers import DecimalMark

MAX_BYTES = 500_000_000  # after unzipping too
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000


class ReadOptions(TypedDict, total=False):
    """Whatever is left out is guessed."""

    language: Language  # chooses the encodings to consider
    encoding: str
    separator: str  # one character; a space stands for any run of blanks
    sheet: str
    header: bool
    skip_rows: int  # lines above the table
    skip_footer: int  # rows below it
    decimal: DecimalMark
    date_order: DateOrder
    missing: list[str]  # more spellings of a gap
    keep_empty: bool  # keep columns that have a name and no values


class Reading(TypedDict):
    """How a file was read. Whatever does not apply to its format is None."""

    format: Literal["text", "workbook", "arff"]
    encoding: str | None
    separator: str | None
    sheet: str | None
    sheets: list[str]
    header: bool
    skip_rows: int
    skip_footer: int
    decimal: DecimalMark


def check_options(options: Mapping[str, object]) -> ReadOptions:
    """The options that are set, each of them valid."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name not in ReadOptions.__annotations__:
            raise InputError(
                "table.unknown_option", name=name, names=list(ReadOptions.__annotations__)
            )
        if (
            not fits({name: value}, ReadOptions)
            or (isinstance(value, int) and value < 0)
            or (name == "separator" and (len(str(value)) != 1 or str(value) in '"\r\n'))
        ):
            raise InputError("table.bad_option", name=name, value=repr(value))
    return cast(ReadOptions, given)


def check_bytes(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise InputError("table.too_many_bytes", limit=MAX_BYTES // 1_000_000)


def check_size(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError("table.too_many_columns", count=n_columns, limit=MAX_COLUMNS)
    if n_rows > MAX_ROWS or n_rows * n_columns > MAX_CELLS:
        raise InputError(
            "table.too_many_rows",
            rows=n_rows,
            columns=n_columns,
            row_limit=MAX_ROWS,
            cell_limit=MAX_CELLS,
        )

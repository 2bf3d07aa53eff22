"""The flags that say how to read a table, shared by every subcommand."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from dtree_core.cli.frame import tell, with_progress
from dtree_core.messages import InputError
from dtree_core.table import (
    ColumnSpec,
    Kind,
    ReadOptions,
    Table,
    TableChange,
    apply_changes,
    as_category,
    check_options,
    reading_table,
)
from dtree_core.table.categories import case_twins
from dtree_core.table.dates import ORDERS
from dtree_core.table.options import MAX_BYTES
from dtree_core.table.read import bytes_of

SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}


def add_reading_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the file (each is guessed unless given)").add_argument
    add("--encoding", help="such as utf-8, gb18030, big5, cp932 or cp1252")
    add(
        "--separator",
        type=lambda text: SEPARATOR_NAMES.get(text, text),
        help="comma, semicolon, tab, space or any one character",
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--skip-rows", type=int, metavar="N", help="lines above the table")
    add("--skip-footer", type=int, metavar="N", help="rows below the table")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--date-order", choices=ORDERS, help="how to read 01/02/03")
    add("--missing", action="append", metavar="TEXT", help="another spelling of a gap")
    add("--keep-empty", action="store_true", default=None, help="keep columns with no values")

    add = parser.add_argument_group("columns (each flag may be repeated)").add_argument
    for flag, meaning in {
        "--number": "read it as numbers",
        "--category": "read it as categories",
        "--date": "read it as dates",
        "--use": "use it although it looks like an identifier",
        "--leave-out": "do not use it",
        "--merge-case": "merge its values that differ only in letter case",
    }.items():
        add(flag, action="append", default=[], metavar="COLUMN", help=meaning)
    add("--order", action="append", default=[], metavar="COLUMN=A,B,C", help="order its values")


class Opened(NamedTuple):
    """A table, and all that it takes to read it again."""

    data: bytes
    options: ReadOptions
    changes: list[TableChange]
    table: Table


def read_from(path: str, arguments: Namespace, like: Sequence[ColumnSpec] = ()) -> Opened:
    """Read a file, or standard input for `-`, and print the notes to standard error."""
    opened = open_table(path, arguments, like)
    for note in opened.table.notes:
        tell(note, arguments)
    return opened


def open_table(path: str, arguments: Namespace, like: Sequence[ColumnSpec] = ()) -> Opened:
    """`read_from` with no notes printed."""
    flags = {name: getattr(arguments, name) for name in ReadOptions.__annotations__}
    options = check_options(flags)
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if path == "-" else bytes_of(path)
    table = with_progress(reading_table(data, like=like, **options), arguments)
    # New rows take their kinds and levels from the training columns.
    changes = [] if like else list(_changes(table, arguments))
    return Opened(data, options, changes, apply_changes(table, changes))


def listed_names(text: str) -> list[str]:
    """A name that holds a comma goes in double quotes. Chinese commas separate too."""
    if "," not in text:
        text = text.replace("，", ",").replace("、", ",")
    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True))]


def _changes(table: Table, arguments: Namespace) -> Iterator[TableChange]:
    for kind in get_args(Kind):
        if names := getattr(arguments, kind):
            yield {"op": "kind", "columns": names, "kind": kind}
    if arguments.use:
        yield {"op": "role", "columns": arguments.use, "role": "feature"}
    if arguments.leave_out:
        yield {"op": "role", "columns": arguments.leave_out, "role": "left_out"}
    for name in arguments.merge_case:
        yield {"op": "merge", "column": name, "groups": case_twins(table.column(name))}
    for order in arguments.order:
        name, _, listed = order.partition("=")
        levels = listed_names(listed)
        present = as_category(table.column(name)).spec.levels
        if unknown := [level for level in levels if level not in present]:
            raise InputError(
                "table.no_such_level", column=name, value=unknown[0], levels=present[:20]
            )
        yield {"op": "order", "column": name, "levels": levels}

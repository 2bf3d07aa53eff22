"""Reading a file: bytes, then a grid of cells, then a table of typed columns."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias, Unpack

from dtree_core.messages import InputError
from dtree_core.progress import Work, finish
from dtree_core.table.arff import is_arff, read_arff
from dtree_core.table.assemble import table_of
from dtree_core.table.column import ColumnSpec
from dtree_core.table.decoding import to_utf8, unzip
from dtree_core.table.delimited import Text, guess_separator, read_delimited
from dtree_core.table.layout import Grid
from dtree_core.table.options import Reading, ReadOptions, check_bytes, check_options
from dtree_core.table.table import Table
from dtree_core.table.workbook import is_workbook, read_workbook

Source: TypeAlias = str | PathLike[str] | bytes

_MARKUP = re.compile(rb"\s*<(\?xml|!doctype|html|table|meta|head)\b", re.IGNORECASE)
_OTHER_FORMAT = re.compile(rb'\s*(%PDF|\{\\rtf|\{\s*"[^"\n]*"\s*:|\[\s*[{\[])')
_LONE_RETURN = re.compile(rb"\r(?!\n)")


def read_table(
    source: Source, *, like: Sequence[ColumnSpec] = (), **options: Unpack[ReadOptions]
) -> Table:
    """Read a CSV, TSV or ARFF file, gzipped or not, or a workbook, from a path or from bytes.

    Whatever the options leave open is guessed, and `table.notes` tells of the guesses. For rows
    to predict, `like` gives the training columns; a row of gaps is then a row like any other.
    """
    return finish(reading_table(source, like=like, **options))


def reading_table(
    source: Source, *, like: Sequence[ColumnSpec] = (), **options: Unpack[ReadOptions]
) -> Work[Table]:
    """`read_table`, yielding its progress."""
    options = check_options(options)
    try:
        data = unzip(bytes_of(source))
        grid, reading = yield from _read_grid(data, options, {spec.name for spec in like})
        return (yield from table_of(grid, reading, options, like))
    except MemoryError:
        raise InputError("table.out_of_memory") from None


def bytes_of(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | PathLike):
        raise InputError("table.bad_source", type=type(source).__name__)
    try:
        path = Path(source).expanduser()
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError("table.no_such_file", path=str(source)) from None
    except OSError as error:
        raise InputError("table.cannot_open", path=str(source), reason=error.strerror) from None


def _read_grid(
    data: bytes, options: ReadOptions, known: Collection[str]
) -> Work[tuple[Grid, Reading]]:
    encoding = separator = sheet = None
    sheets: list[str] = []
    if is_workbook(data):
        grid, sheet, sheets = yield from read_workbook(data, options, known)
    else:
        if _OTHER_FORMAT.match(data):
            raise InputError("table.not_text")
        data, encoding = to_utf8(data, options.get("encoding"), options.get("language", "en"))
        if _MARKUP.match(data):
            raise InputError("table.markup")
        data = data.removesuffix(b"\x1a")  # DOS ended its files with Ctrl-Z
        if b"\r" in data:
            data = _LONE_RETURN.sub(b"\n", data)
        if is_arff(data):
            grid = yield from read_arff(data)
        else:
            separator = options.get("separator") or guess_separator(data, known)
            grid = yield from read_delimited(Text(data, separator), options, known)
    return grid, Reading(
        format="workbook" if sheets else "text" if separator else "arff",
        encoding=encoding,
        separator=separator,
        sheet=sheet,
        sheets=sheets,
        header=grid.layout.header is not None,
        skip_rows=grid.layout.skip_rows,
        skip_footer=0,
        decimal=grid.decimal,
    )

"""Excel and OpenDocument workbooks, through calamine."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from dtree_core.messages import InputError
from dtree_core.progress import Progress, Work
from dtree_core.table.body import ROWS_AT_ONCE, Body
from dtree_core.table.cells import Cell
from dtree_core.table.layout import HEAD_ROWS, Grid, Row, find_layout, head_of
from dtree_core.table.options import ReadOptions, check_size
from dtree_core.table.sheet_size import check_sheets

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = b"opendocument"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(
    data: bytes, options: ReadOptions, known: Collection[str]
) -> Work[tuple[Grid, str, list[str]]]:
    """The grid of one sheet, that sheet's name, and the names of all."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    yield Progress("reading", 0)
    with _unreadable_as_input_error():
        if data.startswith(_ZIP):
            check_sheets(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        has_merges = _OPEN_DOCUMENT not in data[:200]
        open_sheet = partial(book.get_sheet_by_name, load_merged_cells=has_merges)
        if "sheet" in options:
            if options["sheet"] not in names:
                raise InputError("table.no_such_sheet", name=options["sheet"], names=names)
            sheet = open_sheet(options["sheet"])
        else:
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            sheet = _first_table(map(open_sheet, visible or names))
        check_size(sheet.height - 1, sheet.width)
        top, left = sheet.start or (0, 0)
        values = sheet.to_python()
        for (first, column), (last, _) in sheet.merged_cell_ranges if has_merges else ():
            _fill_down(values[max(first - top, 0) : max(last - top + 1, 0)], column - left)

    rows: list[Row] = []
    for line, row in enumerate(values, top + 1):
        if line % ROWS_AT_ONCE == 0:
            yield Progress("reading", len(rows) / len(values))
        cells = [value if isinstance(value, str | float) else _as_cell(value) for value in row]
        rows.append(Row(line, cells))
    layout = find_layout(rows, options, known)
    rows = [row for row in rows if row.line >= layout.first_line]
    body = Body(layout, len(rows))
    body.study(head_of(rows), options.get("decimal"), is_long=False)
    body.add_rows(rows)
    return body.finish(), sheet.name, names


def _fill_down(rows: list[list[Any]], column: int) -> None:
    """A cell that is merged over several rows belongs to each of them."""
    for row in rows[1:]:
        if 0 <= column < len(row):
            row[column] = rows[0][column]


@contextmanager
def _unreadable_as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in Rust is not an Exception
        is_locked = type(error).__name__ == "PasswordError"
        raise InputError("table.locked_workbook" if is_locked else "table.bad_workbook") from None


def _first_table(sheets: Iterator[Any]) -> Any:
    """The first sheet with the room for a table; a cover sheet has a line or two of text."""
    seen = []
    for sheet in sheets:
        head = sheet.to_python(nrows=HEAD_ROWS) if sheet.width > 1 else []
        if sum(len(row) - row.count("") > 1 for row in head) >= 5:
            return sheet
        seen.append(sheet)
    return max(seen, key=lambda sheet: (sheet.width > 1, sheet.height * sheet.width))


def _as_cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, timedelta):
        return value / timedelta(days=1)
    return float(value) if isinstance(value, int) else str(value)

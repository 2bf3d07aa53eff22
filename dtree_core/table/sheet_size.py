"""The size of a zipped workbook's sheets, found before calamine opens them.

calamine takes memory for a sheet's whole rectangle, and aborts the process if there is too little.
"""

from __future__ import annotations

import re
from functools import reduce
from itertools import chain, pairwise
from zipfile import ZipFile

from dtree_core.messages import InputError
from dtree_core.table.options import MAX_CELLS, check_bytes, check_size

_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_FAR_CELL = re.compile(rb' r="[A-Z](?:[A-Z]|\d{7})')  # right of Z, or a million rows down
_FILLED_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d+"[^>/]*+><(?!/)')
_FILLED_ROW = re.compile(rb' r="[A-Z]{1,3}(\d+)"[^>/]*+><(?!/)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
_REPEATS = re.compile(rb"""number-\w+-repeated\s*=\s*["'](\d+)""")


def check_sheets(archive: ZipFile) -> None:
    check_bytes(sum(part.file_size for part in archive.filelist))
    for name in archive.namelist():
        if _SHEET_PART.fullmatch(name):
            _check_excel(archive.read(name))
        elif name == "content.xml":
            _check_open_document(archive.read(name))


def _check_excel(sheet: bytes) -> None:
    """The size that a sheet states may be wrong, and counts cells that are only formatted."""
    if not _FAR_CELL.search(sheet):
        return
    letters, numbers = set(_FILLED_COLUMN.findall(sheet)), set(_FILLED_ROW.findall(sheet))
    check_size(max(map(int, numbers), default=0) - 1, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("@"), letters, 0)


def _check_open_document(content: bytes) -> None:
    """A row or a cell may stand for any number of copies. Only those with a value count.

    All the sheets are opened at once, so their cells count together.
    """
    row = column = height = width = n_row_copies = n_earlier = n_bytes = 0
    for found, following in pairwise(chain(_ODS_TAG.finditer(content), [None])):
        assert found is not None
        tag, attributes = found.groups()
        repeats = _REPEATS.search(attributes)
        n_copies = int(repeats[1]) if repeats else 1
        if tag == b"table":
            n_earlier += height * width
            row = height = width = 0
        elif tag == b"table-row":
            row, column, n_row_copies = row + n_copies, 0, n_copies
        else:
            column += n_copies
            if b"value" in attributes:
                height, width = row, max(width, column)
                check_size(height - 1, width)
                if n_earlier + (height - 1) * width > MAX_CELLS:
                    raise InputError("table.too_many_cells", limit=MAX_CELLS)
                end = following.start() if following else len(content)
                n_bytes += (end - found.start()) * n_copies * n_row_copies
                check_bytes(n_bytes)  # as if each copy were written out

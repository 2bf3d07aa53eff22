"""Weka's ARFF: a header that names and types the columns, then one row a line."""

from __future__ import annotations

import re

from dtree_core.messages import InputError
from dtree_core.progress import Progress, Work
from dtree_core.table.body import ROWS_AT_ONCE, Body
from dtree_core.table.column import Kind
from dtree_core.table.layout import Grid, Layout, Row
from dtree_core.table.options import check_size

_START = re.compile(rb"(?:\s|%[^\n]*\n)*+@relation\s", re.IGNORECASE)
_WORD = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[^\s,{}%]+"""
_TOKEN = re.compile(rf"{_WORD}|%.*")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_WORD})\s*(\{{.*|\w+)", re.IGNORECASE)
_ROW_WEIGHT = re.compile(r",\s*\{[^{}'\"]*\}\s*(%.*)?$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_KINDS: dict[str, Kind] = {
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "date": "date",
    "string": "category",
}


def is_arff(data: bytes) -> bool:
    return bool(_START.match(data))


def read_arff(data: bytes) -> Work[Grid]:
    lines = [line.strip() for line in data.decode().split("\n")]
    first = next((n for n, line in enumerate(lines, 1) if line.lower().startswith("@data")), 0)
    names: list[str] = []
    kinds: list[Kind | None] = []
    zeros: list[str] = []  # what a sparse row means by leaving a column out
    for number, line in enumerate(lines[:first], 1):
        if line.lower().startswith("@attribute"):
            match = _ATTRIBUTE.match(line)
            if not match or not (match[2][0] == "{" or match[2].lower() in _KINDS):
                raise InputError("table.bad_arff", line=number)
            names.append(_unquoted(match[1]))
            kinds.append(_KINDS.get(match[2].lower(), "category"))
            zeros.append([*_cells(match[2]), ""][0] if match[2][0] == "{" else "0")
    if not names:
        raise InputError("table.empty")
    check_size(len(lines) - first - 1, len(names))

    body = Body(Layout(names, len(names), first + 1), len(lines))
    for start in range(first, len(lines), ROWS_AT_ONCE):
        yield Progress("reading", start / len(lines))
        numbered = enumerate(lines[start : start + ROWS_AT_ONCE], start + 1)
        body.add_rows([_row(n, line, zeros) for n, line in numbered if line and line[0] != "%"])
    grid = body.finish()
    grid.kinds = kinds
    return grid


def _row(number: int, line: str, zeros: list[str]) -> Row:
    if "}" in line and _ROW_WEIGHT.search(line):
        raise InputError("table.arff_weight", line=number)
    cells = _cells(line)
    if line.startswith("{"):
        given = dict(zip(cells[::2], cells[1::2], strict=False))
        is_paired = 2 * len(given) == len(cells)
        cells = [given.pop(str(i), zero) for i, zero in enumerate(zeros)]
        if given or not is_paired:
            raise InputError("table.bad_arff", line=number)
    if len(cells) != len(zeros):
        raise InputError("table.ragged", line=number, found=len(cells), wanted=len(zeros))
    return Row(number, cells)


def _cells(line: str) -> list[str]:
    return [_unquoted(token) for token in _TOKEN.findall(line) if token[0] != "%"]


def _unquoted(token: str) -> str:
    if token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])

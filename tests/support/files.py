"""Helpers for the tests of reading."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np

from dtree_core.table import read_table

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def language_of(case):
    return "zh" if EXPECTED[case]["encoding"] in ("gbk", "cp950") else "en"


def read(text, **options):
    return read_table(text.encode(), **options)


def cells(column):
    """Numbers as floats, everything else as printed, and None for a gap."""
    spec = column.spec
    return [
        None if np.isnan(value) else value if spec.kind == "number" else spec.format(value)
        for value in column.values.tolist()
    ]


def contents(table):
    return {column.spec.name: cells(column) for column in table.columns}


def note_keys(table):
    return [note.key.removeprefix("table.") for note in table.notes]


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(name, content, method)
    return buffer.getvalue()

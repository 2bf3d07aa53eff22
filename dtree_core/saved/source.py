"""The optional part of a saved file: the table, and all that the user did to get the tree."""

from __future__ import annotations

import base64
from typing import Any, TypedDict, cast, get_type_hints

from dtree_core.grow import Edit
from dtree_core.json_shapes import fits
from dtree_core.rules import Task
from dtree_core.saved.checks import Record
from dtree_core.settings import SETTINGS, Settings
from dtree_core.table import ReadOptions, TableChange, check_options
from dtree_core.table.options import check_bytes


class PackedFile(TypedDict):
    name: str
    base64: str  # the file's own bytes


class Source(TypedDict):
    table: PackedFile
    read: ReadOptions
    changes: list[TableChange]
    target: str | None
    task: Task | None
    weights: str | None
    settings: Settings  # only those that the user chose
    edits: list[Edit]
    validation: PackedFile | None


def pack(name: str, data: bytes) -> PackedFile:
    check_bytes(len(data) * 3 // 2)  # in base64, and with its tree, it must still open
    return {"name": name, "base64": base64.b64encode(data).decode()}


def checked_source(source: Record) -> Source:
    shapes = get_type_hints(Source)
    source.only(frozenset(shapes))
    values: dict[str, Any] = dict.fromkeys(shapes) | source.values
    check_options(source.get("read", dict))
    for key, shape in shapes.items():
        if key != "read" and not fits(values[key], shape):
            raise source.fault(key)
    if not values["settings"].keys() <= SETTINGS.keys():
        raise source.fault("settings")
    for key in ("table", "validation"):
        if values[key] and not _is_base64(values[key]["base64"]):
            raise source.fault(key)
    return cast(Source, values)


def _is_base64(text: str) -> bool:
    try:
        base64.b64decode(text, validate=True)
    except ValueError:
        return False
    return True

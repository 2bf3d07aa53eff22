"""The optional part of a saved file: the table, and all that the user did to get the tree."""

from __future__ import annotations

import base64
import re
from typing import Any, TypedDict, cast

from dtree_core.grow import Edit
from dtree_core.rules import Task
from dtree_core.saved.checks import Record, is_number
from dtree_core.settings import SETTINGS, Settings
from dtree_core.table import ReadOptions, TableChange, check_options
from dtree_core.table.options import check_bytes
from dtree_core.table.shapes import fits

_BASE64 = re.compile(r"[A-Za-z0-9+/]*={0,2}")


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
    source.only(frozenset(Source.__annotations__))
    values = dict.fromkeys(Source.__annotations__) | source.values
    check_options(source.get("read", dict))
    settings = source.get("settings", dict)
    soundness = {
        "table": _is_file(values["table"]),
        "changes": fits(values["changes"], list[TableChange]),
        "target": fits(values["target"], str | None),
        "task": fits(values["task"], Task | None),
        "weights": fits(values["weights"], str | None),
        "settings": settings.keys() <= SETTINGS.keys() and all(map(_is_value, settings.values())),
        "edits": all(_is_edit(edit) for edit in source.get("edits", list)),
        "validation": values["validation"] is None or _is_file(values["validation"]),
    }
    for key, is_sound in soundness.items():
        if not is_sound:
            raise source.fault(key)
    return cast(Source, values)


def _is_file(value: Any) -> bool:
    text = value["base64"] if fits(value, PackedFile) else "?"
    return len(text) % 4 == 0 and _BASE64.fullmatch(text) is not None


def _is_value(value: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if type(value) is list else [value]
    return all(isinstance(item, str | bool | None) or is_number(item) for item in items)


def _is_edit(edit: object) -> bool:
    if isinstance(edit, dict) and is_number(edit.get("threshold")):
        edit = edit | {"threshold": float(edit["threshold"])}  # the page writes 2.0 as 2
    elif isinstance(edit, dict) and "threshold" in edit:
        return False
    return fits(edit, Edit)

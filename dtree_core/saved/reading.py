"""From a saved file back to a model. Nothing in it is taken on trust, and none of it is run."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from os import PathLike
from typing import Any, NamedTuple, TypeAlias

from dtree_core.json_shapes import is_number
from dtree_core.messages import InputError, message
from dtree_core.model import Model
from dtree_core.rules import Rules
from dtree_core.saved.checks import Record
from dtree_core.saved.nodes import level_by_level, read_tree
from dtree_core.saved.source import Source, checked_source
from dtree_core.saved.writing import FORMAT
from dtree_core.settings import resolve
from dtree_core.table.column import ColumnSpec
from dtree_core.table.read import bytes_of

SavedFile: TypeAlias = str | PathLike[str] | bytes | dict[str, Any]

_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")


class Saved(NamedTuple):
    model: Model | None  # None if the source was saved while its settings gave no tree
    source: Source | None


def read_model(file: SavedFile) -> Model:
    model = read_saved(file).model
    if model is None:
        raise InputError("saved.no_tree")
    return model


def read_saved(file: SavedFile) -> Saved:
    """From a path, from the file's bytes, or from the object that they hold."""
    if not isinstance(file, str | PathLike | bytes | dict):
        raise InputError("saved.bad_source", type=type(file).__name__)
    document = file if isinstance(file, dict) else _parsed(bytes_of(file))
    if not isinstance(document, dict) or "format" not in document:
        raise InputError("saved.not_saved")
    root = Record(document)
    if root.get("format", int) > FORMAT:
        raise InputError("saved.too_new", found=document["format"], known=FORMAT)
    if document["format"] < 1:
        raise root.fault("format")
    try:
        source = (
            checked_source(Record(document["source"], "source")) if root.has("source") else None
        )
        return Saved(
            None if document.keys() == {"format", "source"} and source else _model(root), source
        )
    except InputError as error:
        if error.message.key == "saved.damaged":
            raise
        raise InputError("saved.damaged_part", reason=error.message) from None


def _parsed(data: bytes) -> object:
    try:
        text = data.decode(json.detect_encoding(data))  # PowerShell's `>` writes UTF-16
        document = json.loads(text)
        if _HALF_CHARACTER.search(text):  # alone, one of these could never be written out again
            json.dumps(document, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        if not data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise InputError("saved.not_saved") from None
        reason = message("saved.not_json", line=getattr(error, "lineno", 1))
        raise InputError("saved.damaged_part", reason=reason) from None
    return document


def _model(root: Record) -> Model:
    nodes, children = level_by_level(root)
    target = ColumnSpec.from_json(root.get("target", dict))
    features = tuple(ColumnSpec.from_json(each) for each in root.get("features", list))
    if not features or len({spec.name for spec in (*features, target)}) <= len(features):
        raise root.fault("features")
    if (target.kind == "category") != bool(target.levels):
        raise root.fault("target")
    if (n_rows := root.get("rows", int)) < 1 or not is_number(n_rows):
        raise root.fault("rows")
    rules = _rules(root, target, n_rows)
    alpha = root.number("alpha", least=0) if root.has("alpha") else None
    tree = read_tree(nodes, children, features, target, rules)
    model = Model(features, target, rules, tree, n_rows, alpha)

    if root.has("labels"):
        labels = root.get("labels", list)
        are_plain = all(type(label) is bool or is_number(label) for label in labels)
        if not (are_plain and len(set(labels)) == len(labels) == len(target.levels)):
            raise root.fault("labels")
        model = replace(model, typed_labels=tuple(labels))
    for node, prediction in zip(nodes, model.node_predictions, strict=True):
        if node.values.get("prediction", prediction) != prediction:
            raise node.fault("prediction", "not_the_counts")
    return model


def _rules(root: Record, target: ColumnSpec, n_rows: int) -> Rules:
    settings = Record(root.get("settings", dict), "settings")
    if settings.get("algorithm", str) == "auto":  # what that stands for may have changed
        raise settings.fault("algorithm")
    try:
        return resolve(
            settings.values, "classification" if target.levels else "regression", n_rows
        )[0]
    except (TypeError, OverflowError):
        raise root.fault("settings") from None

"""The formats that a model can be written in. A new one is a file here and a line in `FORMATS`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, get_args

from dtree_core.export.dot import to_dot
from dtree_core.export.html import to_html
from dtree_core.export.json import to_json
from dtree_core.export.python import to_python
from dtree_core.export.rules import to_rules
from dtree_core.export.sql import to_sql
from dtree_core.export.text import to_text
from dtree_core.messages import InputError, Language
from dtree_core.model import Model


class Format(NamedTuple):
    write: Callable[[Model, Language], str]
    suffix: str
    media_type: str = "text/plain"


FORMATS = {
    "text": Format(to_text, ".txt"),
    "rules": Format(to_rules, ".rules.txt"),
    "json": Format(to_json, ".json", "application/json"),
    "html": Format(to_html, ".html", "text/html"),
    "dot": Format(to_dot, ".dot"),
    "python": Format(to_python, ".py"),
    "sql": Format(to_sql, ".sql"),
}


def export(model: Model, format: str = "text", language: Language = "en") -> str:
    if format not in FORMATS:
        raise InputError("export.no_such_format", name=format, names=list(FORMATS))
    if language not in get_args(Language):
        raise InputError("export.no_such_language", name=language)
    return FORMATS[format].write(model, language)

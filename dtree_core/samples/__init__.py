"""The sample tables. The page reads `samples.json` too, so its cards show before Python is up."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TypedDict

from dtree_core.messages import InputError, Text

FOLDER = Path(__file__).parent


class Sample(TypedDict):
    id: str
    file: Text  # a table may come in a translation
    title: Text
    teaches: Text
    credit: Text
    rows: int


def samples() -> list[Sample]:
    listed: list[Sample] = json.loads((FOLDER / "samples.json").read_text(encoding="utf-8"))
    return listed


def sample_path(file: str) -> Path:
    if file not in {path.name for path in FOLDER.iterdir() if path.is_file()}:
        raise InputError("workspace.no_such_sample", file=file)
    return FOLDER / file

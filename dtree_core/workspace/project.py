"""Everything that the user has chosen, as one plain value. The page keeps it; commands read it."""

from __future__ import annotations

from typing import Literal, TypedDict

from dtree_core.grow import Edit
from dtree_core.rules import Task
from dtree_core.settings import Settings
from dtree_core.table import ReadOptions, TableChange


class SecondFile(TypedDict):
    file: str
    name: str


class Project(TypedDict):
    file: str  # its id in the workspace
    name: str
    source: Literal["table", "sample", "model"]  # a model is a saved tree with no rows
    read: ReadOptions
    changes: list[TableChange]
    target: str | None  # None for the last column
    task: Task | None  # None to go by the target
    weights: str | None  # a column of row weights
    settings: Settings
    edits: list[Edit]
    validation: SecondFile | None


def new_project(file: str, name: str) -> Project:
    return {
        "file": file,
        "name": name,
        "source": "table",
        "read": {},
        "changes": [],
        "target": None,
        "task": None,
        "weights": None,
        "settings": {},
        "edits": [],
        "validation": None,
    }


def without_method(project: Project) -> Project:
    """What the rows depend on."""
    return {**project, "settings": {}, "edits": [], "validation": None}

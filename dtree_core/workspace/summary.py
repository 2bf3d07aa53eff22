"""The few facts about the table and the tree that every view needs."""

from __future__ import annotations

import zlib
from typing import TypedDict

from dtree_core.messages import Message, Text
from dtree_core.progress import Work
from dtree_core.rules import Task
from dtree_core.settings import Settings, settings_in_force
from dtree_core.table import Kind
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.shown import shown_tree


class ColumnName(TypedDict):
    name: str
    kind: Kind
    left_out: bool


class TableSummary(TypedDict):
    n_rows: int
    columns: list[ColumnName]
    target: str
    notes: list[Text]  # on how the file was read


class TreeSummary(TypedDict):
    target: str
    task: Task
    classes: list[str]
    n_rows: int  # that grew the tree
    n_leaves: int
    n_nodes: int
    depth: int
    n_grown_nodes: int
    alpha: float | None  # given or chosen
    growth: str  # differs between grown trees, in which the same id stands for different nodes
    settings: Settings  # in force, the defaults included
    notes: list[Text]


@command
def table_summary(workspace: Workspace, *, project: Project) -> Work[TableSummary]:
    if project["source"] == "model":
        model = yield from workspace.model(project)
        specs, left_out = [*model.features, model.target], frozenset[str]()
        n_rows, notes = model.n_rows, []
    else:
        table = yield from workspace.table(project)
        specs, left_out = [column.spec for column in table.columns], table.left_out
        n_rows, notes = table.n_rows, [note.texts() for note in table.notes]
    return {
        "n_rows": n_rows,
        "columns": [
            {"name": s.name, "kind": s.kind, "left_out": s.name in left_out} for s in specs
        ],
        "target": project["target"] or specs[-1].name,
        "notes": notes,
    }


@command
def tree_summary(workspace: Workspace, *, project: Project) -> Work[TreeSummary]:
    shown = yield from shown_tree(workspace, project)
    model, splits = shown.model, shown.grown.forks.splits
    notes: tuple[Message, ...] = ()
    if project["source"] != "model":
        notes = (yield from workspace.fit(project)).notes
    return {
        "target": model.target.name,
        "task": model.rules.task,
        "classes": list(model.target.levels),
        "n_rows": model.n_rows,
        "n_leaves": model.tree.n_leaves,
        "n_nodes": model.tree.n_nodes,
        "depth": model.tree.max_depth,
        "n_grown_nodes": shown.grown.n_nodes,
        "alpha": model.alpha,
        "growth": f"{zlib.crc32(splits.feature.tobytes() + splits.n_branches.tobytes()):x}",
        "settings": settings_in_force(model.rules),
        "notes": [note.texts() for note in notes],
    }

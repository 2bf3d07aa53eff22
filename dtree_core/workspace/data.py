"""The commands of the Data view: what was found in the file, and any window of its cells."""

from __future__ import annotations

from typing import TypedDict

from dtree_core.messages import Message, Text
from dtree_core.progress import Progress, Work
from dtree_core.table import Kind, Reading, ReadOptions, Table, TableChange
from dtree_core.table.categories import level_counts
from dtree_core.table.profile import Bar, Profile, in_words, profile
from dtree_core.table.remedies import is_doubt, remedies
from dtree_core.workspace import Project, Workspace, command

MAX_LISTED_LEVELS = 200
_LARGE = 100_000  # rows


class DataColumn(TypedDict):
    name: str
    kind: Kind
    ordered: bool
    left_out: bool
    profile: Profile
    summary: Text


class DataFix(TypedDict):
    label: Text
    read: ReadOptions | None
    change: TableChange | None


class Finding(TypedDict):
    text: Text
    is_doubt: bool
    fixes: list[DataFix]


class DataOverview(TypedDict):
    n_rows: int
    columns: list[DataColumn]
    reading: Reading | None
    findings: list[Finding]  # the doubts first


class DataCells(TypedDict):
    first_row: int
    first_column: int
    texts: list[list[str]]  # by column, as written
    values: list[list[str | None]]  # the same cells as they were read; None for a gap


@command
def data_overview(workspace: Workspace, *, project: Project) -> Work[DataOverview]:
    table = yield from workspace.table(project)
    columns: list[DataColumn] = []
    for column in table.columns:
        if table.n_rows > _LARGE:
            yield Progress("reading", len(columns) / len(table.columns))
        spec = column.spec
        columns.append(
            {
                "name": spec.name,
                "kind": spec.kind,
                "ordered": spec.ordered,
                "left_out": spec.name in table.left_out,
                "profile": profile(column),
                "summary": in_words(column).texts(),
            }
        )
    notes = sorted(table.notes, key=is_doubt, reverse=True)
    return {
        "n_rows": table.n_rows,
        "columns": columns,
        "reading": table.reading,
        "findings": [_finding(note, table) for note in notes],
    }


def _finding(note: Message, table: Table) -> Finding:
    fixes: list[DataFix] = [
        {"label": label.texts(), "read": read, "change": change}
        for label, read, change in remedies(note, table)
    ]
    return {"text": note.texts(), "is_doubt": is_doubt(note), "fixes": fixes}


@command
def data_cells(
    workspace: Workspace, *, project: Project, rows: list[int], columns: list[int]
) -> Work[DataCells]:
    """A window of the table. `rows` and `columns` each give a start and an end."""
    table = yield from workspace.table(project)
    shown, window = table.columns[slice(*columns)], slice(*rows)
    return {
        "first_row": rows[0],
        "first_column": columns[0],
        "texts": [column.written(window) for column in shown],
        "values": [column.as_read(window) for column in shown],
    }


@command
def data_levels(workspace: Workspace, *, project: Project, column: str) -> Work[list[Bar]]:
    """A category's first values in their order, with the rows of each."""
    table = yield from workspace.table(project)
    counts = list(level_counts(table.column(column)).items())[:MAX_LISTED_LEVELS]
    return [{"label": level, "count": count} for level, count in counts]

"""A page of a table's rows, and the command for those at a node."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.progress import Work
from dtree_core.table import Table
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.shown import shown_tree

PAGE_ROWS = 50


class RowsColumn(TypedDict):
    name: str
    numeric: bool


class RowsRow(TypedDict):
    number: int  # from 1
    weight: float
    cells: list[str | None]  # None for a gap


class RowsPage(TypedDict):
    columns: list[RowsColumn]
    rows: list[RowsRow]
    offset: int
    size: int
    total: int


def page_start(offset: int, size: int, total: int) -> int:
    """The start of the page that holds `offset`, or of the last page if that is past the end."""
    return max(min(offset, total - 1), 0) // size * size


def rows_page(table: Table, rows: Ints, offset: int, weights: Floats | None = None) -> RowsPage:
    """One page of these rows of the table. `weights` has one for each of `rows`."""
    offset = page_start(offset, PAGE_ROWS, len(rows))
    page = slice(offset, offset + PAGE_ROWS)
    shown = rows[page]
    amounts = np.ones(len(shown)) if weights is None else weights[page]
    texts = [column.as_read(shown) for column in table.columns]
    return {
        "columns": [
            {"name": c.spec.name, "numeric": c.spec.kind == "number"} for c in table.columns
        ],
        "rows": [
            {"number": int(row) + 1, "weight": float(weight), "cells": cells}
            for row, weight, *cells in zip(shown, amounts, *texts, strict=True)
        ],
        "offset": offset,
        "size": PAGE_ROWS,
        "total": len(rows),
    }


@command
def node_rows(
    workspace: Workspace, *, project: Project, node: int, offset: int, step: int | None = None
) -> Work[RowsPage]:
    """The training rows that reach a node."""
    table = yield from workspace.table(project)
    result = yield from workspace.fit(project)
    shown = yield from shown_tree(workspace, project, ghosts=True, step=step)
    tree, index = shown.locate(shown.path(node)[-1])
    flow = result.rows_at(index, tree)
    return rows_page(table, result.data.table_rows[flow.rows], offset, flow.weights)

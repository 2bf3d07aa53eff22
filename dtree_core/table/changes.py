"""A user's changes to a table, as plain values. Undo is a matter of dropping the last one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, TypedDict

import numpy as np

from dtree_core.json_shapes import fits
from dtree_core.messages import InputError, message
from dtree_core.plain_text import shorten
from dtree_core.table.categories import as_category, merge, put_in_order, with_level_notes
from dtree_core.table.cells import Cells
from dtree_core.table.column import Column, ColumnSpec, Kind
from dtree_core.table.kinds import Style, read_column
from dtree_core.table.options import check_size
from dtree_core.table.table import Table
from dtree_core.table.words import tidy


class SetCell(TypedDict):
    op: Literal["cell"]
    row: int  # from 0, in the table as the earlier changes left it
    column: str
    text: str


class AddRow(TypedDict):
    op: Literal["add_row"]


class RemoveRow(TypedDict):
    op: Literal["remove_row"]
    row: int


class AddColumn(TypedDict):
    """An empty column goes before the last, so that the default target stays; row numbers first."""

    op: Literal["add_column", "row_number"]
    name: str


class RemoveColumn(TypedDict):
    op: Literal["remove_column"]
    column: str


class RenameColumn(TypedDict):
    op: Literal["rename"]
    column: str
    name: str


class SetKind(TypedDict):
    op: Literal["kind"]
    columns: list[str]
    kind: Kind


class SetRole(TypedDict):
    op: Literal["role"]
    columns: list[str]
    role: Literal["feature", "left_out"]


class SetOrder(TypedDict):
    op: Literal["order"]
    column: str
    levels: list[str]  # lowest first; none for no order


class MergeLevels(TypedDict):
    op: Literal["merge"]
    column: str
    groups: list[list[str]]  # each group takes the name of its first


class DeclareMissing(TypedDict):
    op: Literal["missing"]
    column: str
    values: list[str]


TableChange: TypeAlias = (
    SetCell
    | AddRow
    | RemoveRow
    | AddColumn
    | RemoveColumn
    | RenameColumn
    | SetKind
    | SetRole
    | SetOrder
    | MergeLevels
    | DeclareMissing
)


@dataclass
class _Draft:
    """A column while changes are made to it. It is read again once, after the last of them."""

    name: str
    original: Column | None
    left_out: bool = False
    edited: Cells | None = None
    kind: Kind | None = None
    order: list[str] = field(default_factory=list)
    merges: list[list[str]] = field(default_factory=list)
    missing: tuple[str, ...] = ()

    @property
    def cells(self) -> Cells:
        if self.edited is not None or self.original is None:
            return self.edited or Cells.of([])
        return self.original.as_cells()

    def finish(self, style: Style) -> Column:
        column = self.original
        is_touched = self.edited is not None or self.kind or self.order or self.merges
        if column and column.spec.name == self.name and not (is_touched or self.missing):
            return column
        kind = self.kind
        if kind is None and column and column.is_declared:
            kind = column.spec.kind
        merged_away = [v for group in self.merges if group[0] in self.missing for v in group[1:]]
        style = replace(style, missing=(*style.missing, *self.missing, *merged_away))
        column = read_column(self.name, self.cells, style, None if kind == "category" else kind)
        if kind == "category" and column.spec.kind != "category":
            is_clean = not column.notes and not (self.original and self.original.is_declared)
            column = (
                as_category(column) if is_clean else read_column(self.name, self.cells, style, kind)
            )
        if column.spec.kind != "category":
            return column
        if kind:
            column = replace(column, notes=())  # the user has settled the doubts about its kind
        for group in self.merges:
            column = merge(column, dict.fromkeys(group[1:], group[0]))
        return with_level_notes(put_in_order(column, self.order) if self.order else column)


def apply_changes(table: Table, changes: Sequence[TableChange]) -> Table:
    if not changes:
        return table
    drafts = [
        _Draft(c.spec.name, c, c.spec.name in table.left_out, order=_order(c.spec))
        for c in table.columns
    ]
    for change in changes:
        if not fits(change, TableChange):
            raise InputError("table.bad_change", change=shorten(repr(change), 80))
        _apply(change, drafts)

    columns = tuple(draft.finish(table.style) for draft in drafts)
    left_out = frozenset(draft.name for draft in drafts if draft.left_out)
    of_columns = {id(note) for column in table.columns for note in column.notes}
    notes = [note for note in table.notes if id(note) not in of_columns]
    new_names = {d.original.spec.name: d.name for d in drafts if d.original and d.left_out}
    notes = [
        message(note.key, column=new_names[str(note.values["column"])]) if is_role else note
        for note in notes
        if not (is_role := note.key.startswith("table.left_out"))
        or note.values["column"] in new_names
    ]
    notes += [note for column in columns for note in column.notes]
    return replace(table, columns=columns, notes=tuple(notes), left_out=left_out)


def _order(spec: ColumnSpec) -> list[str]:
    return list(spec.levels) if spec.ordered else []


def _apply(change: TableChange, drafts: list[_Draft]) -> None:
    n_rows = len(drafts[0].cells)
    names = [draft.name for draft in drafts]

    def draft_of(name: str) -> _Draft:
        if name not in names:
            raise InputError("table.no_such_column", name=name, names=names)
        return drafts[names.index(name)]

    def checked(row: int) -> int:
        if not 0 <= row < n_rows:
            raise InputError("table.no_such_row", row=row + 1, count=n_rows)
        return row

    def unused(name: str) -> str:
        if not tidy(name) or tidy(name) in names:
            raise InputError("table.name_taken", name=name)
        return tidy(name)

    if change["op"] == "cell":
        draft = draft_of(change["column"])
        draft.edited = draft.cells.with_text(checked(change["row"]), change["text"])
    elif change["op"] == "add_row":
        check_size(n_rows + 1, len(drafts))
        for draft in drafts:
            draft.edited = draft.cells.with_blank_row()
    elif change["op"] == "remove_row":
        if n_rows == 1:
            raise InputError("table.nothing_left")
        others = np.arange(n_rows) != checked(change["row"])
        for draft in drafts:
            draft.edited = draft.cells.take(others)
    elif change["op"] == "remove_column":
        if len(drafts) == 1:
            raise InputError("table.nothing_left")
        drafts.remove(draft_of(change["column"]))
    elif change["op"] == "rename":
        draft_of(change["column"]).name = unused(change["name"])
    elif change["op"] == "kind":
        for name in change["columns"]:
            draft_of(name).kind = change["kind"]
    elif change["op"] == "role":
        for name in change["columns"]:
            draft_of(name).left_out = change["role"] == "left_out"
    elif change["op"] == "order":
        draft = draft_of(change["column"])
        draft.order, draft.kind = list(change["levels"]), "category"
    elif change["op"] == "merge":
        draft_of(change["column"]).merges += filter(None, change["groups"])
    elif change["op"] == "missing":
        draft_of(change["column"]).missing += tuple(change["values"])
    else:
        check_size(n_rows, len(drafts) + 1)
        draft = _Draft(unused(change["name"]), None)
        if change["op"] == "row_number":
            width = len(str(n_rows))  # 01, 02, … sort as text in the order of the rows
            numbers = [f"{number:0{width}}" for number in range(1, n_rows + 1)]
            draft.edited, draft.kind = Cells(numbers, np.arange(n_rows)), "category"
        else:
            draft.edited = Cells([""], np.zeros(n_rows, np.int32))
        drafts.insert(0 if change["op"] == "row_number" else -1, draft)

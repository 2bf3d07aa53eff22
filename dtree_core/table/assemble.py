"""From a grid of cells to a table: its rows settled, and its columns named and typed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from dtree_core.messages import InputError, Message, message
from dtree_core.plain_text import shorten
from dtree_core.progress import Progress, Work
from dtree_core.table.cells import Cells
from dtree_core.table.column import ColumnSpec, Kind
from dtree_core.table.footer import drop_other_rows
from dtree_core.table.kinds import Style, read_column
from dtree_core.table.layout import Grid
from dtree_core.table.options import Reading, ReadOptions
from dtree_core.table.roles import reasons_to_leave_out
from dtree_core.table.table import Table, distinct_names


def table_of(
    grid: Grid, reading: Reading, options: ReadOptions, like: Sequence[ColumnSpec]
) -> Work[Table]:
    notes = _file_notes(grid, reading, options)
    skip_footer = 0 if grid.kinds else options.get("skip_footer")
    reading["skip_footer"], row_notes = drop_other_rows(grid, skip_footer, bool(like))
    if not len(grid.columns[0]):
        raise InputError("table.no_rows")
    last_line = grid.columns[0].line(-1)
    if short := [line for line in grid.short_lines if line <= last_line]:
        row_notes.append(message("table.short_rows", line=short[0], count=len(short)))
    notes += row_notes

    style = Style(
        decimal=options.get("decimal"),
        likely_decimal=grid.decimal,
        date_order=options.get("date_order"),
        likely_date_order="ymd" if options.get("language") == "zh" else None,
        missing=tuple(options.get("missing", ())),
    )
    trained = {spec.name: spec for spec in like}
    columns = []
    for name, cells, kind in _name_columns(grid, options.get("keep_empty", bool(like)), notes):
        if len(cells) > 50_000:
            yield Progress("reading", 1)
        if spec := trained.get(name):
            column = read_column(name, cells, style.like(spec, cells))
            if spec.kind == "category":  # its levels are the training column's, not its own
                column = replace(column, notes=())
        else:
            column = read_column(name, cells, style, kind)
        columns.append(replace(column, is_declared=kind is not None))

    reasons = {} if like else reasons_to_leave_out(columns)
    notes += reasons.values()
    notes += [n for c in columns if not like or c.spec.name in trained for n in c.notes]
    return Table(
        tuple(columns), tuple(notes), frozenset(reasons), reading["header"], reading, style
    )


def _file_notes(grid: Grid, reading: Reading, options: ReadOptions) -> list[Message]:
    notes = []
    encoding = reading["encoding"]
    if encoding and not encoding.startswith("utf"):
        notes.append(message("table.encoding", encoding=encoding))
    if len(reading["sheets"]) > 1 and "sheet" not in options:
        notes.append(message("table.sheet", name=reading["sheet"], names=reading["sheets"]))
    return notes + grid.layout.notes


def _name_columns(
    grid: Grid, keep_empty: bool, notes: list[Message]
) -> list[tuple[str, Cells, Kind | None]]:
    """The columns that are part of the table, under distinct names."""
    header = grid.layout.header
    names = [" ".join(name.split()) for name in header or [""] * len(grid.columns)]
    last_named = max((i for i, name in enumerate(names) if name), default=len(names))
    kept, empty = [], []
    for i, (name, cells) in enumerate(zip(names, grid.columns, strict=True)):
        if name and not cells.take(slice(1)).blank()[0]:
            kept.append(i)
            continue
        filled = ~cells.blank()
        if not filled.any() and not (keep_empty and name):
            empty += [name] if name else []
        elif not keep_empty and i > last_named and 2 * filled.sum() < len(cells):
            row = int(filled.argmax())
            text = shorten(cells.text(row))
            notes.append(message("table.margin_skipped", line=cells.line(row), text=text))
        else:
            kept.append(i)
    if not kept:
        raise InputError("table.no_rows")
    if empty:
        notes.append(message("table.empty_columns", names=empty))

    given = [names[i] or f"c{position}" for position, i in enumerate(kept, 1)]
    unique = distinct_names(given)
    if renamed := [new for old, new in zip(given, unique, strict=True) if old != new]:
        notes.append(message("table.names_repeated", names=renamed))
    kinds = grid.kinds or [None] * len(names)
    return [(name, grid.columns[i], kinds[i]) for name, i in zip(unique, kept, strict=True)]

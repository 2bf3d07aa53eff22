"""How to reverse each guess: the page makes buttons of these, and `dtree inspect` flags."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dtree_core.messages import Message, message
from dtree_core.table.categories import case_twins, gap_like
from dtree_core.table.changes import TableChange
from dtree_core.table.column import Kind
from dtree_core.table.options import ReadOptions
from dtree_core.table.table import Table

# Notes that tell of a doubt, unlike those that tell of routine tidying.
_DOUBTS = frozenset(
    {
        *("not_a_number", "not_a_date", "numbers_among_text", "mixed_units", "unit_assumed"),
        *("decimal_guessed", "date_order_guessed", "case_twins", "short_rows", "margin_skipped"),
    }
)


class Remedy(NamedTuple):
    label: Message
    read: ReadOptions | None = None
    change: TableChange | None = None


def is_doubt(note: Message) -> bool:
    return note.key.removeprefix("table.") in _DOUBTS


def remedies(note: Message, table: Table) -> Iterator[Remedy]:
    name = str(note.values.get("column"))

    def read_as(kind: Kind) -> Remedy:
        change: TableChange = {"op": "kind", "columns": [name], "kind": kind}
        return Remedy(message(f"table.fix_{kind}"), change=change)

    match note.key.removeprefix("table."):
        case "titles_skipped":
            yield Remedy(message("table.fix_keep"), {"skip_rows": 0})
        case "units_skipped" | "subheading_used" if table.reading:
            yield Remedy(message("table.fix_keep"), {"skip_rows": table.reading["skip_rows"]})
        case "footer_skipped":
            yield Remedy(message("table.fix_keep"), {"skip_footer": 0})
        case "empty_columns" | "margin_skipped":
            yield Remedy(message("table.fix_keep"), {"keep_empty": True})
        case "no_header":
            yield Remedy(message("table.fix_header"), {"header": True})
        case "header_guessed":
            yield Remedy(message("table.fix_no_header"), {"header": False})
        case "decimal_guessed":
            is_point = table.column(name).spec.decimal == "."
            label = message("table.fix_comma" if is_point else "table.fix_point")
            yield Remedy(label, {"decimal": "," if is_point else "."})
        case "date_order_guessed":
            for order in ("dmy", "mdy"):
                yield Remedy(message(f"table.fix_{order}"), {"date_order": order})
        case "left_out_row_number" | "left_out_identifier" | "left_out_text":
            change: TableChange = {"op": "role", "columns": [name], "role": "feature"}
            yield Remedy(message("table.fix_use"), change=change)
        case "not_a_number" | "not_a_date":
            yield read_as("category")
        case "numbers_among_text" | "codes" | "mixed_units":
            yield read_as("number")
        case "case_twins":
            change = {"op": "merge", "column": name, "groups": case_twins(table.column(name))}
            yield Remedy(message("table.fix_merge"), change=change)
        case "kept_as_value":
            change = {"op": "missing", "column": name, "values": gap_like(table.column(name))}
            yield Remedy(message("table.fix_missing"), change=change)

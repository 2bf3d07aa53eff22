"""Bytes, arrays and data frames in; a Table of typed columns out."""

from dtree_core.table.categories import as_category, looks_like_classes
from dtree_core.table.changes import TableChange, apply_changes
from dtree_core.table.column import GAP, UNSEEN, Column, ColumnSpec, Kind, SpecJson
from dtree_core.table.conform import conform
from dtree_core.table.in_memory import as_column, as_table
from dtree_core.table.options import Reading, ReadOptions, check_options
from dtree_core.table.read import read_table, reading_table
from dtree_core.table.table import Table

__all__ = [
    "GAP",
    "UNSEEN",
    "Column",
    "ColumnSpec",
    "Kind",
    "ReadOptions",
    "Reading",
    "SpecJson",
    "Table",
    "TableChange",
    "apply_changes",
    "as_category",
    "as_column",
    "as_table",
    "check_options",
    "conform",
    "looks_like_classes",
    "read_table",
    "reading_table",
]

"""Which columns are not features: row numbers, identifiers and free text."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from dtree_core.messages import Message, message
from dtree_core.table.column import Column
from dtree_core.table.numbers import has_fractions
from dtree_core.table.words import IDENTIFIER

MIN_ROWS = 5  # in fewer rows, distinct values are no surprise
MANY_LEVELS = 50
LONG_RUN = 200  # more consecutive numbers than a run of years or ages


def reasons_to_leave_out(columns: Sequence[Column]) -> dict[str, Message]:
    keys = {column.spec.name: _reason(column) for column in columns}
    features = [column.spec.name for column in columns[:-1]]
    if features and all(keys[name] for name in features):
        del keys[features[-1]]  # the only feature stays, as x = 1, 2, 3, … does in an exercise
    return {name: message(key, column=name) for name, key in keys.items() if key}


def _reason(column: Column) -> str | None:
    is_named_so = bool(IDENTIFIER.fullmatch(column.spec.name))
    if column.spec.kind == "date" or not _may_be_distinct(column):
        return None
    known = column.values[~np.isnan(column.values)]
    n_rows = len(known)
    if n_rows < (2 if is_named_so else MIN_ROWS):
        return None
    if column.spec.kind == "category":
        n_levels = len(column.spec.levels)
        if n_levels == n_rows and (2 * n_rows > len(column.values) or n_rows > MANY_LEVELS):
            return "table.left_out_identifier"
        if n_levels > max(MANY_LEVELS, n_rows / 2) or n_levels >= max(20, 0.9 * n_rows):
            return "table.left_out_text"
        return None

    if column.spec.unit or has_fractions(known):
        return None
    counts_up = np.ptp(known) == n_rows - 1
    if not (counts_up or is_named_so) or len(np.unique(known)) < n_rows:
        return None
    in_order = n_rows >= 20 or bool(np.all(np.diff(known) == 1))
    if counts_up and in_order and (known.min() in (0, 1) or n_rows > LONG_RUN):
        return "table.left_out_row_number"
    return "table.left_out_identifier" if is_named_so else None


def _may_be_distinct(column: Column) -> bool:
    """A look at the first rows, which spares most number columns a pass over all of them."""
    return column.spec.kind == "category" or not has_fractions(column.values[:100])

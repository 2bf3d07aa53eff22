"""Turn a column's values into small whole numbers that keep their order."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, sort

FEW_VALUES = 256


def as_codes(column: Floats, n_values: int, has_gaps: bool) -> Ints:
    """A gap gets the code after the last value."""
    filled = np.where(np.isnan(column), n_values, column) if has_gaps else column
    return filled.astype(np.min_scalar_type(n_values))


def as_whole_numbers(column: Floats, has_gaps: bool) -> tuple[Ints, Floats] | None:
    """Whole numbers in a short range are their own codes, with no need to sort."""
    if (column[:16] % 1 > 0).any():
        return None
    lowest, highest = (np.fmin, np.fmax) if has_gaps else (np.minimum, np.maximum)
    low, high = lowest.reduce(column), highest.reduce(column)
    if not high < low + min(FEW_VALUES, len(column)) or low % 1 or abs(low) > 2**52:
        return None
    values = low + np.arange(int(high - low) + 1)
    codes = as_codes(column - low if low else column, len(values), has_gaps)
    n_changed = np.count_nonzero((codes + low if low else codes) != column)
    n_gaps = np.count_nonzero(np.isnan(column)) if has_gaps else 0
    return (codes, values) if n_changed == n_gaps else None


def rank(column: Floats) -> tuple[Ints, Ints, Floats]:
    """The rows in order of value with gaps last, the known ones' ranks, and the distinct values."""
    order, in_order = sort(column)
    known = in_order[: in_order.searchsorted(np.nan)]
    is_new = known[1:] != known[:-1]
    if np.count_nonzero(is_new) == len(is_new):
        return order, np.arange(len(known)), known
    ranks = np.zeros(len(known), np.intp)
    is_new.astype(np.intp).cumsum(out=ranks[1:])
    return order, ranks, known[np.append(True, is_new)]

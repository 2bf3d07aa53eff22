"""Turn a column's values into small whole numbers that keep their order."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, pick

FEW_VALUES = 256
_SHORT = 256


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
    codes = as_codes(column - low, len(values), has_gaps)
    n_changed = np.count_nonzero(codes + low != column)
    n_gaps = np.count_nonzero(np.isnan(column)) if has_gaps else 0
    return (codes, values) if n_changed == n_gaps else None


def rank(column: Floats) -> tuple[Ints, Ints, Floats]:
    """The rows in order of value with gaps last, the known ones' ranks, and the distinct values."""
    # Radix sorts put the values in order as far as single precision tells them apart. That leaves
    # so little to do that the exact sort is nearly free.
    if len(column) > _SHORT:
        with np.errstate(over="ignore"):
            bits = column.astype(np.float32).view(np.int32)
        bits ^= (bits >> 31) & 0x7FFFFFFF  # now negative values, too, compare as their bits do
        order = np.lexsort((bits.astype(np.uint16), (bits >> 16).astype(np.int16)))
    else:
        order = np.arange(len(column))
    in_order = pick(column, order)
    exact = in_order.argsort(kind="stable")
    moved = (exact != np.arange(len(exact))).nonzero()[0]
    if len(moved):
        order[moved], in_order[moved] = order[exact[moved]], in_order[exact[moved]]
    known = in_order[: in_order.searchsorted(np.nan)]
    is_new = known[1:] != known[:-1]
    if np.count_nonzero(is_new) == len(is_new):
        return order, np.arange(len(known)), known
    ranks = np.zeros(len(known), np.intp)
    is_new.astype(np.intp).cumsum(out=ranks[1:])
    return order, ranks, known[np.append(True, is_new)]

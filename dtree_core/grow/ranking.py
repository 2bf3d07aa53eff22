"""Turn a column's values into small whole numbers that keep their order."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, pick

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
    codes = as_codes(column - low, len(values), has_gaps)
    n_changed = np.count_nonzero(codes + low != column)
    n_gaps = np.count_nonzero(np.isnan(column)) if has_gaps else 0
    return (codes, values) if n_changed == n_gaps else None


def rank(column: Floats) -> tuple[Ints, Ints, Floats]:
    """The rows in order of value with gaps last, the known ones' ranks, and the distinct values."""
    # A radix sort by rough position leaves so little to do that the exact sort is nearly free.
    sample = np.sort(column[:: len(column) // 256 + 1])
    sample = sample[~np.isnan(sample)]
    order = np.arange(len(column))
    if len(column) > 1024 and len(sample):
        low, high = sample[len(sample) // 100], sample[-1 - len(sample) // 100]
        with np.errstate(all="ignore"):  # extremes only make the guess worse, never the order
            position = (column - low) * (49152 / (high - low)) + 8192
            order = np.argsort(np.clip(position, 0, 65535).astype(np.uint16), kind="stable")
    nearly = pick(column, order)
    exact = np.argsort(nearly, kind="stable")
    order, in_order = pick(order, exact), pick(nearly, exact)
    known = in_order[: np.searchsorted(in_order, np.nan)]
    is_new = np.ones(len(known), dtype=bool)
    np.not_equal(known[1:], known[:-1], out=is_new[1:])
    ranks = np.cumsum(is_new.astype(np.intp)) - 1
    return order, ranks, known if is_new.all() else known[np.flatnonzero(is_new)]

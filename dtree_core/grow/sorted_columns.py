"""Columns with many values, each kept sorted by node and then by value.

A column is sorted once. After each level, a stable partition by branch puts every child's entries
together, still in order of value. Looking things up is the dearest step in WebAssembly, so an item
carries all that a scan needs in one integer. From its lowest bits up: its entry's id, the rank of
its value, a 1 that lets `scatter` move it, and its class.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.arrays import Ints, pick, ranges
from dtree_core.grow.dealing import Deal
from dtree_core.messages import InputError

RANK_SHIFT, _CLASS_SHIFT = 27, 54
MOST_ENTRIES = GAP_RANK = (1 << 26) - 1  # gaps sort last
RANK_BITS, _ID_BITS = np.int64(GAP_RANK << RANK_SHIFT), np.int64((1 << RANK_SHIFT) - 1)
_ONE = np.int64(1 << 53)


def pack(ids: Ints, labels: Ints | None) -> Ints:
    """Items that have no rank yet."""
    check_size(len(ids))
    items = ids.astype(np.int64) | _ONE
    return items if labels is None else items | (labels.astype(np.int64) << _CLASS_SHIFT)


def check_size(n_entries: int) -> None:
    if n_entries > MOST_ENTRIES:
        raise InputError("fit.too_many_rows", most=MOST_ENTRIES)


def ranked(items: Ints, ranks: Ints) -> Ints:
    return items | (ranks.astype(np.int64) << RANK_SHIFT)


def ids_of(items: Ints) -> Ints:
    return (items & _ID_BITS).astype(np.intp, copy=False)


def labels_of(items: Ints) -> Ints:
    return items >> _CLASS_SHIFT


@dataclass(frozen=True, eq=False)
class SortedColumns:
    features: Ints
    items: Ints  # (features, entries)
    has_repeats: bool
    has_gaps: bool
    crowd: int = 0  # in J48: values up to this many ranks apart may be too close to cut between

    def regroup(self, deal: Deal) -> SortedColumns:
        return replace(self, items=deal(self.items, ids_of(self.items)))

    def multiply(self, first_id: Ints, n_copies: Ints) -> SortedColumns:
        """Replace each entry by its copies, whose new ids follow one another."""
        items = self.items.ravel()
        ids = ids_of(items)
        sizes = pick(n_copies, ids)
        copies = (items & ~_ID_BITS).repeat(sizes) | ranges(pick(first_id, ids), sizes)
        return replace(self, items=copies.reshape(len(self.features), -1))

"""Columns with many values, each kept sorted by node and then by value.

A column is sorted once. After each level, a stable partition by branch puts every child's entries
together, still in order of value. Looking things up is the dearest step in WebAssembly, so an item
carries all that a scan needs in one integer: its entry's id, the rank of its value, and its class.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.arrays import IN_BROWSER, Ints, pick, ranges, stable_order

RANK_SHIFT, _ID_SHIFT = 9, 35
GAP_RANK = (1 << _ID_SHIFT - RANK_SHIFT) - 1  # gaps sort last
CLASS_BITS, RANK_BITS = (1 << RANK_SHIFT) - 1, GAP_RANK << RANK_SHIFT
_FEW_GROUPS = 0 if IN_BROWSER else 6  # up to here, picking out each group beats a radix sort


def pack(ids: Ints, labels: Ints | None) -> Ints:
    """Items that have no rank yet."""
    items = ids.astype(np.int64) << _ID_SHIFT
    return items if labels is None else items | labels


def ranked(items: Ints, ranks: Ints) -> Ints:
    return items | (ranks.astype(np.int64) << RANK_SHIFT)


def ids_of(items: Ints) -> Ints:
    return (items >> _ID_SHIFT).astype(np.intp, copy=False)


@dataclass(frozen=True, eq=False)
class SortedColumns:
    features: Ints
    items: Ints  # (features, entries)
    has_repeats: bool
    has_gaps: bool
    crowd: int = 0  # in J48: values up to this many ranks apart may be too close to cut between

    def regroup(self, branch_by_id: Ints, n_branches: int) -> SortedColumns:
        """Order the entries by branch, and drop those whose branch is `n_branches`."""
        order = grouped(pick(branch_by_id, ids_of(self.items)), n_branches)
        return replace(self, items=pick(self.items.ravel(), order))

    def multiply(self, first_id: Ints, n_copies: Ints) -> SortedColumns:
        """Replace each entry by its copies, whose new ids follow one another."""
        items = self.items.ravel()
        ids = ids_of(items)
        sizes = pick(n_copies, ids)
        copies = pack(ranges(pick(first_id, ids), sizes), None)
        copies |= (items & (RANK_BITS | CLASS_BITS)).repeat(sizes)
        return replace(self, items=copies.reshape(len(self.features), -1))


def grouped(keys: Ints, n_keys: int) -> Ints:
    """Flat indexes that sort each line by key, keeping the order within a key.

    Every line holds the same keys. Those equal to `n_keys` are dropped.
    """
    n_lines, n_places = keys.shape
    if n_keys <= _FEW_GROUPS:
        flat = keys.ravel()
        groups = [(flat == key).nonzero()[0].reshape(n_lines, -1) for key in range(n_keys)]
        return np.concatenate(groups, axis=1)
    order = stable_order(keys, n_keys + 1)
    order = order[:, : np.count_nonzero(keys[0] < n_keys)]
    return order if n_lines == 1 else order + np.arange(0, keys.size, n_places)[:, None]

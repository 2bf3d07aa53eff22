"""Deal the lines of an array out into groups, as one deals cards: each group keeps its order."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from dtree_core.arrays import IN_BROWSER, Ints, Mask, pick, scatter, stable_order

Deal: TypeAlias = Callable[[Ints, Ints], Ints]  # from (lines, entries) items and their ids

_IDS_IN_CACHE = 1 << 17
_FEW_GROUPS = 2 if IN_BROWSER else 6  # up to here, picking out each group beats a radix sort


def by_branch(ids: Ints, branches: Ints | Mask, n_ids: int, n_branches: int) -> Deal:
    """Puts each line's entries in order of branch, and drops those whose id is not given."""
    if IN_BROWSER and n_branches <= 2:
        return _in_two(ids, branches, n_ids)
    branch_by_id = np.full(n_ids, n_branches, np.min_scalar_type(n_branches))
    branch_by_id[ids] = branches
    return lambda items, ids: pick(items.ravel(), grouped(pick(branch_by_id, ids), n_branches))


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


def _in_two(ids: Ints, branches: Ints | Mask, n_ids: int) -> Deal:
    """Works out each item's new place by counting, which spares a sort and a look-up.

    An entry is marked (1, 0) for the first branch, (0, 1) for the second, and (0, 0) if it is
    dropped. Its place is the running sum of its own mark, so the dropped ones all land on 0.
    """
    n_kept, n_first = len(ids), len(ids) - np.count_nonzero(branches)
    mark_by_id = np.zeros((n_ids, 2), np.int32 if n_ids < _IDS_IN_CACHE else np.uint8)
    mark_by_id.ravel()[ids + ids + branches] = 1

    def deal(items: Ints, ids: Ints) -> Ints:
        marks = pick(mark_by_id, ids).astype(np.int32, copy=False)  # (lines, entries, 2)
        starts = np.arange(0, len(items) * n_kept, n_kept)[:, None] + np.array([0, n_first])
        marks[:, 0] += starts
        sums = marks.view(np.int64).cumsum(axis=1).view(np.int32)  # both halves in one pass
        marks[:, 0] -= starts
        sums *= marks
        places = sums[..., 0] + sums[..., 1]
        return scatter(items, places, len(items) * n_kept + 1)[1:].reshape(len(items), -1)

    return deal

"""Divide rows into folds, by their content alone: the order of the file changes nothing."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import MIXER, Ints, sort, stable_order
from dtree_core.dataset import Dataset


def shuffled(data: Dataset, seed: int = 0) -> Ints:
    """The rows in order of a seeded hash of their cells."""
    hashes = np.full(data.n_rows, seed % 2**64, dtype=np.uint64) * MIXER
    for column in (*data.cells, data.flow().amounts, data.y, np.zeros(1)):
        hashes ^= column.view(np.uint64)
        hashes ^= hashes >> np.uint64(32)
        hashes *= MIXER
    # Equal rows would hash alike and end up side by side, so each copy is mixed with its number.
    order, hashes = sort(hashes)
    places = np.arange(data.n_rows)
    is_first = np.append(True, hashes[1:] != hashes[:-1])
    if is_first.all():
        return order
    copy = places - np.maximum.accumulate(np.where(is_first, places, 0))
    return order[sort(hashes + copy.astype(np.uint64) * MIXER)[0]]


def assign_folds(data: Dataset, n_folds: int, seed: int = 0) -> Ints:
    """The fold of each row. Each class is dealt out evenly."""
    folds = np.empty(data.n_rows, np.intp)
    folds[_dealing_order(data, seed)] = np.arange(data.n_rows) % n_folds
    return folds


def hold_out(data: Dataset, share: float, seed: int = 0) -> Ints:
    """This share of the rows, and of each class as nearly as can be; never none and never all."""
    n_held = min(max(round(share * data.n_rows), 1), data.n_rows - 1)
    places = (np.arange(n_held) + 0.5) * data.n_rows / max(n_held, 1)
    return np.sort(_dealing_order(data, seed)[places.astype(np.intp)])


def _dealing_order(data: Dataset, seed: int) -> Ints:
    order = shuffled(data, seed)
    if data.task == "regression":
        return order
    return order[stable_order(data.labels[order], data.n_classes)]

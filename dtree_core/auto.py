"""What `algorithm="auto"` stands for. It is the only preset that is tuned.

The figures were chosen by measurement; docs/performance.md has the results.
"""

from __future__ import annotations

import math
from typing import TypeAlias

from dtree_core.rules import Task

Preset: TypeAlias = dict[str, str | float]

SMALL_TABLE = 50  # rows
_TINY_TABLE = 10  # rows: too few for J48's limits to leave a tree
_ROWS_PER_LEAF_ROW = 10_000  # in a large table, the least size of a leaf keeps pace

# More rows offer more cuts that look good by chance, so the view of the errors gets gloomier.
_CONFIDENCE_BELOW = {SMALL_TABLE: 0.25, 200: 0.05, 1000: 0.01, math.inf: 0.005}


def tuned(task: Task, n_rows: int, *, needs_cart: bool, prunes: bool) -> tuple[Preset, Preset]:
    """The settings for growing, and those for pruning. `prunes` says whether those will be used."""
    growing: Preset = {"algorithm": "cart"}
    if task == "classification" and n_rows < SMALL_TABLE and not needs_cart:
        is_j48 = prunes and n_rows >= _TINY_TABLE
        growing = {"algorithm": "j48" if is_j48 else "id3", "empty_branches": False}
    if n_rows >= SMALL_TABLE:
        growing["min_samples_leaf"] = max(3, n_rows // _ROWS_PER_LEAF_ROW)
        if task == "regression":
            growing["min_samples_split"] = 10
    if task == "regression":
        return growing, {"prune": "cost-complexity", "folds": 5, "validation_share": 0.1}
    confidence = next(each for limit, each in _CONFIDENCE_BELOW.items() if n_rows < limit)
    return growing, {"prune": "error-based", "confidence": confidence, "subtree_raising": False}

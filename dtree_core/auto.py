"""What `algorithm="auto"` stands for. It is the only preset that is tuned.

The figures were chosen by measurement; docs/performance.md has the results.
"""

from __future__ import annotations

import math
from typing import TypeAlias

from dtree_core.rules import Task

Preset: TypeAlias = dict[str, str | float]

SMALL_TABLE = 50  # rows: the page and the shell show a smaller table unpruned, as a textbook would

# For tables of fewer than so many rows: the least size of a leaf, and the confidence. More rows
# offer more cuts that look good by chance, so the view of the errors gets gloomier.
_BY_ROWS = {10: (1, 0.25), 50: (2, 0.25), 200: (3, 0.05), 1000: (3, 0.01), math.inf: (3, 0.005)}
_ROWS_PER_LEAF_ROW = 10_000  # in a large table, the least size of a leaf keeps pace


def tuned(task: Task, n_rows: int) -> tuple[Preset, Preset]:
    """The settings for growing, and those for pruning."""
    leaf, confidence = next(each for limit, each in _BY_ROWS.items() if n_rows < limit)
    growing: Preset = {
        "algorithm": "cart",
        "min_samples_leaf": max(leaf, n_rows // _ROWS_PER_LEAF_ROW),
    }
    if task == "regression":
        growing["min_samples_split"] = 2 if n_rows < SMALL_TABLE else 10
        return growing, {"prune": "cost-complexity", "folds": 5, "validation_share": 0.1}
    return growing, {"prune": "error-based", "confidence": confidence, "subtree_raising": False}

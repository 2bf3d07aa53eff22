"""What `algorithm="auto"` stands for. It is the only preset that is tuned."""

from __future__ import annotations

from dtree_core.rules import Task


def tuned(task: Task, n_rows: int) -> tuple[dict[str, str | float], dict[str, str | float]]:
    """The settings for growing, and those for pruning."""
    return {"algorithm": "cart"}, {"prune": "cost-complexity"}

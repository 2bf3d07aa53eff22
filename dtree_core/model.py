"""A finished tree with what it takes to use it on new rows. It holds no training rows."""

from __future__ import annotations

from dataclasses import dataclass

from dtree_core.rules import Rules
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Tree


@dataclass(frozen=True, eq=False)
class Model:
    features: tuple[ColumnSpec, ...]
    target: ColumnSpec
    rules: Rules
    tree: Tree
    n_rows: int  # that grew the tree
    alpha: float | None  # that pruned it, whether given or chosen

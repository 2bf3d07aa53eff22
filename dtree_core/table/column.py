"""A typed column. Every kind holds float64 values, so that one router serves them all."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dtree_core.arrays import Floats

Kind = Literal["number", "category", "date"]

GAP = np.nan
UNSEEN = np.inf  # in rows to predict: a value that the training column did not have


@dataclass(frozen=True)
class ColumnSpec:
    """What a column is, without its rows: enough to read and to print its values."""

    name: str
    kind: Kind
    levels: tuple[str, ...] = ()  # a category's values, in code-point order unless `ordered`
    ordered: bool = False

    @property
    def has_order(self) -> bool:
        """Whether the column splits at a threshold."""
        return self.kind != "category" or self.ordered

    def format(self, value: float) -> str:
        """A cell or a threshold as the user would write it, with no digit lost."""
        if self.kind == "category":
            return self.levels[int(value)]
        return repr(float(value)).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Column:
    spec: ColumnSpec
    values: Floats  # numbers, days since 1970-01-01, or indexes into `spec.levels`

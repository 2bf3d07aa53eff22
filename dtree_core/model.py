"""A finished tree with what it takes to use it on new rows. It holds no training rows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from dtree_core.rules import Rules
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Tree

Label: TypeAlias = str | int | float | bool


@dataclass(frozen=True, eq=False)
class Model:
    features: tuple[ColumnSpec, ...]
    target: ColumnSpec
    rules: Rules
    tree: Tree
    n_rows: int  # that grew the tree
    alpha: float | None  # that pruned it, whether given or chosen
    typed_labels: tuple[Label, ...] = ()  # the classes as numbers or booleans, if Python gave those

    @property
    def labels(self) -> tuple[Label, ...]:
        """One for each level of the target, which knows them only as text."""
        return self.typed_labels or self.target.levels

    @property
    def node_predictions(self) -> list[Label]:
        """Each node's class or mean."""
        labels, predictions = self.labels, self.tree.prediction.tolist()
        return [labels[index] for index in predictions] if labels else list(predictions)

    @property
    def tested_features(self) -> list[int]:
        """Those on which a prediction can depend."""
        forks = self.tree.forks
        tested = np.append(forks.splits.feature, forks.surrogates.splits.feature)
        return [int(feature) for feature in np.unique(tested[tested >= 0])]

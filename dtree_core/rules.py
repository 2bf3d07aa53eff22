"""Everything that decides how a tree is grown and pruned, with no setting left open."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from dtree_core.criteria import CRITERIA, Criterion

Task = Literal["classification", "regression"]


@dataclass(frozen=True)
class Rules:
    """The values here are the defaults. An algorithm's preset or a user's setting replaces them."""

    task: Task = "classification"
    algorithm: str = "cart"

    # Growing
    criterion: str = "entropy"
    categories: str = "multiway"  # or "subsets", or "one-vs-rest"
    mean_gain_rule: bool = False
    empty_branches: bool = False
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_gain: float | None = None
    log_base: str = "2"  # or "e"
    class_weight: str | Mapping[str, float] = "equal"  # or "balanced", or a weight per class
    feature_order: tuple[str, ...] = ()
    class_order: tuple[str, ...] = ()

    # Pruning
    prune: str = "none"
    alpha: float | None = None
    cost: str = "errors"  # or "impurity"
    confidence: float = 0.25
    subtree_raising: bool = True
    fold_ties: bool = True
    fold_same_class: bool = False
    prune_small_tables: bool = False

    # Validating
    validation: str = "none"  # or "folds", "share", "rows" or "file"
    folds: int = 10
    validation_share: float = 0.3
    validation_rows: tuple[int, ...] = ()  # counted from 0
    validation_loss: str = "errors"  # or "cross-entropy"
    selection: str = "min"  # or "1se"
    random_state: int = 0

    @property
    def measure(self) -> Criterion:
        return CRITERIA[self.criterion]

    @property
    def is_j48(self) -> bool:
        return self.algorithm == "j48"

    @property
    def by_ratio(self) -> bool:
        return self.algorithm in ("c45", "j48")

    @property
    def cuts_by_ratio(self) -> bool:
        """Plain C4.5 picks a column's threshold by gain ratio too; Quinlan and Zhou use gain."""
        return self.algorithm == "c45" and not self.mean_gain_rule

    @property
    def least_branch_weight(self) -> int:
        """Outside J48 a limit of one row is none, so that a fraction of a row may have a branch."""
        return self.min_samples_leaf if self.is_j48 or self.min_samples_leaf > 1 else 0

    @property
    def uses_surrogates(self) -> bool:
        return self.algorithm == "cart"

    @property
    def bit(self) -> float:
        """One bit in the unit of the logarithms."""
        return 1.0 if self.log_base == "2" else math.log(2)

    @property
    def impurity_unit(self) -> float:
        """What a stored impurity or gain is multiplied by to be shown."""
        return self.bit if self.measure.in_bits else 1.0

    @property
    def score_unit(self) -> float:
        return 1.0 if self.by_ratio else self.impurity_unit

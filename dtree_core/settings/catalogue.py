"""Every setting: its kind, when it applies, and what it may be."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from dtree_core.criteria import CRITERIA, ClassCriterion
from dtree_core.prune import METHODS
from dtree_core.rules import Rules

Value: TypeAlias = str | float | bool | list[str] | list[int] | dict[str, float] | None
Settings: TypeAlias = dict[str, Value]
Kind = Literal["choice", "flag", "whole", "number", "names", "rows", "weights"]

# What each algorithm changes in the defaults of `Rules`.
PRESETS: dict[str, dict[str, Any]] = {
    "id3": {},
    "c45": {},
    "j48": {"empty_branches": True, "min_samples_leaf": 2, "prune": "error-based"},
    "cart": {"criterion": "gini", "categories": "subsets"},
}


@dataclass(frozen=True)
class Setting:
    kind: Kind
    group: Literal["main", "growing", "limits", "pruning", "validation", "ties"]
    applies: Callable[[Rules], bool] = lambda rules: True
    choices: Callable[[Rules], Iterable[str]] = lambda rules: ()
    least: float = 0
    most: float = math.inf


def _classifies(rules: Rules) -> bool:
    return rules.task == "classification"


def _criteria(rules: Rules) -> list[str]:
    if rules.algorithm != "cart":
        return ["entropy"]
    suits = _classifies(rules)
    return [name for name, each in CRITERIA.items() if isinstance(each, ClassCriterion) == suits]


def _validations(rules: Rules) -> list[str]:
    need, held_out = METHODS[rules.prune].validation, ["share", "rows", "file"]
    if need == "chooses alpha":
        return ["folds", *held_out] + ([] if rules.alpha is None else ["none"])
    return held_out if need == "required" else ["none", *held_out]


def _method_reads(name: str) -> Callable[[Rules], bool]:
    return lambda rules: name in METHODS[rules.prune].settings


def _rates_subtrees(rules: Rules) -> bool:
    return METHODS[rules.prune].validation == "chooses alpha" and rules.validation != "none"


# Whether a setting applies, and what it may be, depends only on those above it.
SETTINGS: dict[str, Setting] = {
    "algorithm": Setting(
        "choice", "main", choices=lambda r: ["auto", *(PRESETS if _classifies(r) else ["cart"])]
    ),
    "criterion": Setting("choice", "growing", choices=_criteria),
    "categories": Setting(
        "choice",
        "growing",
        choices=lambda r: ["subsets", "one-vs-rest"] if r.algorithm == "cart" else ["multiway"],
    ),
    "mean_gain_rule": Setting("flag", "growing", lambda r: r.algorithm == "c45"),
    "empty_branches": Setting("flag", "growing", lambda r: r.algorithm != "cart"),
    "class_weight": Setting("weights", "growing", _classifies, lambda r: ["equal", "balanced"]),
    "log_base": Setting("choice", "growing", choices=lambda r: ["2", "e"]),
    "max_depth": Setting("whole", "limits"),
    "max_leaves": Setting("whole", "limits", least=1),
    "min_samples_split": Setting("whole", "limits", least=2),
    "min_samples_leaf": Setting("whole", "limits", least=1),
    "min_gain": Setting("number", "limits"),
    "feature_order": Setting("names", "ties"),
    "class_order": Setting("names", "ties", _classifies),
    "prune": Setting(
        "choice", "main", choices=lambda r: [n for n, m in METHODS.items() if r.task in m.tasks]
    ),
    "alpha": Setting("number", "pruning", _method_reads("alpha")),
    "cost": Setting("choice", "pruning", _method_reads("cost"), lambda r: ["errors", "impurity"]),
    "confidence": Setting("number", "pruning", _method_reads("confidence"), least=1e-6, most=0.5),
    "subtree_raising": Setting("flag", "pruning", _method_reads("subtree_raising")),
    "fold_ties": Setting("flag", "pruning", _method_reads("fold_ties")),
    "fold_same_class": Setting("flag", "pruning", _classifies),
    "prune_small_tables": Setting("flag", "pruning"),
    "validation": Setting("choice", "validation", choices=_validations),
    "folds": Setting("whole", "validation", lambda r: r.validation == "folds", least=2),
    "validation_share": Setting(
        "number", "validation", lambda r: r.validation == "share", least=0.01, most=0.99
    ),
    "validation_rows": Setting("rows", "validation", lambda r: r.validation == "rows"),
    "validation_loss": Setting(
        "choice",
        "validation",
        _rates_subtrees,
        lambda r: ["errors", "cross-entropy"] if _classifies(r) else ["errors"],
    ),
    "selection": Setting("choice", "validation", _rates_subtrees, lambda r: ["min", "1se"]),
    "random_state": Setting("whole", "validation"),
}

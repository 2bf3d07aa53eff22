"""Every setting, and which combinations of them are defined.

A user's settings are a plain dict that holds only what they chose. `resolve` fills in the rest
from the algorithm's preset and the defaults in `Rules`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal, TypeAlias

from dtree_core.auto import tuned
from dtree_core.criteria import CRITERIA, ClassCriterion
from dtree_core.messages import InputError, Message, message
from dtree_core.prune import METHODS
from dtree_core.rules import Rules, Task

Value: TypeAlias = str | float | bool | list[str] | list[int] | dict[str, float] | None
Settings: TypeAlias = dict[str, Value]
Kind = Literal["choice", "flag", "whole", "number", "names", "rows", "weights"]

SMALL_TABLE = 50  # rows: `auto` shows a smaller table unpruned, as a textbook would
LARGE_TABLE = 20_000  # rows: past this, a share of the rows takes the place of folds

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


def resolve(
    settings: Mapping[str, object], task: Task, n_rows: int, *, has_validation_file: bool = False
) -> tuple[Rules, list[Message]]:
    """The rules, and notes on settings that have no effect. An undefined choice is an error."""
    given = {name: value for name, value in settings.items() if value is not None}
    for name in sorted(given.keys() - SETTINGS.keys()):
        raise InputError("settings.unknown", name=name, names=list(SETTINGS))
    if has_validation_file:
        given.setdefault("validation", "file")
    rules, notes = Rules(task), list[Message]()
    algorithm = _checked("algorithm", given.pop("algorithm", "auto"), rules)
    preset = _preset(algorithm, given, task, n_rows, notes)
    rules = replace(rules, algorithm=preset["algorithm"])
    for name, setting in list(SETTINGS.items())[1:]:
        if not setting.applies(rules):
            if name in given:
                notes.append(message("settings.no_effect", name=name))
        elif name in given:
            rules = replace(rules, **{name: _checked(name, given[name], rules)})
        elif name == "validation":
            rules = replace(rules, validation=_usual_validation(rules, given, preset, n_rows))
        elif name in preset:
            rules = replace(rules, **{name: preset[name]})
    return rules, notes


def defined(settings: Settings, task: Task, n_rows: int) -> Settings:
    """The settings without those that a change of task or method has made pointless."""
    kept = {name: value for name, value in settings.items() if value is not None}
    while True:
        try:
            _, notes = resolve(kept, task, n_rows)
        except InputError as error:
            if error.message.key != "settings.not_defined":
                raise
            del kept[str(error.message.values["name"])]
        else:
            idle = [note.values["name"] for note in notes if note.key == "settings.no_effect"]
            return {name: value for name, value in kept.items() if name not in idle}


def _preset(
    algorithm: str, given: dict[str, object], task: Task, n_rows: int, notes: list[Message]
) -> dict[str, Any]:
    growing: dict[str, Any] = {"algorithm": algorithm}
    pruning: dict[str, Any] = {}
    if algorithm == "auto":
        growing, pruning = tuned(task, n_rows)
    preset = PRESETS[growing["algorithm"]] | growing
    usual = pruning.get("prune", preset.get("prune", "none"))
    method = given.get("prune") or _implied_method(given, usual, growing["algorithm"], task)
    is_small = algorithm == "auto" and n_rows < SMALL_TABLE and not given.get("prune_small_tables")
    if is_small:
        preset = PRESETS[growing["algorithm"]] | {"algorithm": growing["algorithm"]}
        if not method:
            notes.append(message("settings.small_table", n=SMALL_TABLE))
    method = method or ("none" if is_small else usual)
    preset |= (pruning if method == usual else {}) | {"prune": method}
    return preset | ({"criterion": "squared_error"} if task == "regression" else {})


def _implied_method(given: dict[str, object], usual: str, algorithm: str, task: Task) -> str | None:
    """Whoever gives an α or a confidence, and names no method, means to prune."""
    asked = given.keys() & {name for method in METHODS.values() for name in method.settings}
    own = "cost-complexity" if algorithm == "cart" else "loss"
    for name in (usual, own, *METHODS):
        if asked and asked <= set(METHODS[name].settings) and task in METHODS[name].tasks:
            return name
    return None


def _usual_validation(
    rules: Rules, given: dict[str, object], preset: dict[str, Any], n_rows: int
) -> str:
    implied = {"validation_rows": "rows", "validation_share": "share", "folds": "folds"}
    wishes = [implied[name] for name in implied if name in given]
    wishes += ["none", preset.get("validation", ""), "folds" if n_rows <= LARGE_TABLE else "share"]
    return str(next(each for each in [*wishes, "share"] if each in _validations(rules)))


def _checked(name: str, value: Any, rules: Rules) -> Any:
    setting = SETTINGS[name]
    if setting.kind == "weights" and isinstance(value, Mapping):
        if not all(_is_number(weight) and weight > 0 for weight in value.values()):
            raise InputError("settings.bad_weights", name=name)
        return {str(label): float(weight) for label, weight in value.items()}
    if setting.kind in ("choice", "weights"):
        choices = list(setting.choices(rules))
        if (chosen := "e" if value == math.e else str(value)) not in choices:
            where = message(f"settings.for_{rules.task}")
            if name not in ("algorithm", "prune"):
                method = rules.prune if setting.group == "validation" else rules.algorithm
                where = message("settings.with_method", task=where, method=method)
            raise InputError(
                "settings.not_defined", name=name, value=value, where=where, choices=choices
            )
        return chosen
    if setting.kind == "flag":
        if value not in (True, False):
            raise InputError("settings.bad_flag", name=name, value=value)
        return bool(value)
    if setting.kind in ("names", "rows"):
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise InputError("settings.bad_list", name=name, value=value)
        if setting.kind == "names":
            return tuple(str(each) for each in value)
        return tuple(_number(name, each, replace(setting, kind="whole")) for each in value)
    return _number(name, value, setting)


def _number(name: str, value: Any, setting: Setting) -> float:
    is_whole = setting.kind == "whole"
    if (
        not _is_number(value)
        or not setting.least <= value <= setting.most
        or (is_whole
        and value % 1)
    ):
        key = "bad_whole" if is_whole else "bad_number" if math.isinf(setting.most) else "bad_range"
        raise InputError(
            f"settings.{key}", name=name, value=value, least=setting.least, most=setting.most
        )
    return int(value) if is_whole else float(value)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)

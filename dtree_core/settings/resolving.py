"""From what the user chose to the full rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dtree_core.auto import SMALL_TABLE, tuned
from dtree_core.messages import InputError, Message, message
from dtree_core.prune import METHODS, SIZING_METHOD
from dtree_core.rules import Rules, Task
from dtree_core.settings.catalogue import PRESETS, SETTINGS, Settings
from dtree_core.settings.checks import checked

LARGE_TABLE = 20_000  # rows: past this, a share of the rows takes the place of folds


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
    algorithm = checked("algorithm", given.pop("algorithm", "auto"), rules)
    preset = _preset(algorithm, given, task, n_rows, notes)
    rules = replace(rules, algorithm=preset["algorithm"])
    for name, setting in list(SETTINGS.items())[1:]:
        if not setting.applies(rules):
            if name in given:
                notes.append(message("settings.no_effect", name=name))
        elif name in given:
            rules = replace(rules, **{name: checked(name, given[name], rules)})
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


def settings_in_force(rules: Rules) -> Settings:
    """The settings that resolve to these rules, whatever the defaults may become."""
    values = {name: getattr(rules, name) for name, each in SETTINGS.items() if each.applies(rules)}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in values.items()
        if value is not None
    }


def _preset(
    algorithm: str, given: dict[str, object], task: Task, n_rows: int, notes: list[Message]
) -> dict[str, Any]:
    method = given.get("prune")
    growing: dict[str, Any] = {"algorithm": algorithm}
    pruning: dict[str, Any] = {}
    if algorithm == "auto":
        method = method or _implied_method(given, SIZING_METHOD, task)
        if not method and n_rows < SMALL_TABLE and not given.get("prune_small_tables"):
            notes.append(message("settings.small_table", n=SMALL_TABLE))
            method = "none"
        needs_cart = "criterion" in given or given.get("categories", "multiway") != "multiway"
        growing, pruning = tuned(task, n_rows, needs_cart=needs_cart, prunes=not method)
    preset = PRESETS[growing["algorithm"]] | growing
    usual = pruning.get("prune", preset.get("prune", "none"))
    own = SIZING_METHOD if algorithm == "cart" else "loss"
    method = method or _implied_method(given, own, task) or usual
    preset |= (pruning if method == usual else {}) | {"prune": method}
    return preset | ({"criterion": "squared_error"} if task == "regression" else {})


def _implied_method(given: dict[str, object], likeliest: str, task: Task) -> str | None:
    """Whoever gives an α or a confidence, and names no method, means to prune."""
    asked = given.keys() & {name for method in METHODS.values() for name in method.settings}
    for name in (likeliest, *METHODS):
        if asked and asked <= set(METHODS[name].settings) and task in METHODS[name].tasks:
            return name
    return None


def _usual_validation(
    rules: Rules, given: dict[str, object], preset: dict[str, Any], n_rows: int
) -> str:
    implied = {"validation_rows": "rows", "validation_share": "share", "folds": "folds"}
    wishes = [implied[name] for name in implied if name in given]
    wishes += ["none", preset.get("validation", ""), "folds" if n_rows <= LARGE_TABLE else "share"]
    return str(
        next(each for each in [*wishes, "share"] if each in SETTINGS["validation"].choices(rules))
    )

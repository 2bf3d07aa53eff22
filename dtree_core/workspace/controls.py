"""The page's controls, drawn from the core's table of settings so that the two cannot drift."""

from __future__ import annotations

import math
from typing import TypedDict

from dtree_core.messages import Text, catalogue, message
from dtree_core.progress import Work
from dtree_core.prune import SIZING_METHOD
from dtree_core.rules import Rules, Task
from dtree_core.settings import SETTINGS, Kind, Value, resolve, settings_in_force
from dtree_core.workspace import Project, Workspace, command


class Control(TypedDict):
    name: str
    label: Text
    hint: Text | None
    kind: Kind
    group: str
    value: Value  # in force
    is_set: bool  # by the user
    choices: list[str]
    least: float
    most: float | None


class Controls(TypedDict):
    controls: list[Control]  # only those that apply
    choice_names: dict[str, Text]  # by keys such as "prune.loss"
    choice_hints: dict[str, Text]
    sizing_method: str  # the pruning method to switch to, in order to choose a size
    task: Task
    features: list[str]
    classes: list[str]


@command
def setting_controls(workspace: Workspace, *, project: Project) -> Work[Controls]:
    """It grows no tree, so a setting that makes growing fail or last too long can be changed."""
    data = yield from workspace.dataset(project)
    given = yield from workspace.settings(project)
    rules, _ = resolve(given, data.task, data.n_rows)
    values = settings_in_force(rules)
    return {
        "controls": [
            {
                "name": name,
                "label": message(f"choices.{name}.name").texts(),
                "hint": _text(f"{name}.hint"),
                "kind": setting.kind,
                "group": setting.group,
                "value": values.get(name),
                "is_set": name in given,
                "choices": list(setting.choices(rules)),
                "least": setting.least,
                "most": None if math.isinf(setting.most) else setting.most,
            }
            for name, setting in SETTINGS.items()
            if setting.applies(rules) and name != "prune_small_tables"  # naming a method does that
        ],
        "choice_names": _words(rules, "name"),
        "choice_hints": _words(rules, "hint"),
        "sizing_method": SIZING_METHOD,
        "task": data.task,
        "features": [spec.name for spec in data.features],
        "classes": list(data.target.levels),
    }


def _words(rules: Rules, part: str) -> dict[str, Text]:
    keys = [f"{name}.{each}" for name in SETTINGS for each in SETTINGS[name].choices(rules)]
    return {key: text for key in keys if (text := _text(f"{key}.{part}"))}


def _text(key: str) -> Text | None:
    return message(f"choices.{key}").texts() if key in catalogue("en", "choices") else None


@command
def count_validation_rows(workspace: Workspace, *, project: Project) -> Work[int]:
    """Reads the second file, so that one that does not fit is refused before it is used."""
    rows = yield from workspace.validation(project)
    return rows.n_rows if rows else 0

"""The page's controls, drawn from the core's table of settings so that the two cannot drift."""

from __future__ import annotations

import math
from typing import TypedDict

from dtree_core.choices import choice_name
from dtree_core.messages import Text, has_text, message
from dtree_core.progress import Work
from dtree_core.prune import SIZING_METHOD
from dtree_core.rules import Task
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
    choices = [(name, each) for name in SETTINGS for each in SETTINGS[name].choices(rules)]
    return {
        "controls": [
            {
                "name": name,
                "label": message(f"choices.{name}.name").texts(),
                "hint": _hint(name),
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
        "choice_names": {
            f"{name}.{each}": choice_name(name, each).texts() for name, each in choices
        },
        "choice_hints": {
            f"{name}.{each}": hint for name, each in choices if (hint := _hint(f"{name}.{each}"))
        },
        "sizing_method": SIZING_METHOD,
        "task": data.task,
        "features": [spec.name for spec in data.features],
        "classes": list(data.target.levels),
    }


def _hint(subject: str) -> Text | None:
    key = f"choices.{subject}.hint"
    return message(key).texts() if has_text(key) else None


@command
def count_validation_rows(workspace: Workspace, *, project: Project) -> Work[int]:
    """Reads the second file, so that one that does not fit is refused before it is used."""
    rows = yield from workspace.validation(project)
    return rows.n_rows if rows else 0

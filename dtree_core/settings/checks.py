"""Check the value of one setting, and say what is wrong with a bad one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from dtree_core.messages import InputError, message
from dtree_core.rules import Rules
from dtree_core.settings.catalogue import SETTINGS, Setting


def checked(name: str, value: Any, rules: Rules) -> Any:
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
        or (is_whole and value % 1)
    ):
        key = "bad_whole" if is_whole else "bad_number" if math.isinf(setting.most) else "bad_range"
        raise InputError(
            f"settings.{key}", name=name, value=value, least=setting.least, most=setting.most
        )
    return int(value) if is_whole else float(value)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)

"""Checks plain JSON values against the annotations that describe them."""

from __future__ import annotations

import math
from functools import cache
from types import UnionType
from typing import (
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

_LARGEST = 1e308


def is_number(value: Any, least: float = -math.inf) -> bool:
    return type(value) in (int, float) and value >= least and abs(value) <= _LARGEST


def fits(value: object, shape: Any) -> bool:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return isinstance(value, str) and value in parts
    if origin in (Union, UnionType, NotRequired):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list | tuple) and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, parts[1]) for item in value.values())
    if is_typeddict(shape):
        fields, required = _fields(shape)
        return (
            isinstance(value, dict)
            and required <= value.keys() <= fields.keys()
            and all(fits(item, fields[key]) for key, item in value.items())
        )
    return is_number(value) if shape is float else type(value) is shape  # JSON writes 2.0 as 2


@cache
def _fields(shape: Any) -> tuple[dict[str, Any], set[str]]:
    fields = get_type_hints(shape, include_extras=True)
    required = {key for key, part in fields.items() if get_origin(part) is not NotRequired}
    return fields, required if shape.__total__ else set()

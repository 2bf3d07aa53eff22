"""Taking values out of a file that may be damaged. Each refusal names the place."""

from __future__ import annotations

import math
from typing import Any, TypeVar

from dtree_core.json_shapes import is_number
from dtree_core.messages import InputError, message

Kind = TypeVar("Kind")


def damaged(place: str, problem: str = "bad_value") -> InputError:
    return InputError("saved.damaged", place=place, problem=message(f"saved.{problem}"))


class Record:
    """One JSON object."""

    def __init__(self, value: object, place: str = "") -> None:
        if not isinstance(value, dict):
            raise damaged(place)
        self.values: dict[str, Any] = value
        self.place = place

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def fault(self, key: str, problem: str = "bad_value") -> InputError:
        return damaged(f"{self.place}.{key}".lstrip("."), problem if self.has(key) else "absent")

    def only(self, keys: frozenset[str]) -> None:
        for key in self.values.keys() - keys:
            raise damaged(f"{self.place}.{key}", "unknown_key")

    def get(self, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
        value = self.values.get(key, default)
        if type(value) is not kind:
            raise self.fault(key)
        return value

    def number(self, key: str, least: float = -math.inf) -> float:
        if not is_number(self.values.get(key), least):
            raise self.fault(key)
        return float(self.values[key])

    def index(self, key: str, n: int) -> int:
        """A whole number below `n`, or −1 if there is none."""
        if self.has(key) and not 0 <= self.get(key, int) < n:
            raise self.fault(key)
        return self.get(key, int) if self.has(key) else -1

    def records(self, key: str) -> list[Record]:
        place = f"{self.place}.{key}".lstrip(".")
        return [Record(item, f"{place}[{i}]") for i, item in enumerate(self.get(key, list, []))]

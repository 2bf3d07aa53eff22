"""The list of commands. The page's message types are generated from their annotations."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

Command = Callable[..., object]
AnyCommand = TypeVar("AnyCommand", bound=Command)

_registered: dict[str, Command] = {}


def command(function: AnyCommand) -> AnyCommand:
    """Offer `function(workspace, *, ...)` to the page under its own name."""
    if _registered.setdefault(function.__name__, function) is not function:
        raise ValueError(f"Two commands are named {function.__name__}")
    return function


@cache
def commands() -> Mapping[str, Command]:
    """Every command of every module in this package, by name."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
    return _registered

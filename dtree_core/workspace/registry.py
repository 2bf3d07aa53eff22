"""The list of commands. The page's message types are generated from their annotations."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TypeVar

Command = Callable[..., object]
AnyCommand = TypeVar("AnyCommand", bound=Command)

_FOR_A_FIRST_TREE = ("samples", "summary", "controls", "saving", "outline")
_registered: dict[str, Command] = {}


def command(function: AnyCommand) -> AnyCommand:
    """Offer `function(workspace, *, ...)` to the page under its own name."""
    if _registered.setdefault(function.__name__, function) is not function:
        raise ValueError(f"Two commands are named {function.__name__}")
    return function


def find_command(name: str) -> Command:
    """Imports only as many modules as it must, since a first tree should not wait for the rest."""
    modules = _modules()
    while name not in _registered and (module := next(modules, None)):
        importlib.import_module(module)
    return _registered[name]


def commands() -> Mapping[str, Command]:
    """Every command of every module in this package, by name."""
    for module in _modules():
        importlib.import_module(module)
    return _registered


def _modules() -> Iterator[str]:
    found = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    return (f"{__package__}.{name}" for name in chain(_FOR_A_FIRST_TREE, found))

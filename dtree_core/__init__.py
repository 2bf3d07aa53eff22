"""Decision trees that show their working."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dtree_core.estimators import TreeClassifier, TreeRegressor, load
    from dtree_core.measures import conditional_entropy, entropy, gain_ratio, gini, information_gain
    from dtree_core.messages import InputError
    from dtree_core.table import Table, read_table

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Table",
    "TreeClassifier",
    "TreeRegressor",
    "conditional_entropy",
    "entropy",
    "gain_ratio",
    "gini",
    "information_gain",
    "load",
    "read_table",
]

# A name is imported when it is first used, so the page never loads what only Python users need.
_HOMES = {
    "estimators": ("TreeClassifier", "TreeRegressor", "load"),
    "measures": ("conditional_entropy", "entropy", "gain_ratio", "gini", "information_gain"),
    "messages": ("InputError",),
    "table": ("Table", "read_table"),
}

if not TYPE_CHECKING:  # a type checker would take any misspelt name for a real one

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

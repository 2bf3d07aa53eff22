"""A table of typed columns, with notes on what was guessed while reading it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from dtree_core.messages import InputError, Message
from dtree_core.table.column import Column
from dtree_core.table.kinds import Style
from dtree_core.table.options import Reading


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    notes: tuple[Message, ...] = ()  # on the file and on its columns
    left_out: frozenset[str] = frozenset()  # names of the columns that are not features
    named: bool = True  # False if the names were made up
    reading: Reading | None = None  # None unless it came from a file
    style: Style = field(default_factory=Style)

    def __repr__(self) -> str:
        kinds = ", ".join(f"{column.spec.name}: {column.spec.kind}" for column in self.columns)
        return f"<Table of {self.n_rows} rows; {kinds}>"

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> list[str]:
        return [column.spec.name for column in self.columns]

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.spec.name == name:
                return column
        raise InputError("table.no_such_column", name=name, names=self.names)


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat."""
    names = list(names)
    taken, result = set(names), dict[str, None]()
    for name in names:
        unique, copy = name, 1
        while unique in result or (copy > 1 and unique in taken):
            copy += 1
            unique = f"{name} ({copy})"
        result[unique] = None
    return list(result)

"""A table of typed columns, with notes on what was guessed while reading it."""

from __future__ import annotations

from dataclasses import dataclass

from dtree_core.messages import InputError, Message
from dtree_core.table.column import Column


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    notes: tuple[Message, ...] = ()
    left_out: frozenset[str] = frozenset()  # names of the columns that are not features

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> list[str]:
        return [column.spec.name for column in self.columns]

    def column(self, name: str) -> Column:
        if name not in self.names:
            raise InputError("table.no_such_column", name=name, names=self.names)
        return self.columns[self.names.index(name)]

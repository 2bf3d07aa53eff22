"""A typed column. Every kind holds float64 values, so that one router serves them all."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict, cast

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.json_shapes import fits
from dtree_core.messages import InputError, Message
from dtree_core.table.cells import Cells
from dtree_core.table.dates import DateOrder, format_date
from dtree_core.table.numbers import DecimalMark, format_number

Kind = Literal["number", "category", "date"]

GAP = np.nan
UNSEEN = np.inf  # in rows to predict: a value that the training column did not have


class SpecJson(TypedDict):
    name: str
    kind: Kind
    levels: NotRequired[list[str]]
    ordered: NotRequired[bool]
    aliases: NotRequired[list[list[str]]]
    missing: NotRequired[list[str]]
    unit: NotRequired[str]
    decimal: NotRequired[DecimalMark]
    date_order: NotRequired[DateOrder]
    has_time: NotRequired[bool]


@dataclass(frozen=True)
class ColumnSpec:
    """What a column is, without its rows: enough to read and to print its values."""

    name: str
    kind: Kind
    levels: tuple[str, ...] = ()  # a category's values, in code-point order unless `ordered`
    ordered: bool = False
    aliases: tuple[tuple[str, str], ...] = ()  # (as written, the level it was merged into)
    missing: tuple[str, ...] = ()  # cells that the user declared to be gaps
    unit: str = ""  # a percent or currency sign; 12.5% is held as 12.5
    decimal: DecimalMark = "."
    date_order: DateOrder | None = None  # None if every date began with its year
    has_time: bool = False

    @property
    def has_order(self) -> bool:
        """Whether the column splits at a threshold."""
        return self.kind != "category" or self.ordered

    def format(self, value: float) -> str:
        """A cell or a threshold as the user would write it, with no digit lost."""
        if np.isnan(value):
            return ""
        if self.kind == "category":
            return self.levels[int(value)]
        if self.kind == "date":
            return format_date(value, self.has_time)
        return format_number(value, self.unit)

    def to_json(self) -> SpecJson:
        usual = vars(ColumnSpec(self.name, self.kind))
        unusual = {key: _nest(list, v) for key, v in vars(self).items() if v != usual[key]}
        return cast(SpecJson, {"name": self.name, "kind": self.kind, **unusual})

    @staticmethod
    def from_json(value: object) -> ColumnSpec:
        if isinstance(value, dict) and fits(value, SpecJson):
            spec = ColumnSpec(**{key: _nest(tuple, item) for key, item in value.items()})  # type: ignore[arg-type]
            levels = set(spec.levels)
            if len(levels) == len(spec.levels) and all(
                len(alias) == 2 and alias[1] in levels for alias in spec.aliases
            ):
                return spec
        raise InputError("table.bad_spec")


def _nest(container: type, value: object) -> object:
    if isinstance(value, list | tuple):
        return container(_nest(container, item) for item in value)
    return value


@dataclass(frozen=True, eq=False)
class Column:
    spec: ColumnSpec
    values: Floats  # numbers, days since 1970-01-01, or indexes into `spec.levels`
    cells: Cells | None = None  # what the values were read from, if they came from a file
    notes: tuple[Message, ...] = ()
    is_declared: bool = False  # its file stated the kind, so an edit does not change it

    def written(self, rows: slice | Ints = slice(None)) -> list[str]:
        """The cells of some rows as the file has them."""
        if self.cells is not None:
            return self.cells.take(rows).written()
        return [self.spec.format(value) for value in self.values[rows].tolist()]

    def as_read(self, rows: slice | Ints) -> list[str | None]:
        """The values of some rows as they were understood; None for a gap."""
        return [self.spec.format(value) or None for value in self.values[rows].tolist()]

    def as_cells(self) -> Cells:
        """The column before typing, to be read again in another way."""
        if self.cells is not None:
            return self.cells
        if self.spec.kind == "number":
            return Cells.of_numbers(self.values)
        distinct, codes = np.unique(self.values, return_inverse=True)
        return Cells([self.spec.format(value) for value in distinct.tolist()], codes)

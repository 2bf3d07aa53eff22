"""Arrays, lists and data frames as tables. Values keep their types, so text stays text."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.arrays import Floats
from dtree_core.messages import InputError
from dtree_core.table.categories import from_labels, put_in_order
from dtree_core.table.cells import Cell, Cells
from dtree_core.table.column import GAP, Column, ColumnSpec
from dtree_core.table.kinds import Style, read_column
from dtree_core.table.numbers import has_fractions
from dtree_core.table.table import Table, distinct_names


def as_table(data: Any) -> Table:
    """A Table, an array, a list of rows or of dicts, a dict of columns or a data frame."""
    if isinstance(data, Table):
        return data
    names, sequences = split_columns(data)
    pairs = zip(sequences, names or [f"x{i}" for i in range(len(sequences))], strict=True)
    is_finite = is_finite_matrix(data)
    columns = tuple(
        Column(ColumnSpec(name, "number"), np.asarray(values, np.float64))
        if is_finite
        else as_column(values, name)
        for values, name in pairs
    )
    notes = tuple(note for column in columns for note in column.notes)
    return Table(columns, notes, named=names is not None)


def is_finite_matrix(data: Any) -> bool:
    """One pass along the rows is many times quicker than a strided pass for each column."""
    is_floats = type(data) is np.ndarray and data.dtype in (np.float64, np.float32)
    return is_floats and not np.isinf(data).any()


def split_columns(data: Any) -> tuple[list[str] | None, list[Any]]:
    """The names, if there are any, and one sequence for each column."""
    names: list[Any] | None = None
    if hasattr(data, "toarray"):
        raise InputError("table.sparse")
    if hasattr(data, "columns"):
        names = list(data.columns)
        is_pandas = hasattr(data, "iloc")
        columns = [data.iloc[:, i] if is_pandas else data[name] for i, name in enumerate(names)]
        if names == list(range(len(names))):
            names = None
    elif isinstance(data, Mapping):
        names, columns = list(data), list(data.values())
    elif isinstance(data, np.ndarray) and data.dtype.names:
        names = list(data.dtype.names)
        columns = [data[name] for name in names]
    elif hasattr(data, "__array__"):
        array = data if np.ma.isMaskedArray(data) else np.asarray(data)
        if array.ndim != 2:
            raise InputError("table.not_a_table")
        columns = list(array.T)
    else:
        names, columns = _split_rows(data)
    if not columns or not all(map(_is_sequence, columns)):
        raise InputError("table.not_a_table")
    if len({len(column) for column in columns}) > 1:
        raise InputError("table.unequal_columns")
    return None if names is None else distinct_names(map(str, names)), columns


def _is_sequence(value: object) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes | Mapping)


def _split_rows(data: Any) -> tuple[list[Any] | None, list[Any]]:
    rows = list(data) if isinstance(data, Iterable) else []
    if all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return names, [[row.get(name) for row in rows] for name in names]
    if not all(map(_is_sequence, rows)):
        raise InputError("table.not_a_table")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError("table.unequal_rows", row=number, found=len(row), wanted=len(rows[0]))
    return None, list(zip(*rows, strict=True))


def as_column(sequence: Any, name: str) -> Column:
    if isinstance(sequence, Column):
        return sequence
    dtype = getattr(sequence, "dtype", None)
    if getattr(dtype, "name", None) == "category":
        return _from_categorical(getattr(sequence, "cat", sequence), name)
    array = _as_array(sequence, name)
    if array.dtype.kind in "iuf":
        return _from_numbers(array.astype(np.float64, copy=False), name)
    if array.dtype.kind == "M":
        return _from_dates(array, name)
    if array.dtype.kind == "m":
        return _from_numbers(array / np.timedelta64(1, "D"), name)
    if array.dtype.kind == "b":
        return _from_text(Cells(["False", "True"], array.astype(np.int8)), name)
    return _from_objects(array.tolist(), name)


def _as_array(sequence: Any, name: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(sequence):
        sequence = sequence.tolist()  # with None where masked
    if hasattr(sequence, "__array__"):
        array = np.asarray(sequence)
    elif isinstance(sequence, Iterable) and not isinstance(sequence, str | bytes | Mapping):
        array = np.fromiter(sequence, object)  # np.array would turn [1, "a"] into text
    else:
        raise InputError("table.not_a_column", column=name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError("table.not_a_column", column=name)
    return array


def _from_numbers(values: Floats, name: str) -> Column:
    infinite = np.isinf(values)
    if infinite.any():
        raise InputError("table.infinite", column=name, row=int(infinite.argmax()) + 1)
    return Column(ColumnSpec(name, "number"), values)


def _from_dates(moments: NDArray[Any], name: str) -> Column:
    days = (moments.astype("M8[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")
    return Column(ColumnSpec(name, "date", has_time=has_fractions(days)), days)


def _from_text(cells: Cells, name: str) -> Column:
    return from_labels(name, cells, cells.texts)


def _from_categorical(categorical: Any, name: str) -> Column:
    labels = as_column(np.asarray(categorical.categories), name).written()
    codes = np.asarray(categorical.codes).astype(np.int32) + 1  # pandas writes -1 for a gap
    column = _from_text(Cells(["", *labels], codes), name)
    return put_in_order(column, labels) if categorical.ordered else column


def _from_objects(objects: Sequence[Any], name: str) -> Column:
    types = set(map(type, objects))
    if types <= {str}:
        return _from_text(Cells.of(objects), name)
    if types <= {int, float, type(None)}:
        return _from_numbers(np.array(objects, np.float64), name)

    pandas = sys.modules.get("pandas")
    gap_types = {type(None), *((type(pandas.NA), type(pandas.NaT)) if pandas else ())}
    objects = [None if type(item) in gap_types else item for item in objects]
    if any(issubclass(kind, date | np.datetime64) for kind in types - gap_types):
        moments = [None if item != item else _without_zone(item) for item in objects]
        if all(item is None or isinstance(item, date | np.datetime64) for item in moments):
            return _from_dates(np.array(moments, "M8[us]"), name)

    cells = Cells.of([_as_cell(item, name) for item in objects])
    if cells.numbers is not None:
        numbers = _from_numbers(cells.numbers, name)
        if not any(cells.texts):
            return numbers
        if len(cells.plain_numbers()):  # numbers and text together, as in a file
            return read_column(name, cells, Style())
    return _from_text(cells.as_text(), name)


def _without_zone(item: Any) -> Any:
    if isinstance(item, datetime) and item.tzinfo:
        return item.astimezone(UTC).replace(tzinfo=None)
    return item


def _as_cell(item: object, name: str) -> Cell:
    if item is None:
        return GAP
    if isinstance(item, Real | Decimal) and not isinstance(item, bool):
        return float(item)
    if isinstance(item, bytes):
        return item.decode(errors="backslashreplace")
    if isinstance(item, complex | list | tuple | dict | set | np.ndarray):
        raise InputError("table.not_a_value", column=name, type=type(item).__name__)
    return str(item)

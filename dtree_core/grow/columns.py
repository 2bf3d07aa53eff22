"""The columns of a dataset, each in the form that is quickest to search."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from dtree_core.arrays import Floats, Ints, pick
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.counted_cuts import as_sorted, outgrown
from dtree_core.grow.question import Question
from dtree_core.grow.sorted_columns import GAP_RANK, SortedColumns, pack, ranked
from dtree_core.progress import Progress, Work
from dtree_core.rules import Rules

_BLOCK = 1 << 16  # sorted columns are scanned about this many items at a time, to stay in cache
_FEW_VALUES = 256
_SIZE_CLASSES = (48, 256, 2048)
_MOST_CODED = 64  # columns in one table of counts
_MOST_PLACES = 1 << 14

_Coded = tuple[int, Ints, Floats]  # a feature, its codes, and the values that they stand for


@dataclass(eq=False)
class Columns:
    categories: list[CodedColumns]
    counted: list[CodedColumns]
    sorted: list[SortedColumns]

    def copy(self) -> Columns:
        return Columns(self.categories, list(self.counted), list(self.sorted))

    def suit(self, question: Question) -> None:
        """Get ready for a level: sort what has outgrown counting, and join what has shrunk."""
        for columns in [each for each in self.counted if outgrown(each, question)]:
            self.counted.remove(columns)
            self.sorted += as_sorted(columns, question)
        per_block = _BLOCK // len(question.ids)
        if per_block < 2 or len(self.sorted) < 2:
            return
        blocks: list[SortedColumns] = []
        for _, alike in groupby(sorted(self.sorted, key=_kind), key=_kind):
            pending = list(alike)
            while pending:
                parts = [pending.pop()]
                n_lines = len(parts[0].features)
                while pending and (n_lines := n_lines + len(pending[-1].features)) <= per_block:
                    parts.append(pending.pop())
                blocks.append(_joined(parts))
        self.sorted = blocks

    def regroup(self, branch_by_id: Ints, n_branches: int) -> None:
        for index, columns in enumerate(self.sorted):  # one at a time, to free the old ones
            self.sorted[index] = columns.regroup(branch_by_id, n_branches)

    def multiply(self, first_id: Ints, n_copies: Ints) -> None:
        for index, columns in enumerate(self.sorted):
            self.sorted[index] = columns.multiply(first_id, n_copies)


def _kind(columns: SortedColumns) -> tuple[bool, bool, bool]:
    return columns.has_repeats, columns.has_gaps, columns.crowd > 0


def _joined(parts: list[SortedColumns]) -> SortedColumns:
    if len(parts) == 1:
        return parts[0]
    features = np.concatenate([part.features for part in parts])
    items = np.concatenate([part.items for part in parts])
    return replace(parts[0], features=features, items=items, crowd=max(p.crowd for p in parts))


def prepare(data: Dataset, rules: Rules) -> Work[Columns]:
    """All rows at one node, each with its own number as id. Every fold can start from this."""
    categories: list[_Coded] = []
    counted: list[_Coded] = []
    in_order: list[SortedColumns] = []
    most_values = min(max(_FEW_VALUES, data.n_rows // 32), _MOST_PLACES)
    labels = data.labels if data.task == "classification" else None
    unranked = pack(np.arange(data.n_rows), labels)
    for feature, (spec, column) in enumerate(zip(data.features, data.cells, strict=True)):
        yield Progress("growing", 0.1 * feature / len(data.features))
        has_gaps = bool(data.has_gaps[feature])
        if not spec.has_order:
            levels = np.arange(len(spec.levels), dtype=np.float64)
            categories.append((feature, _codes(column, len(levels), has_gaps), levels))
        elif whole := _as_whole_numbers(column, has_gaps):
            counted.append((feature, *whole))
        else:
            order, ranks, values = _rank(column)
            crowd = j48.largest_crowd(values) if rules.is_j48 else 0
            if len(values) <= most_values and not crowd:
                codes = np.full(data.n_rows, len(values), np.uint16)
                codes[order[: len(ranks)]] = ranks
                counted.append((feature, codes, values))
                continue
            all_ranks = np.append(ranks, np.full(data.n_rows - len(ranks), GAP_RANK))
            items = ranked(pick(unranked, order), all_ranks)[None]
            repeats = len(values) < len(ranks)
            in_order.append(SortedColumns(np.array([feature]), items, repeats, has_gaps, crowd))
    return Columns(_tables(categories, data), _tables(counted, data), in_order)


def _codes(column: Floats, n_values: int, has_gaps: bool) -> Ints:
    filled = np.where(np.isnan(column), n_values, column) if has_gaps else column
    return filled.astype(np.min_scalar_type(n_values))


def _as_whole_numbers(column: Floats, has_gaps: bool) -> tuple[Ints, Floats] | None:
    """Whole numbers in a short range are their own codes, with no need to sort."""
    if (column[:16] % 1 > 0).any():
        return None
    lowest, highest = (np.fmin, np.fmax) if has_gaps else (np.minimum, np.maximum)
    low, high = lowest.reduce(column), highest.reduce(column)
    if not high - low < min(_FEW_VALUES, len(column)) or low % 1 or abs(low) > 2**52:
        return None
    values = low + np.arange(int(high - low) + 1)
    codes = _codes(column - low, len(values), has_gaps)
    n_changed = np.count_nonzero(codes + low != column)
    n_gaps = np.count_nonzero(np.isnan(column)) if has_gaps else 0
    return (codes, values) if n_changed == n_gaps else None


def _rank(column: Floats) -> tuple[Ints, Ints, Floats]:
    """The rows in order of value with gaps last, the known ones' ranks, and the distinct values."""
    # A radix sort by rough position leaves so little to do that the exact sort is nearly free.
    sample = np.sort(column[:: len(column) // 256 + 1])
    sample = sample[~np.isnan(sample)]
    order = np.arange(len(column))
    if len(column) > 1024 and len(sample):
        low, high = sample[len(sample) // 100], sample[-1 - len(sample) // 100]
        with np.errstate(all="ignore"):  # extremes only make the guess worse, never the order
            position = (column - low) * (49152 / (high - low)) + 8192
            order = np.argsort(np.clip(position, 0, 65535).astype(np.uint16), kind="stable")
    nearly = pick(column, order)
    exact = np.argsort(nearly, kind="stable")
    order, in_order = pick(order, exact), pick(nearly, exact)
    known = in_order[: np.searchsorted(in_order, np.nan)]
    is_new = np.ones(len(known), dtype=bool)
    np.not_equal(known[1:], known[:-1], out=is_new[1:])
    ranks = np.cumsum(is_new.astype(np.intp)) - 1
    return order, ranks, known if is_new.all() else known[np.flatnonzero(is_new)]


def _tables(coded: list[_Coded], data: Dataset) -> list[CodedColumns]:
    """Columns with about as many values share a table, since they outgrow it together."""

    def size_class(column: _Coded) -> int:
        return bisect_left(_SIZE_CLASSES, len(column[2])) if data.n_rows > _FEW_VALUES else 0

    tables = []
    for _, group in groupby(sorted(coded, key=size_class), key=size_class):
        alike = list(group)
        widest = max(len(values) for _, _, values in alike) + 1
        n_columns = max(min(_MOST_CODED, _MOST_PLACES // widest), 1)
        for start in range(0, len(alike), n_columns):
            tables.append(CodedColumns.of(*zip(*alike[start : start + n_columns], strict=True)))
    return tables

"""The columns of a dataset, each in the form that is quickest to search."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from dtree_core.arrays import Floats, Ints, keep_freed_memory, pick
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.counted_cuts import as_sorted, outgrown
from dtree_core.grow.dealing import Deal
from dtree_core.grow.question import Question
from dtree_core.grow.ranking import FEW_VALUES, as_codes, as_whole_numbers, rank
from dtree_core.grow.sorted_columns import GAP_RANK, SortedColumns, pack, ranked
from dtree_core.progress import Progress, Work
from dtree_core.rules import Rules

_BLOCK = 1 << 18  # sorted columns are scanned about this many items at a time, to stay in cache
_SMALL_BLOCK = 1 << 14  # below this, one scan of all kinds beats a shorter scan for each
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
        for columns in list(self.counted):
            if outgrown(columns, question, has_company=bool(self.sorted)):
                self.counted.remove(columns)
                self.sorted += as_sorted(columns, question)
        per_block = _BLOCK // len(question.ids)
        if per_block < 2 or len(self.sorted) < 2:
            return
        if sum(each.items.size for each in self.sorted) < _SMALL_BLOCK:
            self.sorted = [_joined(self.sorted)]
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

    def regroup(self, deal: Deal) -> None:
        for index, columns in enumerate(self.sorted):  # one at a time, to free the old ones
            self.sorted[index] = columns.regroup(deal)

    def multiply(self, first_id: Ints, n_copies: Ints) -> None:
        for index, columns in enumerate(self.sorted):
            self.sorted[index] = columns.multiply(first_id, n_copies)


def _kind(columns: SortedColumns) -> tuple[bool, bool, bool]:
    return columns.has_repeats, columns.has_gaps, columns.crowd > 0


def _joined(parts: list[SortedColumns]) -> SortedColumns:
    if len(parts) == 1:
        return parts[0]
    return SortedColumns(
        np.concatenate([part.features for part in parts]),
        np.concatenate([part.items for part in parts]),
        any(part.has_repeats for part in parts),
        any(part.has_gaps for part in parts),
        max(part.crowd for part in parts),
    )


def prepare(data: Dataset, rules: Rules) -> Work[Columns]:
    """All rows at one node, each with its own number as id. Every fold can start from this."""
    keep_freed_memory()
    categories: list[_Coded] = []
    counted: list[_Coded] = []
    in_order: list[SortedColumns] = []
    most_values = min(max(FEW_VALUES, data.n_rows // 32), _MOST_PLACES)
    labels = None
    if data.task == "classification":  # narrow, so that more of them stay in cache
        labels = data.labels.astype(np.min_scalar_type(data.n_classes))
    for feature, (spec, column) in enumerate(zip(data.features, data.cells, strict=True)):
        yield Progress("growing", 0.1 * feature / len(data.features))
        has_gaps = bool(data.has_gaps[feature])
        if not spec.has_order:
            levels = np.arange(len(spec.levels), dtype=np.float64)
            categories.append((feature, as_codes(column, len(levels), has_gaps), levels))
        elif whole := as_whole_numbers(column, has_gaps):
            counted.append((feature, *whole))
        else:
            order, ranks, values = rank(column)
            crowd = j48.largest_crowd(values) if rules.is_j48 else 0
            if len(values) <= most_values and not crowd:
                codes = np.full(data.n_rows, len(values), np.uint16)
                codes[order[: len(ranks)]] = ranks
                counted.append((feature, codes, values))
                continue
            repeats = len(values) < len(ranks)
            if crowd:
                ranks = pick(j48.spaced_ranks(values, GAP_RANK), ranks)
            if has_gaps:
                ranks = np.append(ranks, np.full(data.n_rows - len(ranks), GAP_RANK))
            unranked = pack(order, None if labels is None else pick(labels, order))
            items = ranked(unranked, ranks)[None]
            in_order.append(SortedColumns(np.array([feature]), items, repeats, has_gaps, crowd))
    return Columns(_tables(categories, data), _tables(counted, data), in_order)


def _tables(coded: list[_Coded], data: Dataset) -> list[CodedColumns]:
    """Columns with about as many values share a table, since they outgrow it together."""

    def size_class(column: _Coded) -> int:
        return bisect_left(_SIZE_CLASSES, len(column[2])) if data.n_rows > FEW_VALUES else 0

    tables = []
    for _, group in groupby(sorted(coded, key=size_class), key=size_class):
        alike = list(group)
        widest = max(len(values) for _, _, values in alike) + 1
        n_columns = max(min(_MOST_CODED, _MOST_PLACES // widest), 1)
        for start in range(0, len(alike), n_columns):
            features, codes, values = zip(*alike[start : start + n_columns], strict=True)
            has_gaps = bool(data.has_gaps[list(features)].any())
            tables.append(CodedColumns.of(features, codes, values, has_gaps))
    return tables

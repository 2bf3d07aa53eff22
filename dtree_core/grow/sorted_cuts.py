"""The cuts of sorted columns, from a scan along them."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, pick
from dtree_core.criteria import AGREEMENT, ClassCriterion
from dtree_core.grow import j48
from dtree_core.grow.cuts import Cuts, Layout
from dtree_core.grow.question import Question
from dtree_core.grow.scan import Scan
from dtree_core.grow.sorted_columns import RANK_BITS, RANK_SHIFT, SortedColumns, ids_of, labels_of

_THIS_AND_NEXT = np.array([[0], [1]])


class Scans:
    """The scans of one level. With no weights and no gaps, all columns share one."""

    def __init__(self, question: Question, cells: Floats) -> None:
        self.question, self.cells = question, cells

    def cuts(self, columns: SortedColumns) -> Cuts:
        question, items, criterion = self.question, columns.items, self.question.criterion
        ranks = (
            items & RANK_BITS if columns.has_repeats or columns.has_gaps or columns.crowd else None
        )
        known = ranks < RANK_BITS if ranks is not None and columns.has_gaps else None

        def in_order(by_id: Ints) -> Ints:
            amounts = pick(by_id, ids_of(items))
            return amounts if known is None else np.where(known, amounts, 0)

        amounts = in_order(question.amounts_by_id) if question.labels is None else None
        if criterion is AGREEMENT and amounts is not None and not question.all_have_sides:
            scan = Scan(question, np.abs(amounts))
        elif question.ticks is not None:
            scan = Scan(question, in_order(question.ticks_by_id))
        else:
            scan = self._shared if known is None else Scan(question, known.astype(np.int32))

        lean = None
        if isinstance(criterion, ClassCriterion):
            saved = scan.saved_for_classes(criterion, labels_of(items))
        else:
            lean = scan.lean(scan.weighted(labels_of(items)) if amounts is None else amounts)
            saved = criterion.gain(lean, scan.sides.scale)

        no_step = None
        if ranks is not None and (columns.has_repeats or columns.crowd):
            no_step = self._too_close(columns, ranks)

        def between(lines: Ints, places: Ints) -> tuple[Floats, Floats]:
            pairs = pick(items.ravel(), lines * items.shape[1] + places + _THIS_AND_NEXT)
            below, above = self._values(columns.features[lines], pairs)
            return below, above

        layout = Layout(columns.features, False, scan.segments, between)
        return Cuts(layout, scan.sides, saved, lean, no_step)

    @cached_property
    def _shared(self) -> Scan:
        return Scan(self.question, np.ones((1, len(self.question.ids)), np.int32), all_ones=True)

    def _values(self, features: Ints, items: Ints) -> Floats:
        rows = self.question.rows_of(ids_of(items))
        return pick(self.cells.ravel(), rows + features * self.cells.shape[1])

    def _too_close(self, columns: SortedColumns, ranks: Ints) -> Mask:
        ranks, items, close = ranks.ravel(), columns.items.ravel(), np.zeros(ranks.size, dtype=bool)
        np.equal(ranks[:-1], ranks[1:], out=close[:-1])
        if columns.crowd:
            steps = (ranks[1:] - ranks[:-1] - 1).view(np.uint64)  # 0 and below wrap round to huge
            near = (steps < columns.crowd << RANK_SHIFT).nonzero()[0]
            features = pick(columns.features, near // columns.items.shape[1])
            below, above = (self._values(features, pick(items, at)) for at in (near, near + 1))
            close[near] = below + j48.LEAST_STEP >= above
        return close.reshape(columns.items.shape)

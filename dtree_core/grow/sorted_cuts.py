"""The cuts of sorted columns, from running sums along them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, pick, scatter
from dtree_core.criteria import AGREEMENT, ENTROPY, GINI, ClassCriterion
from dtree_core.grow import j48
from dtree_core.grow.cuts import Cuts, Layout, Sides
from dtree_core.grow.dealing import grouped
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments
from dtree_core.grow.sorted_columns import RANK_BITS, RANK_SHIFT, SortedColumns, ids_of, labels_of

_THIS_AND_NEXT = np.array([[0], [1]])
_LIFT = np.int64(1 << 62)  # brings a change into the range that `scatter` can move
_FEW_CLASSES = 7  # up to here, a pass per class beats ranking the entries within their class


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
            scan = _Scan(question, np.abs(amounts))
        elif question.ticks is not None:
            scan = _Scan(question, in_order(question.ticks_by_id))
        else:
            scan = self._shared if known is None else _Scan(question, known.astype(np.int32))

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
    def _shared(self) -> _Scan:
        return _Scan(self.question, np.ones((1, len(self.question.ids)), np.int32), all_ones=True)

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


class _Scan:
    """Running sums along sorted columns. A gap weighs no ticks, so it is on neither side."""

    def __init__(self, question: Question, ticks: Ints, *, all_ones: bool = False) -> None:
        self.question, self.segments = question, question.segments
        self.ticks, self.all_ones = ticks, all_ones
        self._memory: dict[object, Array] = {}
        totals = self.segments.total(ticks)
        left = self.segments.accumulate(ticks.copy(), totals).astype(np.float64)
        self.sides = Sides(question, left, totals * 1.0, np.s_[:], self.segments.spread, all_ones)

    def _once(self, key: object, work_out: Callable[[], Array]) -> Array:
        """A figure that is the same for all the columns that share this scan."""
        if key not in self._memory:
            self._memory[key] = work_out()
        return self._memory[key]

    def weighted(self, is_member: Ints) -> Ints:
        return is_member if self.all_ones else is_member * self.ticks

    def lean(self, amounts: Ints) -> Floats:
        """This uses up `amounts`."""
        totals = self._once("sums", lambda: self.segments.total(amounts[: len(self.ticks)]))
        return self._less_pivot(self.segments.accumulate(amounts, totals), totals, 0)

    def _less_pivot(self, running: Ints, totals: Ints, label: int) -> Floats:
        lean = running.astype(np.float64)
        lean -= self._once(("pivot", label), lambda: self.sides.pivot(totals))
        return lean

    def saved_for_classes(self, criterion: ClassCriterion, labels: Ints) -> Floats:
        if criterion is GINI and self.question.n_classes <= _FEW_CLASSES:
            return self._saved_class_by_class(labels)
        saved = self._saved_by_ranks(criterion, labels)
        return np.abs(saved, out=saved)  # it can be below 0 only by rounding

    def _saved_class_by_class(self, labels: Ints) -> Floats:
        """The Gini index is the squared error of "is it this class?", summed over the classes."""
        squares = np.zeros(labels.shape)
        last = np.zeros(labels.shape)  # the leans of all classes add up to 0
        for label, (running, totals) in enumerate(self._class_weights(labels)):
            lean = self._less_pivot(running, totals, label)
            last += lean
            squares += np.square(lean, out=lean)
        squares += np.square(last, out=last)
        squares *= self.sides.scale
        return squares

    def _class_weights(self, labels: Ints) -> Iterator[tuple[Ints, Ints]]:
        """The running sums and the totals of each class but the last.

        Sums as small as these fit side by side in one 64-bit number, so one pass adds up several.
        """
        n_bytes = np.min_scalar_type(int(self.question.weight.max())).itemsize
        n_classes, at_once, narrow = self.question.n_classes - 1, 8 // n_bytes, f"<u{n_bytes}"
        ticks, shifts = self.ticks.astype(np.int64), labels * (8 * n_bytes)
        for first in range(0, n_classes, at_once):
            packed = ticks << (shifts - 8 * n_bytes * first if first else shifts)  # or out, to 0
            totals = self.segments.total(packed[: len(ticks)])
            running = self.segments.accumulate(packed, totals)
            parts = [each.astype("<i8", copy=False).view(narrow) for each in (running, totals)]
            for slot in range(min(at_once, n_classes - first)):
                yield parts[0][:, slot::at_once], parts[1][:, slot::at_once]

    def _saved_by_ranks(self, criterion: ClassCriterion, labels: Ints) -> Floats:
        """As an entry crosses the cut, only the term of its own class changes.

        The change depends on the weight of that class before it, which is a running sum once the
        entries are grouped by class. So the work does not grow with the number of classes.
        """
        n_classes, sides = self.question.n_classes, self.sides
        by_class = grouped(labels.astype(np.min_scalar_type(n_classes)), n_classes)
        unit = 2.0 ** (np.frexp(criterion.term(self.question.weight.max()))[1] - 61)
        changes = self._once("changes", lambda: self._term_changes(criterion, by_class, unit))

        places = by_class.ravel()

        def running(by_class_changes: Ints, totals: Ints | None = None) -> Floats:
            lifted = np.empty(labels.shape, np.int64)
            np.add(by_class_changes, _LIFT, out=lifted)
            in_place = scatter(lifted.ravel(), places, labels.size).reshape(labels.shape)
            in_place -= _LIFT
            if totals is None:  # what enters the left side leaves the right
                sums = in_place.cumsum(axis=1, out=in_place).astype(np.float64)
            else:
                sums = self.segments.accumulate(in_place, totals).astype(np.float64)
            sums *= unit
            return sums

        if criterion is ENTROPY:  # its terms are not divided by a side's weight, so they add up
            saved = running(self._once("both", lambda: changes[0] - changes[1]))
            saved += self._once("sides", lambda: ENTROPY.cost(sides.known, sides.entropy_terms))
            return saved
        totals = self._once("totals", lambda: self._by_node(changes[0]))
        terms = self._once("terms", lambda: self.segments.spread(totals * unit))
        saved = self._once("whole", lambda: criterion.cost(sides.known, terms))
        saved = saved - criterion.cost(sides.left, running(changes[0], totals))
        saved -= criterion.cost(sides.right, terms - running(changes[1], totals))
        return saved

    def _term_changes(self, criterion: ClassCriterion, by_class: Ints, unit: float) -> Ints:
        """(2, lines, entries) in class order: the rise on the left, and the fall on the right."""
        groups = self._class_groups
        ticks = pick(self.ticks.ravel(), by_class[: len(self.ticks)])
        totals = groups.total(ticks)
        left = groups.accumulate(ticks, totals)

        def term(class_weight: Ints) -> Ints:
            return (criterion.term(class_weight) * (1 / unit)).astype(np.int64)

        rises, right = term(left), term(groups.spread(totals) - left)
        changes = np.empty((2, *left.shape), np.int64)
        np.subtract(rises[:, 1:], rises[:, :-1], out=changes[0, :, 1:])
        np.subtract(right[:, :-1], right[:, 1:], out=changes[1, :, 1:])
        changes[0][:, groups.starts] = rises[:, groups.starts]
        changes[1][:, groups.starts] = term(totals) - right[:, groups.starts]
        return changes

    @cached_property
    def _class_groups(self) -> Segments:
        sizes = self.question.class_sizes
        return Segments(sizes[sizes > 0])

    def _by_node(self, by_class_amounts: Ints) -> Ints:
        present = self.question.class_sizes > 0
        totals = np.zeros((len(by_class_amounts), *present.shape), np.int64)
        totals[:, present] = self._class_groups.total(by_class_amounts)
        by_node: Ints = totals.sum(axis=1)
        return by_node

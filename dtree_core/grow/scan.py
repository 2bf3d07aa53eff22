"""Running sums along sorted columns, and the cost that each cut saves by them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, pick, scatter
from dtree_core.criteria import ENTROPY, GINI, ClassCriterion
from dtree_core.grow.cuts import Sides
from dtree_core.grow.dealing import grouped
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments

_LIFT = np.int64(1 << 62)  # brings a change into the range that `scatter` can move
_FEW_CLASSES = 7  # up to here, a pass per class beats ranking the entries within their class


class Scan:
    """`ticks` has a line for each column, or one for all. A gap has none, so is on neither side."""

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
        NumPy shifts the other classes right out of it, by less than 0 or by 64 and more.
        """
        n_bytes = np.min_scalar_type(int(self.question.weight.max())).itemsize
        n_classes, at_once, narrow = self.question.n_classes - 1, 8 // n_bytes, f"<u{n_bytes}"
        ticks, shifts = self.ticks.astype(np.int64), labels * (8 * n_bytes)
        for first in range(0, n_classes, at_once):
            packed = ticks << (shifts - 8 * n_bytes * first if first else shifts)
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

        def running(by_class_changes: Ints, totals: Ints | None = None) -> Floats:
            lifted = np.empty(labels.shape, np.int64)
            np.add(by_class_changes, _LIFT, out=lifted)
            in_place = scatter(lifted, by_class, labels.size).reshape(labels.shape)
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
            return (criterion.whole_term(class_weight) * (1 / unit)).astype(np.int64)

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

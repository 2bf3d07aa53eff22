"""Columns with many values: keep each sorted by node and value, and scan it with running sums.

A column is sorted once. After each level, a stable partition by branch puts every child's entries
together, still in order of value. Looking things up is the dearest step in WebAssembly, so an item
carries all that a scan needs in one integer: the rank of its value, its class and its entry's id.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, ranges, stable_order
from dtree_core.criteria import ENTROPY, GINI, SQUARED_ERROR, ClassCriterion, NumberCriterion
from dtree_core.grow.cuts import Cuts, Sides
from dtree_core.grow.question import Question, by_id
from dtree_core.grow.segments import Segments

_CLASS_SHIFT, _RANK_SHIFT = 28, 37
_ID_MASK, _CLASS_MASK = (1 << _CLASS_SHIFT) - 1, (1 << _RANK_SHIFT - _CLASS_SHIFT) - 1
GAP_RANK = (1 << 63 - _RANK_SHIFT) - 1  # gaps sort last
_FEW_GROUPS = 3  # up to here, picking out each group beats a radix sort
_FEW_CLASSES = 5  # up to here, a pass per class beats ranking the entries within their class


def pack(ranks: Ints, labels: Ints | None, ids: Ints) -> Ints:
    items = ranks.astype(np.int64) << _RANK_SHIFT
    items |= ids if labels is None else (labels.astype(np.int64) << _CLASS_SHIFT) | ids
    return items


@dataclass(frozen=True, eq=False)
class SortedColumns:
    features: Ints
    items: Ints  # (features, entries)
    has_repeats: bool
    has_gaps: bool
    least_step: float = 0.0  # set where neighbouring values may be too close to cut between

    @cached_property
    def ids(self) -> Ints:
        return (self.items & _ID_MASK).astype(np.intp, copy=False)

    def regroup(self, branch_by_id: Ints, n_branches: int) -> SortedColumns:
        """Order the entries by branch, and drop those whose branch is `n_branches`."""
        branches = branch_by_id[self.ids]
        del self.__dict__["ids"]  # the root's columns outlive the level, and it is as big as they
        return replace(self, items=self.items.ravel()[_grouped(branches, n_branches)])

    def multiply(self, first_id: Ints, n_copies: Ints) -> SortedColumns:
        """Replace each entry by its copies, whose new ids follow one another."""
        firsts = (self.items - self.ids + first_id[self.ids]).ravel()
        copies = ranges(firsts, n_copies[self.ids].ravel())
        return replace(self, items=copies.reshape(len(self.features), -1))

    def cuts(self, scans: Scans, cells: Floats) -> Cuts:
        known = self.items < GAP_RANK << _RANK_SHIFT if self.has_gaps else None
        scan = scans.of(self, known)
        saved, lean = scan.saved(self, known)

        def values(lines: Ints, places: Ints) -> Floats:
            rows = scans.row_by_id[self.items[lines, places] & _ID_MASK]
            return cells[self.features[lines], rows]

        blocked = scan.sides.too_light
        if self.has_repeats or self.least_step:
            blocked = blocked | self._too_close(scans, cells)
        return Cuts(
            self.features,
            False,
            scan.segments,
            scan.sides,
            saved,
            lean,
            blocked,
            lambda lines, places: (values(lines, places), values(lines, places + 1)),
        )

    def _too_close(self, scans: Scans, cells: Floats) -> Mask:
        close = np.ones(self.items.shape, dtype=bool)
        if self.least_step:
            rows = scans.row_by_id[self.ids] + (self.features * cells.shape[1])[:, None]
            values = cells.ravel()[rows]
            np.greater_equal(values[:, :-1] + self.least_step, values[:, 1:], out=close[:, :-1])
        else:
            ranks = self.items >> _RANK_SHIFT
            np.equal(ranks[:, :-1], ranks[:, 1:], out=close[:, :-1])
        return close


class Scans:
    """The scans of one level. With no weights and no gaps, all columns share one."""

    def __init__(self, question: Question) -> None:
        self.question = question

    @cached_property
    def row_by_id(self) -> Ints:
        return by_id(self.question.ids, self.question.flow.rows)

    @cached_property
    def _shared(self) -> _Scan:
        return _Scan(self.question, np.ones((1, len(self.question.ids)), np.int32))

    def of(self, columns: SortedColumns, known: Mask | None) -> _Scan:
        if self.question.ticks is None:
            return self._shared if known is None else _Scan(self.question, known.astype(np.int32))
        ticks = self.question.ticks_by_id[columns.ids]
        return _Scan(self.question, ticks if known is None else np.where(known, ticks, 0))


class _Scan:
    """Running sums along sorted columns. A gap weighs no ticks, so it is on neither side."""

    def __init__(self, question: Question, ticks: Ints) -> None:
        self.question, self.segments, self.ticks = question, question.segments, ticks
        self._memory: dict[object, Array] = {}
        totals = self.segments.total(ticks)
        left = self.segments.accumulate(ticks.copy(), totals).astype(np.float64)
        known = self.segments.spread(totals.astype(np.float64))
        self.sides = Sides(question, left, known, self.segments.spread)

    def saved(self, columns: SortedColumns, known: Mask | None) -> tuple[Floats, Floats | None]:
        criterion = self.question.criterion
        if isinstance(criterion, NumberCriterion):
            amounts = self.question.amounts_by_id[columns.ids]
            lean = self._lean(criterion, amounts if known is None else np.where(known, amounts, 0))
            return criterion.gain(lean, self._scale(criterion)), lean
        labels = (columns.items >> _CLASS_SHIFT).astype(np.int32)
        labels &= _CLASS_MASK
        if criterion is GINI and self.question.n_classes <= _FEW_CLASSES:
            return self._saved_class_by_class(labels), None
        return self._saved_by_ranks(criterion, labels), None

    def _once(self, key: object, work_out: Callable[[], Array]) -> Array:
        """A figure that is the same for all the columns that share this scan."""
        if key not in self._memory:
            self._memory[key] = work_out()
        return self._memory[key]

    def _scale(self, criterion: NumberCriterion) -> Floats:
        return self._once("scale", lambda: criterion.scale(self.sides.left, self.sides.known))

    def _lean(self, criterion: NumberCriterion, amounts: Ints, name: int = 0) -> Floats:
        segments, sides = self.segments, self.sides
        totals = self._once(("totals", name), lambda: segments.total(amounts[: len(self.ticks)]))
        pivot = self._once(
            ("pivot", name),
            lambda: criterion.pivot(segments.spread(totals * 1.0), sides.left, sides.known),
        )
        lean = segments.accumulate(amounts, totals).astype(np.float64)
        lean -= pivot
        return lean

    def _saved_class_by_class(self, labels: Ints) -> Floats:
        """The Gini index is the squared error of "is it this class?", summed over the classes."""
        scale, n_classes = self._scale(SQUARED_ERROR), self.question.n_classes
        if n_classes == 2:  # the two classes save the same
            lean = self._lean(SQUARED_ERROR, labels * self.ticks)
            return SQUARED_ERROR.gain(lean, self._once("doubled", lambda: 2 * scale))
        squares = np.zeros(labels.shape)
        for label in range(n_classes):
            amounts = (labels == label).astype(self.ticks.dtype)
            amounts *= self.ticks
            lean = self._lean(SQUARED_ERROR, amounts, label)
            lean *= lean
            squares += lean
        return squares * scale

    def _saved_by_ranks(self, criterion: ClassCriterion, labels: Ints) -> Floats:
        """As an entry crosses the cut, only the term of its own class changes.

        The change depends on the weight of that class before it, which is a running sum once the
        entries are grouped by class. So the work does not grow with the number of classes.
        """
        by_class, sides = _grouped(labels, self.question.n_classes), self.sides
        unit = 2.0 ** (np.frexp(criterion.term(self.question.weight.max()))[1] - 61)
        changes = self._once("changes", lambda: self._term_changes(criterion, by_class, unit))

        def running(by_class_changes: Ints, totals: Ints | None = None) -> Floats:
            in_place = np.empty(labels.shape, np.int64)
            in_place.ravel()[by_class] = by_class_changes
            if totals is None:  # what enters the left side leaves the right
                sums = np.cumsum(in_place, axis=1, out=in_place)
            else:
                sums = self.segments.accumulate(in_place, totals)
            return sums.astype(np.float64) * unit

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

    @cached_property
    def _class_groups(self) -> Segments:
        sizes = self.question.class_sizes
        return Segments(sizes[sizes > 0])

    def _term_changes(self, criterion: ClassCriterion, by_class: Ints, unit: float) -> Ints:
        """(2, lines, entries) in class order: the rise on the left, and the fall on the right."""
        groups = self._class_groups
        ticks = self.ticks.ravel()[by_class[: len(self.ticks)]]
        totals = groups.total(ticks)
        left = groups.accumulate(ticks, totals)

        def term(class_weight: Ints) -> Ints:
            return (criterion.term(class_weight.astype(np.float64)) / unit).astype(np.int64)

        rises, right = term(left), term(groups.spread(totals) - left)
        changes = np.stack([np.diff(rises, prepend=0), -np.diff(right, prepend=0)])
        changes[0][:, groups.starts] = rises[:, groups.starts]
        changes[1][:, groups.starts] = term(totals) - right[:, groups.starts]
        return changes

    def _by_node(self, by_class_amounts: Ints) -> Ints:
        present = self.question.class_sizes > 0
        totals = np.zeros((len(by_class_amounts), *present.shape), np.int64)
        totals[:, present] = self._class_groups.total(by_class_amounts)
        by_node: Ints = totals.sum(axis=1)
        return by_node


def _grouped(keys: Ints, n_keys: int) -> Ints:
    """Flat indexes that sort each line by key, keeping the order within a key.

    Every line holds the same keys. Those equal to `n_keys` are dropped.
    """
    n_lines, n_places = keys.shape
    if n_keys <= _FEW_GROUPS:
        groups = [np.flatnonzero(keys == key).reshape(n_lines, -1) for key in range(n_keys)]
        return np.concatenate(groups, axis=1)
    order = stable_order(keys, n_keys + 1)[:, : np.count_nonzero(keys[0] < n_keys)]
    return order + np.arange(0, keys.size, n_places)[:, None]

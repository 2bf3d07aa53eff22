"""What a search is asked: which rows stand at which node, and what should be told apart.

An *entry* is a row, or a fraction of one, at a node. Searches add up whole numbers, which is both
faster than adding floats and exact in any order. So weights are counted in *ticks*: one per row
while all weights are 1, and otherwise about 2⁵¹ per node. A numeric target is scaled likewise.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from dtree_core.arrays import TOLERANCE, Array, Floats, Ints, pick
from dtree_core.criteria import AGREEMENT, GINI, SQUARED_ERROR, ClassCriterion, Criterion
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.segments import Segments
from dtree_core.routing import Flow
from dtree_core.rules import Rules
from dtree_core.tree import Summary

NodeIndex: TypeAlias = Ints | slice | tuple[slice, None]

_TICK_BITS = 52  # a float64 holds whole numbers of this size exactly, so `bincount` can add them


@dataclass(frozen=True, eq=False)
class Question:
    rules: Rules
    criterion: Criterion
    flow: Flow  # the entries
    ids: Ints  # (entries,) the numbers by which sorted columns know them
    summary: Summary

    tick: Floats  # (nodes,) the weight of one tick
    ticks: Ints | None  # (entries,) None for one each
    weight: Floats  # (nodes,) in ticks
    gain_unit: Floats  # (nodes,) turns a saved cost, in ticks, into a gain
    tolerance: Floats  # (nodes,) gains closer than this are tied
    least_weight: float  # of a branch

    labels: Ints | None = None  # (entries,) for classes
    n_classes: int = 0
    amounts: Ints | None = None  # (entries,) otherwise: weight × target, centred and scaled
    sides: Ints | None = None  # (entries,) for surrogates: branch 0 or 1, or 2 where unknown

    @staticmethod
    def best_split(
        data: Dataset, rules: Rules, flow: Flow, ids: Ints, target: Array, summary: Summary
    ) -> Question:
        tick, ticks = np.ones(len(summary.weight)), None
        if flow.weights is not None:
            tick = _unit(summary.weight)
            ticks = np.rint(flow.weights / pick(tick, flow.nodes)).astype(np.int64)
            ticks = np.maximum(ticks, 1)  # however light, an entry counts
        weight = summary.weight / tick
        tolerance = (
            np.full_like(tick, j48.EPSILON) if rules.is_j48 else TOLERANCE * summary.impurity
        )
        least = rules.least_branch_weight
        measure, entries = rules.measure, (flow, ids, summary, tick, ticks, weight)
        if isinstance(measure, ClassCriterion):
            gain_unit, n_classes = 1 / weight, data.n_classes
            if measure is GINI and n_classes == 2 and rules.categories != "multiway":
                # Then the Gini index is twice the squared error of "is it this class?".
                measure, gain_unit = SQUARED_ERROR, 2 * gain_unit
            return Question(
                rules, measure, *entries, gain_unit, tolerance, least, target, n_classes
            )
        unit, amounts = _as_amounts(flow, target, summary)
        gain_unit = (unit / tick) ** 2 / weight
        return Question(rules, measure, *entries, gain_unit, tolerance, least, amounts=amounts)

    def best_imitation(self, sides: Ints, row_weight: float) -> Question:
        """Which split follows these sides? A gain is then the weight that it sends the same way."""
        signs = (sides == 0).astype(np.int32) - (sides == 1)
        return replace(
            self,
            criterion=AGREEMENT,
            gain_unit=self.tick,
            tolerance=TOLERANCE * self.weight * self.tick,
            least_weight=2 * row_weight,  # two rows, as in rpart
            labels=None,
            n_classes=0,
            amounts=signs if self.ticks is None else signs * self.ticks,
            sides=sides,
        )

    @property
    def n_nodes(self) -> int:
        return len(self.weight)

    @cached_property
    def tolerance_in_ticks(self) -> Floats:
        return self.tolerance / self.gain_unit

    @cached_property
    def all_have_sides(self) -> bool:
        return self.sides is None or bool(self.sides.max() < 2)

    @property
    def known_ticks(self) -> Ints | None:
        """The ticks, with none for an entry that has no side."""
        return self.ticks if self.all_have_sides or self.amounts is None else abs(self.amounts)

    @cached_property
    def segments(self) -> Segments:
        """Where each node lies in a column that is sorted by node."""
        if self.ticks is None:
            return Segments(self.weight.astype(np.intp))
        return Segments(np.bincount(self.flow.nodes, minlength=self.n_nodes))

    def rows_of(self, ids: Ints) -> Ints:
        return ids if self.ids is self.flow.rows else pick(self._rows_by_id, ids)

    @cached_property
    def _rows_by_id(self) -> Ints:
        return _by_id(self.ids, self.flow.rows)

    @cached_property
    def class_node(self) -> Ints:
        """(entries,) one number for each pair of a class and a node."""
        assert self.labels is not None
        return self.labels * self.n_nodes + self.flow.nodes

    @cached_property
    def side_node(self) -> Ints:
        """(entries,) likewise for a side and a node."""
        assert self.sides is not None
        return self.sides * self.n_nodes + self.flow.nodes

    @cached_property
    def class_sizes(self) -> Ints:
        """(classes, nodes) the number of entries."""
        if self.ticks is None:
            return self.summary.value.T.astype(np.intp, order="C")
        sizes = np.bincount(self.class_node, minlength=self.n_classes * self.n_nodes)
        return sizes.reshape(self.n_classes, self.n_nodes)

    @cached_property
    def ticks_by_id(self) -> Ints:
        assert self.ticks is not None
        return _by_id(self.ids, self.ticks)

    @cached_property
    def amounts_by_id(self) -> Ints:
        assert self.amounts is not None
        return _by_id(self.ids, self.amounts)

    def least_side(self, known: Floats, nodes: NodeIndex) -> Floats | float:
        """The ticks that each side needs. `nodes` shapes a figure per node like `known`."""
        if not self.least_weight:
            return 0.5
        tick = 1.0 if self.ticks is None else self.tick[nodes]
        if self.rules.is_j48:
            return self.reach(j48.least_side(known * tick, self.n_classes, self.least_weight), tick)
        return self.reach(self.least_weight, tick)

    def reach(self, weight: Floats | float, tick: Floats | float) -> Floats:
        """The ticks that count as at least this weight, and at least one."""
        slack = j48.EPSILON if self.rules.is_j48 else TOLERANCE * weight
        return np.maximum((weight - slack) / tick, 0.5)


def _by_id(ids: Ints, values: Ints) -> Ints:
    table = np.zeros(ids.max() + 1, values.dtype)
    table[ids] = values
    return table


def _as_amounts(flow: Flow, target: Floats, summary: Summary) -> tuple[Floats, Ints]:
    """A unit for each node, and in that unit each entry's weight × distance from the mean."""
    unit = _unit(summary.weight * np.sqrt(summary.impurity))  # their sizes add up to no more
    means, units = pick(np.column_stack([summary.value, unit]), flow.nodes).T
    centred = target - means if flow.weights is None else (target - means) * flow.weights
    return unit, np.rint(centred / units).astype(np.int64)


def _unit(totals: Floats) -> Floats:
    """For each node, a unit in which its total just fits. A power of two loses no digits."""
    unit: Floats = np.ldexp(1.0, np.frexp(totals)[1] - _TICK_BITS)
    return unit

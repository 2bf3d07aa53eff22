"""Score the cuts of ordered columns, however their rows were added up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, divide
from dtree_core.criteria import ENTROPY, SQUARED_ERROR, NumberCriterion, split_cost
from dtree_core.criteria.base import Spread
from dtree_core.grow.question import NodeIndex, Question
from dtree_core.grow.segments import Segments, first_best


@dataclass(eq=False)
class Sides:
    """How heavy the sides of each cut are, in ticks. The arrays broadcast to (lines, places)."""

    question: Question
    left: Floats
    totals: Floats  # both sides together, once for each segment
    nodes: NodeIndex  # shapes a figure per node like the totals
    spread: Spread  # lays a figure per segment out like the cuts
    is_shared: bool = False  # by many columns

    @cached_property
    def known(self) -> Floats:
        return self.spread(self.totals)

    @cached_property
    def right(self) -> Floats:
        return self.known - self.left

    @cached_property
    def too_light(self) -> Mask:
        least = self.question.least_side(self.totals, self.nodes)
        if isinstance(least, np.ndarray):
            least = self.spread(least)
        return (self.left < least) | (self.right < least)

    @cached_property
    def penalty(self) -> Floats:
        return np.where(self.too_light, -np.inf, 0.0)

    def pivot(self, sums: Ints) -> Floats:
        """For a numeric target that has these sums in the segments."""
        return self._criterion.pivot(sums, self.left, self.totals, self.spread)

    @cached_property
    def scale(self) -> Floats:
        return self._criterion.scale(self.left, self.known)

    @property
    def _criterion(self) -> NumberCriterion:
        criterion = self.question.criterion
        return criterion if isinstance(criterion, NumberCriterion) else SQUARED_ERROR

    @cached_property
    def entropy_terms(self) -> Floats:
        return ENTROPY.term(self.left) + ENTROPY.term(self.right)

    @cached_property
    def per_split_cost(self) -> Floats:
        weight = self.spread(self.question.weight[self.nodes])
        return divide(1.0, split_cost(self.entropy_terms, self.known, weight))


@dataclass(eq=False)
class Layout:
    """Every cut of some columns at every node lies in a (lines, places) array, in segments.

    Either each line is a column and each segment a node, or the other way round.
    """

    features: Ints
    lines_are_nodes: bool
    segments: Segments
    between: Callable[[Ints, Ints], tuple[Floats, Floats]]  # the values around (line, place)

    def by_feature(self, per_segment: Array) -> Array:
        """Turn (lines, segments) into (features, nodes)."""
        return per_segment.T if self.lines_are_nodes else per_segment

    def pairs(self, n_lines: int) -> tuple[Ints, Ints]:
        """The column and the node of every segment, in the order in which they lie."""
        lines, segments = np.indices((n_lines, len(self.segments.sizes))).reshape(2, -1)
        return (segments, lines) if self.lines_are_nodes else (lines, segments)

    def locate(
        self, scores: Floats, columns: Ints, nodes: Ints, best: Floats, tolerance: Floats
    ) -> tuple[Ints, Ints]:
        """The line and place of the winning cut, for pairs of a column here and a node."""
        lines, segments = (nodes, columns) if self.lines_are_nodes else (columns, nodes)
        line_starts = lines * scores.shape[1]
        starts, sizes = line_starts + self.segments.starts[segments], self.segments.sizes[segments]
        return lines, first_best(scores.ravel(), starts, sizes, best, tolerance) - line_starts


@dataclass(eq=False)
class Cuts:
    layout: Layout
    sides: Sides
    saved: Floats  # the cost that a cut saves, in ticks; never below 0
    lean: Floats | None  # for a numeric target: above 0 where the left side has the higher values
    no_step: Mask | None  # where a cut would not lie between two different values

    @property
    def blocked(self) -> Mask:
        too_light = self.sides.too_light
        return too_light if self.no_step is None else too_light | self.no_step

    @property
    def merit(self) -> Floats:
        """What picks a column's cut."""
        by_ratio = self.sides.question.rules.cuts_by_ratio
        return self.saved * self.sides.per_split_cost if by_ratio else self.saved

    def scores(self) -> Floats:
        """The merit, or −∞ where a cut is blocked. This may use up `saved` in those places."""
        merit = self.merit
        if not self.sides.is_shared:
            return np.where(self.blocked, -np.inf, merit)
        merit += self.sides.penalty
        return merit if self.no_step is None else np.where(self.no_step, -np.inf, merit)

    def sides_at(self, lines: Ints, places: Ints) -> tuple[Floats, Floats]:
        """The left and the known ticks, from arrays that may leave an axis to broadcasting."""
        left, known = self.sides.left, self.sides.known
        return left[lines % len(left), places], known[lines % len(known), places % known.shape[1]]

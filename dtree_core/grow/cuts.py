"""Score the cuts of ordered columns, however their rows were added up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, divide
from dtree_core.criteria import ENTROPY, split_cost
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments


@dataclass(frozen=True, eq=False)
class Sides:
    """How heavy the sides of each cut are, in ticks. The arrays broadcast to (lines, places)."""

    question: Question
    left: Floats
    known: Floats  # both sides together
    at_places: Callable[[Array], Array]  # lays a figure per node out like the cuts

    @cached_property
    def right(self) -> Floats:
        return self.known - self.left

    @cached_property
    def too_light(self) -> Mask:
        question = self.question
        least: Floats | float = 0.5
        if question.least_weight:
            least = question.least_ticks(self.known, self.at_places(question.tick))
        return np.minimum(self.left, self.right) < least

    @cached_property
    def entropy_terms(self) -> Floats:
        return ENTROPY.term(self.left) + ENTROPY.term(self.right)

    @cached_property
    def per_split_cost(self) -> Floats:
        weight = self.at_places(self.question.weight)
        return divide(1.0, split_cost(self.entropy_terms, self.known, weight))


@dataclass(frozen=True, eq=False)
class Cuts:
    """Every cut of some columns at every node, as (lines, places) in segments.

    Either each line is a column and each segment a node, or the other way round.
    """

    features: Ints
    lines_are_nodes: bool
    segments: Segments
    sides: Sides
    saved: Floats  # the cost that a cut saves, in ticks
    lean: Floats | None  # for a numeric target: above 0 where the left side has the higher values
    blocked: Mask  # where no cut may lie
    between: Callable[[Ints, Ints], tuple[Floats, Floats]]  # the values around (line, place)

    @cached_property
    def scores(self) -> Floats:
        """What picks a column's cut; −∞ where there is none. This takes over `saved`."""
        scores = self.saved
        if self.sides.question.rules.cuts_by_ratio:
            scores = scores * self.sides.per_split_cost
        np.copyto(scores, -np.inf, where=self.blocked)
        return scores

    def by_feature(self, table: Array) -> Array:
        """Turn (lines, segments) into (features, nodes), or back."""
        return table.T if self.lines_are_nodes else table

    def read(self, figures: Array, lines: Ints, places: Ints) -> Array:
        """The figures at some cuts, from an array that may leave either axis to broadcasting."""
        n_lines, n_places = figures.shape
        picked: Array = figures[lines % n_lines, places % n_places]
        return picked

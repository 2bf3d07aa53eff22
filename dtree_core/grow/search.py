"""Find each column's best split at each node of a level."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from dtree_core.arrays import Floats, Ints, ranges
from dtree_core.criteria import AGREEMENT, ENTROPY, split_cost
from dtree_core.dataset import Dataset
from dtree_core.grow.categories import Division, divide_categories
from dtree_core.grow.columns import Columns
from dtree_core.grow.counted_cuts import counted_cuts
from dtree_core.grow.cuts import Cuts
from dtree_core.grow.question import Question
from dtree_core.grow.sorted_columns import Scans
from dtree_core.splits import NO_BRANCH, Splits


def all_cuts(data: Dataset, columns: Columns, question: Question) -> Iterator[Cuts]:
    for counted in columns.counted:
        yield counted_cuts(counted, question)
    scans = Scans(question)
    for in_order in columns.sorted:
        yield in_order.cuts(scans, data.cells)


class Candidates:
    """The best split of each feature at each node. The arrays are (features, nodes)."""

    def __init__(
        self, data: Dataset, columns: Columns, question: Question, *, complete: bool = False
    ) -> None:
        """Unless `complete`, a cut that cannot win is scored but not located."""
        self.data, self.question = data, question
        shape = (len(data.features), question.n_nodes)
        self.gain = np.full(shape, -np.inf)  # −∞ where the feature has no split
        self.split_information = np.zeros(shape)  # where the algorithm uses it
        self.n_cuts = np.zeros(shape, np.intp)  # in J48: the cuts that were allowed
        self.below, self.above = np.full((2, *shape), np.nan)  # the values around a cut
        self.reverse = np.zeros(shape, np.intp)  # of a surrogate: 1 if low values go right
        self.divisions: list[Division] = []

        complete = complete or question.rules.by_ratio or question.criterion is AGREEMENT
        self._to_beat = None if complete else np.full(question.n_nodes, -np.inf)
        for cuts in all_cuts(data, columns, question):
            self._add_cuts(cuts)
        for categories in columns.categories:
            for division in divide_categories(categories, question):
                self._add_division(division)

    def _add_cuts(self, cuts: Cuts) -> None:
        question, rules, scores = self.question, self.question.rules, cuts.scores
        best = cuts.by_feature(cuts.segments.largest(scores))
        tolerance = question.tolerance / (1 if rules.cuts_by_ratio else question.gain_unit)
        wanted = best > -np.inf
        if self._to_beat is not None:
            self._to_beat = np.maximum(self._to_beat, best.max(axis=0))
            wanted &= best >= self._to_beat - 2 * tolerance
            self.gain[cuts.features] = best * question.gain_unit
        by_line = map(cuts.by_feature, (best, np.broadcast_to(tolerance, best.shape), wanted))
        winners = cuts.segments.first_best(scores, *by_line)

        lines, segments = np.nonzero(cuts.by_feature(wanted))
        places = winners - lines * scores.shape[1]
        columns, nodes = (segments, lines) if cuts.lines_are_nodes else (lines, segments)
        at = (cuts.features[columns], nodes)
        self.below[at], self.above[at] = cuts.between(lines, places)
        if self._to_beat is not None:
            return
        self.gain[at] = cuts.saved.ravel()[winners] * question.gain_unit[nodes]
        if rules.by_ratio:
            left, known = (cuts.read(s, lines, places) for s in (cuts.sides.left, cuts.sides.known))
            self._set_split_information(at, ENTROPY.term(left) + ENTROPY.term(known - left), known)
        if rules.is_j48:
            allowed = cuts.segments.total((~cuts.blocked).astype(np.intp))
            self.n_cuts[cuts.features] = cuts.by_feature(allowed)
        if cuts.lean is not None:
            self.reverse[at] = cuts.lean.ravel()[winners] < 0

    def _add_division(self, division: Division) -> None:
        cells = division.cells
        at = (cells.feature, cells.node)
        self.gain[at] = division.saved * self.question.gain_unit[cells.node]
        if division.entropy_terms is not None:
            self._set_split_information(at, division.entropy_terms, cells.groups.total(cells.ticks))
        self.divisions.append(division)

    def _set_split_information(self, at: tuple[Ints, Ints], terms: Floats, known: Floats) -> None:
        weight = self.question.weight[at[1]]
        self.split_information[at] = split_cost(terms, known, weight) / weight

    def splits(self, features: Ints, nodes: Ints) -> Splits:
        """One test for each pair of a feature and a node. Feature −1 gives no test."""
        rules, real = self.question.rules, features >= 0
        threshold = np.where(
            real, midpoints(self.below[features, nodes], self.above[features, nodes]), np.nan
        )
        others = np.full(len(features), NO_BRANCH)
        on_category = np.flatnonzero(real & np.isnan(threshold))
        if not len(on_category):
            return Splits(features, threshold, others, np.empty((0, 3), np.intp))
        if rules.empty_branches:
            n_levels = np.array([len(spec.levels) for spec in self.data.features])
            sizes = n_levels[features[on_category]]
            levels = ranges(np.zeros_like(sizes), sizes)
            everything = np.stack([np.repeat(on_category, sizes), levels, levels], axis=1)
            return Splits(features, threshold, others, everything)
        test_of = np.full(self.gain.shape, -1)
        test_of[features[on_category], nodes[on_category]] = on_category
        listed = [_listed(each, test_of) for each in self.divisions]
        if rules.categories == "one-vs-rest" and self.question.criterion is not AGREEMENT:
            others[on_category] = 1
            listed = [each[each[:, 2] == 0] for each in listed]
        return Splits.of(features, threshold, others, listed)


def _listed(division: Division, test_of: Ints) -> Ints:
    cells = division.cells
    tests = test_of[cells.feature, cells.node]
    groups = np.flatnonzero(tests >= 0)
    sizes = cells.groups.sizes[groups]
    at = ranges(cells.groups.starts[groups], sizes)
    return np.stack([np.repeat(tests[groups], sizes), cells.level[at], division.branch[at]], axis=1)


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halfway, less the noise of rounding: 0.4 between 0.1 and 0.7, not 0.39999999999999997."""
    middle = below / 2 + above / 2
    with np.errstate(all="ignore"):  # where the scale is too extreme, `middle` stands
        size = np.maximum(abs(below), abs(above))
        scale = 10.0 ** (14 - np.floor(np.log10(size)))  # keeps 15 digits
        short = np.rint(middle * scale) / scale
        fits = (abs(short - middle) <= 2 * np.spacing(size)) & (below <= short) & (short < above)
    return np.where(fits, short, np.where(middle < above, middle, below)) + 0.0

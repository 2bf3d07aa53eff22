"""Find each column's best split at each node of a level."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, ranges
from dtree_core.criteria import AGREEMENT, ENTROPY, split_cost
from dtree_core.dataset import Dataset
from dtree_core.grow.categories import Division, divide_categories
from dtree_core.grow.columns import Columns
from dtree_core.grow.counted_cuts import counted_cuts
from dtree_core.grow.cuts import Cuts, Layout
from dtree_core.grow.sorted_cuts import Scans
from dtree_core.grow.tallies import Tallies
from dtree_core.splits import NO_BRANCH, Splits

_MOST_KEPT_SCORES = 5_000_000  # past this, finding every column's cut beats keeping the scores


def all_cuts(data: Dataset, columns: Columns, tallies: Tallies) -> Iterator[Cuts]:
    for counted in columns.counted:
        yield counted_cuts(counted, tallies)
    scans = Scans(tallies.question, data.cells)
    for in_order in columns.sorted:
        yield scans.cuts(in_order)


class _Scored(NamedTuple):
    """What it takes to find where the best cuts lie, which only the winners need."""

    layout: Layout
    locate: Callable[[Ints, Ints], tuple[Ints, Ints]]  # from columns and nodes to lines and places
    leans_right: Mask | None


class Candidates:
    """The best split of each feature at each node. The arrays are (features, nodes)."""

    def __init__(self, data: Dataset, columns: Columns, tallies: Tallies) -> None:
        self.data, self.question = data, tallies.question
        question = self.question
        shape = (len(data.features), question.n_nodes)
        self.gain = np.full(shape, -np.inf)  # −∞ where the feature has no split
        self.split_information = np.zeros(shape)  # where the algorithm uses it
        self.n_cuts = np.zeros(shape, np.intp)  # in J48: the cuts that were allowed
        self._scored: list[_Scored] = []
        self._divisions: list[Division] = []
        in_ratio = question.rules.cuts_by_ratio
        self._tolerance = question.tolerance if in_ratio else question.tolerance_in_ticks
        n_scores = sum(each.items.size for each in columns.sorted)
        self._is_short_of_room = n_scores > _MOST_KEPT_SCORES
        for cuts in all_cuts(data, columns, tallies):
            self._add_cuts(cuts)
        for categories in columns.categories:
            for division in divide_categories(categories, tallies):
                self._add_division(division)

    def _add_cuts(self, cuts: Cuts) -> None:
        question, layout, tolerance = self.question, cuts.layout, self._tolerance
        scores = cuts.scores()
        best = layout.by_feature(layout.segments.largest(scores))
        self.gain[layout.features] = best * question.gain_unit

        def locate(columns: Ints, nodes: Ints) -> tuple[Ints, Ints]:
            return layout.locate(scores, columns, nodes, best[columns, nodes], tolerance[nodes])

        is_imitation = question.criterion is AGREEMENT
        leans_right = cuts.lean < 0 if is_imitation and cuts.lean is not None else None
        scored = _Scored(layout, locate, leans_right)
        if question.rules.by_ratio or self._is_short_of_room:  # locate them all, and at once
            columns, nodes = layout.pairs(len(scores))
            winners, located = locate(columns, nodes), np.empty((2, *best.shape), np.intp)
            located[:, columns, nodes] = winners
            scored = scored._replace(locate=lambda *at: tuple(located[:, *at]))
            if question.rules.by_ratio:
                self._set_ratio(cuts, (layout.features[columns], nodes), winners)
        self._scored.append(scored)
        if question.rules.is_j48:
            n_blocked = layout.segments.total(cuts.blocked.astype(np.intp))
            self.n_cuts[layout.features] = layout.by_feature(layout.segments.sizes - n_blocked)

    def _set_ratio(self, cuts: Cuts, at: tuple[Ints, Ints], winners: tuple[Ints, Ints]) -> None:
        """Both parts of the gain ratio, at the winning cut of each pair of a feature and a node."""
        gain = cuts.saved[winners] * self.question.gain_unit[at[1]]
        self.gain[at] = np.where(self.gain[at] == -np.inf, -np.inf, gain)
        left, known = cuts.sides_at(*winners)
        self._set_split_information(at, ENTROPY.term(left) + ENTROPY.term(known - left), known)

    def _add_division(self, division: Division) -> None:
        cells = division.cells
        at = (cells.feature, cells.node)
        self.gain[at] = division.saved * self.question.gain_unit[cells.node]
        if self.question.rules.by_ratio:
            terms = cells.groups.total(ENTROPY.whole_term(cells.ticks))
            self._set_split_information(at, terms, cells.group_ticks)
        self._divisions.append(division)

    def _set_split_information(self, at: tuple[Ints, Ints], terms: Floats, known: Array) -> None:
        weight = self.question.weight[at[1]]
        self.split_information[at] = split_cost(terms, known, weight) / weight

    def splits(self, features: Ints, nodes: Ints) -> tuple[Splits, Ints]:
        """One test for each pair of a feature and a node, where feature −1 gives no test.

        Also, for surrogates, 1 where values at or below the threshold belong in branch 1.
        """
        rules, others = self.question.rules, np.full(len(features), NO_BRANCH)
        threshold, reverse = self._thresholds(features, nodes)
        on_category = ((features >= 0) & np.isnan(threshold)).nonzero()[0]
        if not len(on_category):
            listed = []
        elif rules.empty_branches:
            n_levels = np.array([len(spec.levels) for spec in self.data.features])
            sizes = n_levels[features[on_category]]
            levels = ranges(np.zeros_like(sizes), sizes)
            listed = [np.stack([on_category.repeat(sizes), levels, levels], axis=1)]
        else:
            test_of = np.full(self.gain.shape, -1)
            test_of[features[on_category], nodes[on_category]] = on_category
            listed = [each.listed(test_of) for each in self._divisions]
            if rules.categories == "one-vs-rest" and self.question.criterion is not AGREEMENT:
                others[on_category] = 1
                listed = [each[each[:, 2] == 0] for each in listed]
        return Splits.of(features, threshold, others, listed), reverse

    def _thresholds(self, features: Ints, nodes: Ints) -> tuple[Floats, Ints]:
        below, above = np.full((2, len(features)), np.nan)
        reverse = np.zeros(len(features), np.intp)
        block_of, column_of = np.full((2, len(self.gain) + 1), -1)
        for block, scored in enumerate(self._scored):
            block_of[scored.layout.features] = block
            column_of[scored.layout.features] = np.arange(len(scored.layout.features))
        blocks = block_of[features]
        for block in np.bincount(blocks + 1)[1:].nonzero()[0].tolist():
            layout, locate, leans_right = self._scored[block]
            pairs = (blocks == block).nonzero()[0]
            winners = locate(column_of[features[pairs]], nodes[pairs])
            below[pairs], above[pairs] = layout.between(*winners)
            if leans_right is not None:
                reverse[pairs] = leans_right[winners]
        return midpoints(below, above), reverse


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halfway, less the noise of rounding: 0.4 between 0.1 and 0.7, not 0.39999999999999997."""
    middle = below / 2 + above / 2
    with np.errstate(all="ignore"):  # where the scale is too extreme, `middle` stands
        size = np.maximum(abs(below), abs(above))
        scale = 10.0 ** (14 - np.floor(np.log10(size)))  # keeps 15 digits
        short = np.rint(middle * scale) / scale
        fits = (abs(short - middle) <= 2 * np.spacing(size)) & (below <= short) & (short < above)
    return np.where(fits, short, np.where(middle < above, middle, below)) + 0.0

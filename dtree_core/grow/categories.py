"""Split categories: a branch per value, one value against the rest, or two subsets."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints, divide, pick, ranges
from dtree_core.criteria import AGREEMENT, GINI, ClassCriterion
from dtree_core.grow.category_cells import Cells, count_cells
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.cuts import Sides
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments, first_best
from dtree_core.grow.subsets import saved_by_subsets
from dtree_core.grow.tallies import Tallies

MOST_EXHAUSTIVE = 10  # with three or more classes, all subsets of this many values are tried
MOST_ORDERINGS = 8  # past that, the values are ordered by each of this many of the largest classes
_KEY_BITS = 36
_CHUNK = 1 << 17


@dataclass(frozen=True, eq=False)
class Division:
    """The best division of each group of cells. Only the winners' branches are ever worked out."""

    cells: Cells
    saved: Floats  # (groups,) the cost saved, in ticks; −∞ where no division is allowed
    branches: Callable[[Ints, Ints], Ints]  # from some groups and their cells: each cell's branch

    def listed(self, test_of: Ints) -> Ints:
        """Rows for `Splits.listed`, for the groups whose (feature, node) has a test."""
        cells = self.cells
        tests = test_of[cells.feature, cells.node]
        groups = (tests >= 0).nonzero()[0]
        if not len(groups):
            return np.empty((0, 3), np.intp)
        sizes = cells.groups.sizes[groups]
        at = ranges(cells.groups.starts[groups], sizes)
        return np.array(
            [tests[groups].repeat(sizes), cells.levels(at), self.branches(groups, at)]
        ).T


def divide_categories(columns: CodedColumns, tallies: Tallies) -> list[Division]:
    cells, question = count_cells(columns, tallies), tallies.question
    sizes = cells.groups.sizes
    if not len(sizes):
        return []
    if question.criterion is AGREEMENT:
        return [_by_majority(cells)]
    if question.rules.categories == "multiway":
        return [_branch_per_value(cells, question)]
    if question.rules.categories == "one-vs-rest":
        return [_one_against_rest(cells, question)]
    if len(cells.sums) <= 2:
        return [_along_order(cells, question, cells.sums[0])]
    few = sizes <= MOST_EXHAUSTIVE
    ways = ((_all_subsets, few), (_along_class_orders, ~few))
    return [way(cells.only(suited), question) for way, suited in ways if suited.any()]


def _best_cells(
    cells: Cells, question: Question, left: Ints, left_sums: Ints
) -> tuple[Floats, Callable[[Ints], Ints]]:
    """Given a left side for each cell: each group's best saving, and a way to find its cell."""
    groups, criterion, totals = cells.groups, question.criterion, cells.group_sums
    known = cells.group_ticks.astype(np.float64)
    sides = Sides(question, left.astype(np.float64), known, cells.node, groups.spread)
    if isinstance(criterion, ClassCriterion):
        saved = groups.spread(criterion.cost_of(totals)) - criterion.cost_of(left_sums)
        saved = abs(saved - criterion.cost_of(groups.spread(totals) - left_sums))
    else:
        saved = criterion.gain(left_sums[0] - sides.pivot(totals[0]), sides.scale)
    saved = np.where(sides.too_light, -np.inf, saved)
    best = groups.largest(saved)

    def winners(of: Ints) -> Ints:
        tolerance = question.tolerance_in_ticks[cells.node[of]]
        return first_best(saved, groups.starts[of], groups.sizes[of], best[of], tolerance)

    return best, winners


def _branch_per_value(cells: Cells, question: Question) -> Division:
    criterion, groups = question.criterion, cells.groups
    assert isinstance(criterion, ClassCriterion)
    saved = abs(criterion.cost_of(cells.group_sums) - groups.total(criterion.cost_of(cells.sums)))
    least = groups.spread(question.reach(question.least_weight, question.tick)[cells.node])
    n_heavy = groups.total((cells.ticks >= least).astype(np.intp))
    # J48 asks for two heavy branches, the others for no light one.
    allowed = (n_heavy >= 2) & (question.rules.is_j48 | (n_heavy == groups.sizes))

    def branches(of: Ints, at: Ints) -> Ints:
        return cells.positions(of)

    return Division(cells, np.where(allowed, saved, -np.inf), branches)


def _one_against_rest(cells: Cells, question: Question) -> Division:
    saved, winners = _best_cells(cells, question, cells.ticks, cells.sums)

    def branches(of: Ints, at: Ints) -> Ints:
        return np.where(at == winners(of).repeat(cells.groups.sizes[of]), 0, 1)

    return Division(cells, saved, branches)


def _along_order(cells: Cells, question: Question, sums: Ints) -> Division:
    """Order the values by their mean, or share of a class, and try each cut of that order.

    For a numeric target or two classes, the best of all subsets is among these (Breiman).
    """
    groups, means = cells.groups, sums / cells.ticks
    if question.labels is None:  # bring them between 0 and 1, like shares
        means = means * groups.spread(divide(0.5, groups.largest(abs(means)))) + 0.5
    keys = groups.spread(np.arange(len(cells.node), dtype=np.int64) << _KEY_BITS + 1)
    keys += np.rint(means * 2.0**_KEY_BITS).astype(np.int64)
    order = keys.argsort(kind="stable")
    left_sums = groups.accumulate(pick(cells.sums, order, axis=1), cells.group_sums)
    if question.labels is None:
        left = groups.accumulate(pick(cells.ticks, order), cells.group_ticks)
    else:
        left = np.add.reduce(left_sums)
    saved, winners = _best_cells(cells, question, left, left_sums)

    def branches(of: Ints, at: Ints) -> Ints:
        chosen, on_left = Segments(groups.sizes[of]), np.empty(len(at), dtype=bool)
        on_left[np.arange(len(at)) + order[at] - at] = at <= chosen.spread(winners(of))
        return np.where(on_left == chosen.spread(on_left[chosen.starts]), 0, 1)

    return Division(cells, saved, branches)


def _along_class_orders(cells: Cells, question: Question) -> Division:
    groups, everyone = cells.groups, np.arange(len(cells.ticks))
    largest = np.argsort(-cells.group_sums, axis=0, kind="stable")[:MOST_ORDERINGS]
    rivals = [
        _along_order(cells, question, cells.sums[groups.spread(k), everyone]) for k in largest
    ]
    each = np.array([rival.saved for rival in rivals])
    saved = each.max(axis=0)
    winner = (each >= saved - question.tolerance_in_ticks[cells.node]).argmax(axis=0)

    def branches(of: Ints, at: Ints) -> Ints:
        proposed = np.array([rival.branches(of, at) for rival in rivals])
        return np.take_along_axis(proposed, winner[None, of].repeat(groups.sizes[of], 1), 0).ravel()

    return Division(cells, saved, branches)


def _all_subsets(cells: Cells, question: Question) -> Division:
    """Groups with the same number of values are tried together, as many as stay in cache."""
    groups, criterion = cells.groups, question.criterion
    assert isinstance(criterion, ClassCriterion)
    least = question.reach(question.least_weight, question.tick)[cells.node]
    tolerance = question.tolerance_in_ticks[cells.node]
    saved, subset = np.full(len(least), -np.inf), np.zeros(len(least), np.intp)
    chunk = _CHUNK if criterion is GINI else 2 * _CHUNK // len(cells.sums)
    by_weight = cells.group_ticks.argsort(kind="stable")  # light ones together are quicker
    for size in range(2, groups.sizes.max() + 1):
        alike, at_once = by_weight[groups.sizes[by_weight] == size], max(chunk >> size, 1)
        for start in range(0, len(alike), at_once):
            of = alike[start : start + at_once]
            at = groups.starts[of] + np.arange(size)[:, None]
            each = saved_by_subsets(criterion, pick(cells.sums, at, axis=1), least[of])
            saved[of] = each.max(axis=0)
            subset[of] = (each >= saved[of] - tolerance[of]).argmax(axis=0)

    def branches(of: Ints, at: Ints) -> Ints:
        bits = subset[of].repeat(groups.sizes[of]) << 1 >> cells.positions(of)
        return np.where(bits & 1, 1, 0)

    return Division(cells, np.where(saved > -np.inf, abs(saved), saved), branches)


def _by_majority(cells: Cells) -> Division:
    """A surrogate sends each value where most of its rows went, or else where most rows went."""
    groups, lean = cells.groups, cells.sums[0]

    def branches(of: Ints, at: Ints) -> Ints:
        overall = cells.group_sums[0, of].repeat(groups.sizes[of])
        return np.where(np.where(lean[at] == 0, overall, lean[at]) > 0, 0, 1)

    return Division(cells, groups.total(cells.ticks + abs(lean)) / 2, branches)

"""Split categories: a branch per value, one value against the rest, or two subsets.

The entries are first added up into *cells*, one for each value that a node really has. The cells
of one column at one node form a *group*, and every group gets its best division.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, divide, ranges, sum_by
from dtree_core.criteria import AGREEMENT, ENTROPY, ClassCriterion
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.question import Question
from dtree_core.grow.segments import Segments

MOST_EXHAUSTIVE = 10  # with three or more classes, all subsets of this many values are tried
MOST_ORDERINGS = 8  # past that, the values are ordered by each of this many of the largest classes
_KEY_BITS = 36
_CHUNK = 1 << 18


@dataclass(frozen=True, eq=False)
class Cells:
    groups: Segments
    node: Ints  # (groups,)
    feature: Ints  # (groups,)
    level: Ints  # (cells,)
    ticks: Ints  # (cells,)
    sums: Ints  # (classes, cells) ticks by class, or (1, cells) the sum of a numeric target

    def only(self, kept: Mask) -> Cells:
        """Some of the groups."""
        if kept.all():
            return self
        at = ranges(self.groups.starts[kept], self.groups.sizes[kept])
        groups = Segments(self.groups.sizes[kept])
        sums = self.sums.take(at, axis=1)
        return Cells(
            groups, self.node[kept], self.feature[kept], self.level[at], self.ticks[at], sums
        )


@dataclass(frozen=True, eq=False)
class Division:
    cells: Cells
    saved: Floats  # (groups,) the cost saved, in ticks; −∞ where no division is allowed
    branch: Ints  # (cells,)
    entropy_terms: Floats | None = None  # (groups,) of the branches' ticks, for split information


def divide_categories(columns: CodedColumns, question: Question) -> list[Division]:
    cells = _cells(columns, question)
    if not len(cells.level):
        return []
    if question.criterion is AGREEMENT:
        return [_by_majority(cells)]
    if question.rules.categories == "multiway":
        return [_branch_per_value(cells, question)]
    if question.rules.categories == "one-vs-rest":
        return [_one_against_rest(cells, question)]
    sizes = cells.groups.sizes
    if len(cells.sums) <= 2:
        return [_along_order(cells, question, cells.sums[0])] if (sizes > 1).any() else []
    divisions = [
        _all_subsets(cells.only(sizes == size), question, size)
        for size in np.flatnonzero(np.bincount(sizes)[: MOST_EXHAUSTIVE + 1]).tolist()
        if size > 1
    ]
    if (sizes > MOST_EXHAUSTIVE).any():
        divisions.append(_along_class_orders(cells.only(sizes > MOST_EXHAUSTIVE), question))
    return divisions


def _cells(columns: CodedColumns, question: Question) -> Cells:
    (rows, nodes, _), labels, n_nodes = question.flow, question.labels, question.n_nodes
    n_sums, size = max(question.n_classes, 1), n_nodes * columns.n_places
    if size * n_sums <= 4 * len(rows) * len(columns.features) + _CHUNK // 16:
        if labels is None:
            ticks = columns.tally(rows, nodes, n_nodes, question.ticks).ravel()
            sums = columns.tally(rows, nodes, n_nodes, question.amounts).reshape(1, size)
        else:
            sums = columns.tally(rows, question.class_node, n_sums * n_nodes, question.ticks)
            sums = sums.reshape(n_sums, size)
            ticks = sums.sum(axis=0)
        found = kept = np.flatnonzero(ticks)
    else:
        found, ticks, sums = _sparse_tally(columns, question)
        kept = np.flatnonzero(~np.isnan(columns.values[found % columns.n_places]))
        found = found[kept]
    if question.criterion is AGREEMENT:  # a row with no side has one tick, and says nothing
        real = ticks[kept] > len(rows)
        found, kept = found[real], kept[real]
    node, place = np.divmod(found, columns.n_places)
    column = columns.segments.spread(np.arange(len(columns.features)))[place]
    groups = Segments.of_runs(node * len(columns.features) + column)
    return Cells(
        groups,
        node[groups.starts].astype(np.intp),
        columns.features[column[groups.starts]],
        (place - columns.segments.starts[column]).astype(np.intp),
        ticks[kept],
        sums.take(kept, axis=1),
    )


def _sparse_tally(columns: CodedColumns, question: Question) -> tuple[Ints, Ints, Ints]:
    """Where most cells of the full table would be empty, number those that are not."""
    rows, nodes, _ = question.flow
    size = question.n_nodes * columns.n_places
    if size <= 16 * len(rows) * len(columns.features):
        cells = columns.cells(rows, nodes)
        used = np.bincount(cells.ravel(), minlength=size) > 0
        found, cells = np.flatnonzero(used), (np.cumsum(used) - 1)[cells]
    else:
        wide = columns.places[rows] + nodes.astype(np.int64)[:, None] * columns.n_places
        found, cells = np.unique(wide, return_inverse=True)

    def tally(cells: Ints, amounts: Ints | None, n_lines: int) -> Ints:
        repeated = None if amounts is None else columns.repeated(amounts)
        table = sum_by(cells.ravel(), repeated, n_lines * len(found))
        return table.astype(np.int64).reshape(n_lines, -1)

    if question.labels is None:
        return found, tally(cells, question.ticks, 1)[0], tally(cells, question.amounts, 1)
    sums = tally(cells + question.labels[:, None] * len(found), question.ticks, question.n_classes)
    return found, sums.sum(axis=0), sums


def _saved(
    question: Question, nodes: Ints, left: Ints, known: Ints, left_sums: Ints, sums: Ints
) -> Floats:
    """The cost saved by dividing in two, or −∞ if a side is too light."""
    criterion, ticks, weight = question.criterion, left.astype(np.float64), known.astype(np.float64)
    if isinstance(criterion, ClassCriterion):
        saved = criterion.cost(weight, criterion.term(sums).sum(axis=0))
        saved = saved - criterion.cost(ticks, criterion.term(left_sums).sum(axis=0))
        saved -= criterion.cost(weight - ticks, criterion.term(sums - left_sums).sum(axis=0))
    else:
        lean = left_sums[0] - criterion.pivot(sums[0], ticks, weight)
        saved = criterion.gain(lean, criterion.scale(ticks, weight))
    least = question.reach(question.least_weight, question.tick)[nodes]
    return np.where(np.minimum(ticks, weight - ticks) < least, -np.inf, saved)


def _best_cell(
    cells: Cells, question: Question, left: Ints, left_sums: Ints
) -> tuple[Floats, Ints]:
    """Of the left sides given for each cell: each group's best saving, and the cell that has it."""
    groups = cells.groups
    known, sums = groups.total(cells.ticks), groups.total(cells.sums)
    group = groups.spread(np.arange(len(known)))
    saved = _saved(question, cells.node[group], left, known[group], left_sums, sums[:, group])[None]
    best = groups.largest(saved)
    tolerance = (question.tolerance / question.gain_unit)[None, cells.node]
    return best[0], groups.first_best(saved, best, tolerance, np.ones(best.shape, dtype=bool))


def _first_value_first(cells: Cells, on_left: Mask) -> Ints:
    return (on_left != cells.groups.spread(on_left[cells.groups.starts])).astype(np.intp)


def _branch_per_value(cells: Cells, question: Question) -> Division:
    criterion, groups = question.criterion, cells.groups
    assert isinstance(criterion, ClassCriterion)
    saved = criterion.cost_of(groups.total(cells.sums)) - groups.total(
        criterion.cost_of(cells.sums)
    )
    least = question.reach(question.least_weight, question.tick)[cells.node]
    n_heavy = groups.total((cells.ticks >= groups.spread(least)).astype(np.intp))
    # J48 asks for two heavy branches, the others for no light one.
    allowed = (n_heavy >= 2) & (question.rules.is_j48 | (n_heavy == groups.sizes))
    branch = np.arange(len(cells.level)) - groups.spread(groups.starts)
    terms = groups.total(ENTROPY.term(cells.ticks))
    return Division(cells, np.where(allowed, saved, -np.inf), branch, terms)


def _one_against_rest(cells: Cells, question: Question) -> Division:
    saved, winners = _best_cell(cells, question, cells.ticks, cells.sums)
    branch = np.ones(len(cells.level), np.intp)
    branch[winners] = 0
    return Division(cells, saved, branch)


def _along_order(cells: Cells, question: Question, sums: Ints) -> Division:
    """Order the values by their mean, or share of a class, and try each cut of that order.

    For a numeric target or two classes, the best of all subsets is among these (Breiman).
    """
    groups, means = cells.groups, sums / cells.ticks
    keys = (divide(means, groups.spread(groups.largest(abs(means)))) + 1) * 2**_KEY_BITS
    group = groups.spread(np.arange(len(cells.node), dtype=np.int64))
    order = np.argsort((group << _KEY_BITS + 2) + np.rint(keys).astype(np.int64), kind="stable")
    left = groups.accumulate(cells.ticks[order], groups.total(cells.ticks))
    left_sums = groups.accumulate(cells.sums.take(order, axis=1), groups.total(cells.sums))
    saved, last = _best_cell(cells, question, left, left_sums)
    on_left = np.empty(len(order), dtype=bool)
    on_left[order] = np.arange(len(order)) <= groups.spread(last)
    return Division(cells, saved, _first_value_first(cells, on_left))


def _along_class_orders(cells: Cells, question: Question) -> Division:
    groups, everyone = cells.groups, np.arange(len(cells.level))
    largest = np.argsort(-groups.total(cells.sums), axis=0, kind="stable")[:MOST_ORDERINGS]
    tolerance = (question.tolerance / question.gain_unit)[cells.node]
    saved, branch = np.full(len(cells.node), -np.inf), np.zeros(len(everyone), np.intp)
    for labels in largest:
        rival = _along_order(cells, question, cells.sums[groups.spread(labels), everyone])
        better = rival.saved > saved + tolerance
        saved = np.where(better, rival.saved, saved)
        branch = np.where(groups.spread(better), rival.branch, branch)
    return Division(cells, saved, branch)


def _all_subsets(cells: Cells, question: Question, size: int) -> Division:
    """For groups of one size. Bit i of a subset's number says whether it holds value i + 1."""
    counts = cells.sums.reshape(len(cells.sums), -1, size).swapaxes(1, 2)  # (classes, size, groups)
    tolerance = (question.tolerance / question.gain_unit)[cells.node]
    saved, subset = np.empty(len(cells.node)), np.empty(len(cells.node), np.intp)
    n_groups = max((_CHUNK >> size) // len(counts), 1)
    for start in range(0, len(saved), n_groups):
        part = slice(start, start + n_groups)
        sums = counts[:, :, part]
        left = np.zeros_like(sums[:, :1])
        for value in range(1, size):
            left = np.concatenate([left, left + sums[:, value, None]], axis=1)
        total = sums.sum(axis=1, keepdims=True)
        each = _saved(question, cells.node[part], left.sum(axis=0), total.sum(axis=0), left, total)
        saved[part] = each.max(axis=0)
        subset[part] = (each >= saved[part] - tolerance[part]).argmax(axis=0)
    return Division(cells, saved, ((subset[:, None] << 1 >> np.arange(size)) & 1).ravel())


def _by_majority(cells: Cells) -> Division:
    """A surrogate sends each value where most of its rows went, or else where most rows went."""
    groups, lean = cells.groups, cells.sums[0]
    agreeing = groups.total(cells.ticks + abs(lean)) / 2
    lean = np.where(lean == 0, groups.spread(groups.total(lean)), lean)
    return Division(cells, agreeing, (lean <= 0).astype(np.intp))

"""The cuts of ordered columns with few values, from one table of counts per level."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, pick, stable_order, sum_by
from dtree_core.criteria import GINI, SQUARED_ERROR, ClassCriterion, NumberCriterion
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.cuts import Cuts, Layout, Sides
from dtree_core.grow.question import Question
from dtree_core.grow.sorted_columns import GAP_RANK, SortedColumns, pack, ranked

_SMALL_TABLE = 20_000


def counted_cuts(columns: CodedColumns, question: Question) -> Cuts:
    criterion, lean = question.criterion, None
    if isinstance(criterion, NumberCriterion):
        ticks, sums, entries = columns.tally_target(question)
        present = entries > 0
        left, known, lean = _lean(columns, criterion, ticks, sums)
        saved = criterion.gain(lean, criterion.scale(left, known))
    elif criterion is GINI and question.n_classes == 2:  # twice the squared error of the label
        n_lines = 2 * question.n_nodes
        (table,) = columns.tally(question.flow.rows, question.class_node, n_lines, [question.ticks])
        ticks, sums = table.reshape(2, question.n_nodes, -1)
        ticks += sums
        present = ticks > 0
        left, known, lean = _lean(columns, SQUARED_ERROR, ticks, sums)
        saved = SQUARED_ERROR.gain(lean, 2 * SQUARED_ERROR.scale(left, known))
    else:
        left, known, saved, present = _class_by_class(columns, question, criterion)

    def between(lines: Ints, places: Ints) -> tuple[Floats, Floats]:
        later = pick(present, lines) & (np.arange(columns.n_places) > places[:, None])
        return columns.values[places], columns.values[later.argmax(axis=1)]

    sides = Sides(question, left, known, lambda per_node: per_node[:, None])
    layout = Layout(columns.features, True, columns.segments, between)
    return Cuts(layout, sides, saved, lean, present <= sides.too_light)  # absent, or too light


def _running(columns: CodedColumns, table: Ints) -> tuple[Floats, Floats]:
    """The running sums within each column, and their totals. With no gaps those are all equal."""
    segments = columns.segments
    if columns.has_gaps:
        totals = segments.total(table)
        left = segments.accumulate(table, totals)
        return left.astype(np.float64), segments.spread(totals.astype(np.float64))
    total = table[:, : segments.stops[0]].sum(axis=1, keepdims=True)
    table[:, segments.starts[1:]] -= total
    left = table.cumsum(axis=1, dtype=table.dtype, out=table)
    return left.astype(np.float64), total.astype(np.float64)


def _lean(
    columns: CodedColumns, criterion: NumberCriterion, ticks: Ints, sums: Ints
) -> tuple[Floats, Floats, Floats]:
    (left, known), (lean, total) = _running(columns, ticks), _running(columns, sums)
    lean -= criterion.pivot(total, left, known)
    return left, known, lean


def _class_by_class(
    columns: CodedColumns, question: Question, criterion: ClassCriterion
) -> tuple[Floats, Floats, Floats, Mask]:
    """Deep in a tree a node has few of the classes, so the table has lines only for those."""
    labels, nodes = (question.class_sizes > 0).nonzero()
    lines = question.class_node
    if len(nodes) < question.class_sizes.size:
        lines = pick((question.class_sizes > 0).cumsum() - 1, lines)
    (table,) = columns.tally(question.flow.rows, lines, len(nodes), [question.ticks])
    left, total = _running(columns, table)
    bounds = labels.searchsorted(np.arange(question.n_classes + 1)).tolist()
    classes = [slice(start, stop) for start, stop in pairwise(bounds) if start < stop]

    def by_node(figures: Floats) -> Floats:
        """The sums over each node's classes."""
        if figures.shape[1] == 1:
            return sum_by(nodes, figures[:, 0], question.n_nodes)[:, None]
        sums = np.zeros((question.n_nodes, figures.shape[1]))
        for part in classes:
            is_everywhere = part.stop - part.start == len(sums)
            sums[slice(None) if is_everywhere else nodes[part]] += figures[part]
        return sums

    weight, known = by_node(left), by_node(total)
    saved = criterion.cost(known, by_node(criterion.term(total)))
    saved = saved - criterion.cost(weight, by_node(criterion.term(left)))
    saved -= criterion.cost(known - weight, by_node(criterion.term(total - left)))
    present = weight > 0  # a node has a value where its left side grows
    np.not_equal(weight[:, 1:], weight[:, :-1], out=present[:, 1:])
    present[:, columns.segments.starts] = weight[:, columns.segments.starts] > 0
    return weight, known, saved, present


def outgrown(columns: CodedColumns, question: Question) -> bool:
    """Whether the table would be so empty that scanning the entries in order is less work."""
    n_lines = question.n_nodes if question.labels is None else (question.class_sizes > 0).sum()
    work = (int(n_lines) + 2 * question.n_nodes) * columns.n_places
    return work > 4 * len(question.ids) * len(columns.features) + _SMALL_TABLE


def as_sorted(columns: CodedColumns, question: Question) -> list[SortedColumns]:
    rows, nodes, _ = question.flow
    unranked, each = pack(question.ids, question.labels), []
    for line, places in enumerate(pick(columns.places, rows).T):
        is_gap = places == columns.segments.stops[line] - 1
        order = places.argsort(kind="stable")
        order = pick(order, stable_order(pick(nodes, order), question.n_nodes))
        items = pick(ranked(unranked, np.where(is_gap, GAP_RANK, places.astype(np.intp))), order)
        features = columns.features[line : line + 1]
        each.append(SortedColumns(features, items[None], True, bool(is_gap.any())))
    return each

"""The cuts of ordered columns with few values, from one table of counts per level."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, stable_order
from dtree_core.criteria import ClassCriterion, NumberCriterion
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.cuts import Cuts, Sides
from dtree_core.grow.question import Question
from dtree_core.grow.sorted_columns import GAP_RANK, SortedColumns, pack

_SMALL_TABLE = 20_000


def counted_cuts(columns: CodedColumns, question: Question) -> Cuts:
    criterion, (rows, nodes, _) = question.criterion, question.flow
    lean = None
    if isinstance(criterion, NumberCriterion):
        left, known = _sums(columns, columns.tally(rows, nodes, question.n_nodes, question.ticks))
        sums, total = _sums(columns, columns.tally(rows, nodes, question.n_nodes, question.amounts))
        lean = sums - criterion.pivot(total, left, known)
        saved = criterion.gain(lean, criterion.scale(left, known))
    else:
        left, known, saved = _class_by_class(columns, question, criterion)

    # A cut lies just after a value that the node has, which is where the left side grows.
    absent = np.empty(left.shape, dtype=bool)
    np.equal(left[:, 1:], left[:, :-1], out=absent[:, 1:])
    absent[:, columns.segments.starts] = left[:, columns.segments.starts] == 0

    def between(lines: Ints, places: Ints) -> tuple[Floats, Floats]:
        present = np.flatnonzero(~absent)
        after = present[np.searchsorted(present, lines * columns.n_places + places, side="right")]
        return columns.values[places], columns.values[after % columns.n_places]

    sides = Sides(question, left, known, lambda per_node: per_node[:, None])
    blocked = absent | sides.too_light
    return Cuts(columns.features, True, columns.segments, sides, saved, lean, blocked, between)


def _sums(columns: CodedColumns, table: Ints) -> tuple[Floats, Floats]:
    """The running sums within each column, and their totals. With no gaps those are all equal."""
    segments = columns.segments
    if columns.has_gaps:
        totals = segments.total(table)
        left = segments.accumulate(table, totals)
        return left.astype(np.float64), segments.spread(totals.astype(np.float64))
    total = table[:, : segments.stops[0]].sum(axis=1, keepdims=True)
    left = segments.accumulate(table, np.broadcast_to(total, (len(table), len(segments.sizes))))
    return left.astype(np.float64), total.astype(np.float64)


def _class_by_class(
    columns: CodedColumns, question: Question, criterion: ClassCriterion
) -> tuple[Floats, Floats, Floats]:
    """Deep in a tree a node has few of the classes, so the table has lines only for those."""
    present = question.class_sizes > 0
    line = np.cumsum(present.ravel()) - 1
    table = columns.tally(
        question.flow.rows, line[question.class_node], line[-1] + 1, question.ticks
    )
    left, total = _sums(columns, table)
    nodes_of_class = [np.flatnonzero(has) for has in present]

    def by_node(figures: Floats) -> Floats:
        sums, start = np.zeros((question.n_nodes, figures.shape[1])), 0
        for nodes in nodes_of_class:
            lines = figures[start : start + len(nodes)]
            sums[slice(None) if len(nodes) == len(sums) else nodes] += lines
            start += len(nodes)
        return sums

    weight, known = by_node(left), by_node(total)
    saved = criterion.cost(known, by_node(criterion.term(total)))
    saved = saved - criterion.cost(weight, by_node(criterion.term(left)))
    saved -= criterion.cost(known - weight, by_node(criterion.term(total - left)))
    return weight, known, saved


def outgrown(columns: CodedColumns, question: Question) -> bool:
    """Whether the table would be so empty that scanning the entries in order is less work."""
    n_lines = question.n_nodes if question.labels is None else (question.class_sizes > 0).sum()
    work = (int(n_lines) + 2 * question.n_nodes) * columns.n_places
    return work > 4 * len(question.ids) * len(columns.features) + _SMALL_TABLE


def as_sorted(columns: CodedColumns, question: Question) -> list[SortedColumns]:
    rows, nodes, _ = question.flow
    each = []
    for feature, places, gap in zip(
        columns.features,
        columns.places.take(rows, axis=0).T,
        columns.segments.stops - 1,
        strict=True,
    ):
        order = np.argsort(places, kind="stable")
        order = order[stable_order(nodes[order], question.n_nodes)]
        is_gap = places == gap
        ranks = np.where(is_gap, GAP_RANK, places.astype(np.intp))
        items = pack(ranks, question.labels, question.ids)[order]
        each.append(SortedColumns(np.array([feature]), items[None], True, bool(is_gap.any())))
    return each

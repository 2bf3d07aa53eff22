"""The cuts of ordered columns with few values, from one table of counts per level.

A cut after a value that a node lacks scores the same as the cut before it, and so never wins.
"""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, pick
from dtree_core.criteria import ClassCriterion
from dtree_core.grow.coded_columns import CodedColumns
from dtree_core.grow.cuts import Cuts, Layout, Sides
from dtree_core.grow.question import Question
from dtree_core.grow.sorted_columns import GAP_RANK, SortedColumns, pack, ranked
from dtree_core.grow.tallies import Tallies

# What things cost, in cells of a table:
_CALLS = 20_000  # the calls that any search makes, however small
_SORTED_WORK = 4  # scanning an entry


def counted_cuts(columns: CodedColumns, tallies: Tallies) -> Cuts:
    question, segments = tallies.question, columns.segments

    def spread(per_column: Array) -> Array:
        return per_column if per_column.shape[1] == 1 else segments.spread(per_column)

    def sides_of(left: Ints, totals: Ints) -> Sides:
        weights = left.astype(np.float64), totals.astype(np.float64)
        return Sides(question, *weights, np.s_[:, None], spread)

    criterion, lean, sideless = question.criterion, None, None
    if isinstance(criterion, ClassCriterion):
        counts, totals = _running(columns, tallies.by_line(columns))
        left, left_terms = tallies.by_node(counts), tallies.by_node(criterion.whole_term(counts))
        ends = segments.stops - 1 if columns.has_gaps else segments.stops[:1] - 2
        known = left[:, ends]  # at the end of a column, everything is on the left
        sides, saved = sides_of(left, known), criterion.whole_cost(left, left_terms)
        saved = spread(saved[:, ends]) - saved
        right_terms = tallies.by_node(criterion.whole_term(spread(totals) - counts))
        saved -= criterion.whole_cost(spread(known) - left, right_terms)
        np.abs(saved, out=saved)  # it can be below 0 only by rounding
    else:
        ticks, sums, sideless = tallies.of_target(columns)
        sides = sides_of(*_running(columns, ticks))
        sums, totals = _running(columns, sums)
        lean = sums - sides.pivot(totals)
        saved = criterion.gain(lean, sides.scale)

    def between(lines: Ints, places: Ints) -> tuple[Floats, Floats]:
        is_there = pick(sides.left, lines) > sides.left[lines, places, None]
        if sideless is not None:
            is_there |= pick(sideless, lines) > 0
        later = is_there & (np.arange(columns.n_places) > places[:, None])
        return columns.values[places], columns.values[later.argmax(axis=1)]

    repeated = None
    if question.rules.is_j48:  # it counts the cuts
        repeated = np.zeros(saved.shape, dtype=bool)
        np.equal(sides.left[:, 1:], sides.left[:, :-1], out=repeated[:, 1:])
        repeated[:, segments.starts] = False
    return Cuts(Layout(columns.features, True, segments, between), sides, saved, lean, repeated)


def _running(columns: CodedColumns, table: Ints) -> tuple[Ints, Ints]:
    """The running sums within each column, and their totals. With no gaps those are all equal."""
    segments = columns.segments
    if columns.has_gaps:
        totals = segments.total(table)
        return segments.accumulate(table, totals), totals
    total = np.add.reduce(table[:, : segments.stops[0]], axis=1, keepdims=True)
    table[:, segments.stops - 1] = -total  # the place of the gap brings the sum back to 0
    return table.cumsum(axis=1, dtype=table.dtype, out=table), total


def outgrown(columns: CodedColumns, question: Question, *, has_company: bool) -> bool:
    """Whether the table would be so empty that scanning the entries in order is less work.

    With other sorted columns for company, that also saves the calls of a search of its own.
    """
    by_class = isinstance(question.criterion, ClassCriterion)
    n_lines = np.count_nonzero(question.class_sizes) if by_class else question.n_nodes
    work = (int(n_lines) + 2 * question.n_nodes) * columns.n_places
    work += _CALLS if has_company else -_CALLS
    return work > _SORTED_WORK * len(question.ids) * len(columns.features)


def as_sorted(columns: CodedColumns, question: Question) -> list[SortedColumns]:
    rows, nodes, _ = question.flow
    unranked, each = pack(question.ids, question.labels), []
    nodes = nodes.astype(np.min_scalar_type(question.n_nodes))  # NumPy radix-sorts narrow types
    for line, places in enumerate(pick(columns.places, rows).T.copy()):
        is_gap = places == columns.segments.stops[line] - 1
        has_gaps = bool(is_gap.any())
        ranks = np.where(is_gap, np.int64(GAP_RANK), places) if has_gaps else places
        items = pick(ranked(unranked, ranks), np.lexsort((places, nodes)))
        each.append(SortedColumns(columns.features[line : line + 1], items[None], True, has_gaps))
    return each

"""CART's way with gaps: find other columns that imitate each split, as rpart does."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import TOLERANCE, Ints, pick, sum_by
from dtree_core.dataset import Dataset
from dtree_core.grow.columns import Columns
from dtree_core.grow.question import Question
from dtree_core.grow.search import Candidates
from dtree_core.grow.tallies import Tallies
from dtree_core.splits import NO_BRANCH, Forks, Splits, Surrogates

MOST_SURROGATES = 5


def with_surrogates(
    data: Dataset, columns: Columns, question: Question, splits: Splits, row_weight: float
) -> tuple[Forks, Ints]:
    """The forks, and the branch that each entry takes by its node's own test."""
    flow, n_nodes = question.flow, question.n_nodes
    places = pick(splits.feature, flow.nodes) * data.n_rows + flow.rows
    branch = splits.branches(flow.nodes, pick(data.cells.ravel(), places))
    sides = np.where(branch == NO_BRANCH, 2, branch)
    first, second, _ = sum_by(sides * n_nodes + flow.nodes, flow.weights, 3 * n_nodes).reshape(
        3, -1
    )
    known, lead = first + second, first - second
    is_split = splits.feature >= 0
    majority = np.where(is_split, lead < -TOLERANCE * known, NO_BRANCH)
    larger_side = (known + abs(lead)) / 2

    imitation = question.best_imitation(sides, row_weight)
    candidates = Candidates(data, columns, Tallies(imitation))
    # Rounding to the tolerance lets equal agreements go by column order.
    steps = np.rint((candidates.gain - larger_side) / imitation.tolerance)
    steps[splits.feature, np.arange(n_nodes)] = 0
    steps[:, ~is_split] = 0
    ranking = np.argsort(-steps.T, axis=1, kind="stable")[:, :MOST_SURROGATES]
    nodes, ranks = np.nonzero(np.take_along_axis(steps.T, ranking, axis=1) > 0)
    features = ranking[nodes, ranks]
    agreeing = candidates.gain[features, nodes]
    surrogates = Surrogates(
        nodes,
        *candidates.splits(features, nodes),
        np.minimum(agreeing / known[nodes], 1),
        np.minimum((agreeing - larger_side[nodes]) / (known - larger_side)[nodes], 1),
    )
    return Forks(splits, surrogates, majority), branch

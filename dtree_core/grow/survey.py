"""Look closely at one node, with the very code that grows trees."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.arrays import Floats, Mask
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.choice import Choice, choose, tie_order
from dtree_core.grow.columns import Columns, prepare
from dtree_core.grow.question import Question
from dtree_core.grow.search import Candidates, all_cuts, midpoints
from dtree_core.grow.tallies import Tallies
from dtree_core.progress import finish
from dtree_core.routing import Flow
from dtree_core.rules import Rules
from dtree_core.splits import Splits
from dtree_core.tree import Summary


@dataclass(frozen=True, eq=False)
class Survey:
    """Every feature's best split of some rows. The arrays inside have one node, number 0."""

    summary: Summary
    candidates: Candidates
    choice: Choice
    splits: Splits  # one test per feature, with midpoints as thresholds


@dataclass(frozen=True, eq=False)
class Curve:
    """Every cut between neighbouring values of one ordered feature, lowest first."""

    below: Floats
    above: Floats
    threshold: Floats
    gain: Floats  # in bits, before J48's penalty
    score: Floats  # what picks the cut, as it is shown: the gain, or plain C4.5's gain ratio
    allowed: Mask  # whether both sides are heavy enough


def survey(data: Dataset, rules: Rules, flow: Flow, n_training_rows: int) -> Survey:
    node, columns, question, summary = _ask(data, rules, flow)
    candidates = Candidates(node, columns, Tallies(question))
    features = np.where(candidates.gain[:, 0] > -np.inf, np.arange(len(data.features)), -1)
    splits, _ = candidates.splits(features, np.zeros_like(features))
    in_mean_gain = j48.counts_towards_mean(data.features, n_training_rows).tolist()
    choice = choose(candidates, tie_order(data, rules), in_mean_gain)
    return Survey(summary, candidates, choice, splits)


def curve(data: Dataset, rules: Rules, flow: Flow, feature: int) -> Curve:
    node, columns, question, _ = _ask(only(data, feature), rules, flow)
    (cuts,) = all_cuts(node, columns, Tallies(question))
    places = np.flatnonzero((cuts.sides.left[0] > 0) & (cuts.sides.right[0] > 0))
    places = places[np.diff(cuts.sides.left[0], prepend=0)[places] > 0]
    below, above = cuts.layout.between(np.zeros_like(places), places)
    differ = below < above
    places, below, above = places[differ], below[differ], above[differ]
    saved = np.maximum(cuts.saved[0, places], 0)
    gain = saved * question.gain_unit[0]
    score = (
        np.maximum(cuts.merit[0, places], 0) if rules.cuts_by_ratio else gain * rules.impurity_unit
    )
    return Curve(below, above, midpoints(below, above), gain, score, ~cuts.blocked[0, places])


def only(data: Dataset, feature: int) -> Dataset:
    kept = slice(feature, feature + 1)
    return replace(data, features=data.features[kept], cells=data.cells[kept])


def _ask(data: Dataset, rules: Rules, flow: Flow) -> tuple[Dataset, Columns, Question, Summary]:
    node = replace(data.take(flow.rows), weights=flow.weights)
    summary = node.summarise(node.flow(), 1, rules.measure)
    question = Question.best_split(
        node, rules, node.flow(), np.arange(node.n_rows), node.targets, summary
    )
    columns = finish(prepare(node, rules))
    columns.suit(question)
    return node, columns, question, summary

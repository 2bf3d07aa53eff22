"""Choose one of the candidates at each node, or say why there is none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, divide, pick
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.question import Question
from dtree_core.grow.search import Candidates
from dtree_core.grow.segments import first_best_line
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Summary

SLIVER = 0.01  # of a row: a node with less than this outside its class is as good as pure


@dataclass(eq=False)
class Choice:
    """Gains are in bits whatever the base of the logarithms; scores are as they are shown."""

    question: Question
    gain: Floats  # (features, nodes) after J48's penalty; −∞ where the feature has no split
    merit: Floats  # (features, nodes) the gain or the gain ratio
    rivals: Floats  # (features, nodes) the merit, but −∞ where the feature is not eligible
    mean_gain: Floats | None  # (nodes,) where only gains that reach it are eligible
    feature: Ints  # (nodes,) −1 for a leaf
    score: Floats  # (nodes,) NaN for a leaf
    stop: Ints  # (nodes,)

    @cached_property
    def scores(self) -> Floats:
        return self.merit * self.question.rules.score_unit

    @cached_property
    def eligible(self) -> Mask:
        return self.rivals > -np.inf

    @cached_property
    def tied(self) -> Mask:
        """The eligible features that score as well as the best."""
        best: Floats = self.rivals.max(axis=0)
        return self.eligible & (self.rivals >= best - self.question.tolerance)


def stop_before_search(summary: Summary, rules: Rules, depth: int, row_weight: float) -> Ints:
    """The reasons to stop that need no search. Later ones take precedence."""
    weight, stop = summary.weight, np.zeros(len(summary.weight), np.intp)
    slack = j48.EPSILON
    if rules.least_branch_weight:
        stop[weight < 2 * rules.least_branch_weight - slack] = Stop.MIN_SAMPLES_LEAF
    if rules.min_samples_split > 2:
        stop[weight < rules.min_samples_split - slack] = Stop.MIN_SAMPLES_SPLIT
    if rules.max_leaves is not None and depth >= rules.max_leaves - 1:
        stop[:] = Stop.MAX_LEAVES
    if rules.max_depth is not None and depth >= rules.max_depth:
        stop[:] = Stop.MAX_DEPTH
    if rules.task == "regression":
        stop[summary.impurity == 0] = Stop.PURE
    else:
        minority = weight - np.maximum.reduce(summary.value.T.copy())
        if not rules.is_j48:  # fractions of rows could be divided for ever
            stop[(minority < SLIVER * row_weight) | (weight < row_weight * (1 + slack))] = (
                Stop.SLIVER
            )
        stop[minority <= (slack if rules.is_j48 else 0)] = Stop.PURE
    stop[weight == 0] = Stop.EMPTY
    return stop


def tie_order(data: Dataset, rules: Rules) -> Ints:
    """The features, the winner of ties first."""
    return favouring([data.feature(name) for name in rules.feature_order], len(data.features))


def favouring(first: list[int], n_rivals: int) -> Ints:
    """These first, and then the rest in order."""
    return np.array(list(dict.fromkeys([*first, *range(n_rivals)])))


def choose(candidates: Candidates, order: Ints, in_mean_gain: Sequence[bool]) -> Choice:
    """`order` comes from `tie_order`, and `in_mean_gain` from `j48.counts_towards_mean`."""
    question = candidates.question
    rules, tolerance, gain = question.rules, question.tolerance, candidates.gain
    if rules.is_j48:
        gain = gain - j48.threshold_penalty(candidates.n_cuts, question.weight * question.tick)
        gain[(candidates.n_cuts > 0) & (gain < j48.EPSILON)] = -np.inf

    merit = rivals = gain
    mean_gain = None
    if rules.by_ratio or rules.mean_gain_rule:
        has_split = gain > -np.inf
        real_gain = np.where(has_split, gain, 0)
    if rules.by_ratio:
        merit = rivals = np.where(has_split, divide(real_gain, candidates.split_information), gain)
    if rules.is_j48 or rules.mean_gain_rule:
        counted, slack = has_split, j48.MEAN_GAIN_SLACK if rules.is_j48 else tolerance
        if rules.is_j48:
            counted = has_split & np.array(in_mean_gain)[:, None]
        mean_gain = divide(np.where(counted, real_gain, 0).sum(axis=0), counted.sum(axis=0))
        rivals = np.where((gain >= mean_gain - slack) & counted.any(axis=0), merit, -np.inf)

    best, nodes = np.maximum.reduce(rivals), np.arange(question.n_nodes)
    in_order = pick(rivals, order) if rules.feature_order else rivals
    feature = order[first_best_line(in_order, best, tolerance)]
    score, stop = rivals[feature, nodes], np.zeros(len(nodes), np.intp)
    if rules.min_gain is None:
        improvement = gain[feature, nodes] if rules.by_ratio and not rules.is_j48 else score
        stop[improvement <= tolerance] = Stop.NO_GAIN
    else:
        stop[score < rules.min_gain / rules.score_unit - tolerance] = Stop.MIN_GAIN
    if len(stuck := (best == -np.inf).nonzero()[0]):
        no_split = Stop.MIN_SAMPLES_LEAF if question.least_weight > 1 else Stop.NO_SPLIT
        has_any = (candidates.gain[:, stuck] > -np.inf).any(axis=0)
        stop[stuck] = np.where(has_any, Stop.NO_GAIN, no_split)
    leaves = stop.nonzero()[0]
    feature[leaves], score[leaves] = -1, np.nan
    return Choice(question, gain, merit, rivals, mean_gain, feature, score * rules.score_unit, stop)

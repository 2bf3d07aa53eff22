"""Choose one of the candidates at each node, or say why there is none."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, divide
from dtree_core.dataset import Dataset
from dtree_core.grow import j48
from dtree_core.grow.search import Candidates
from dtree_core.grow.segments import first_best
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Summary

SLIVER = 0.01  # of a row: a node with less than this outside its class is as good as pure


@dataclass(frozen=True, eq=False)
class Choice:
    """Gains are in bits whatever the base of the logarithms; scores are as they are shown."""

    gain: Floats  # (features, nodes) after J48's penalty; −∞ where the feature has no split
    scores: Floats  # (features, nodes) likewise
    mean_gain: Floats | None  # (nodes,) where only gains that reach it are eligible
    eligible: Mask  # (features, nodes)
    tied: Mask  # (features, nodes) the eligible features that score as well as the best
    feature: Ints  # (nodes,) −1 for a leaf
    score: Floats  # (nodes,) NaN for a leaf
    stop: Ints  # (nodes,)


def stop_before_search(summary: Summary, rules: Rules, depth: int, row_weight: float) -> Ints:
    """The reasons to stop that need no search. Later ones take precedence."""
    weight, stop = summary.weight, np.zeros(len(summary.weight), np.intp)
    slack = j48.EPSILON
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
        minority = weight - summary.value.max(axis=1)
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


def choose(candidates: Candidates, n_training_rows: int) -> Choice:
    data, question = candidates.data, candidates.question
    rules, tolerance, gain = question.rules, question.tolerance, candidates.gain
    exists = (gain > -np.inf).any(axis=0)
    if rules.is_j48:
        gain = gain - j48.threshold_penalty(candidates.n_cuts, question.weight * question.tick)
        gain[(candidates.n_cuts > 0) & (gain < j48.EPSILON)] = -np.inf
    eligible = gain > -np.inf
    real_gain = np.maximum(gain, 0)
    scores = divide(real_gain, candidates.split_information) if rules.by_ratio else real_gain
    scores = np.where(eligible, scores, -np.inf)

    mean_gain = None
    if rules.is_j48 or rules.mean_gain_rule:
        counted, slack = eligible, tolerance
        if rules.is_j48:
            counted = eligible & j48.counts_towards_mean(data.features, n_training_rows)[:, None]
            slack = np.full_like(tolerance, j48.MEAN_GAIN_SLACK)
        mean_gain = divide((real_gain * counted).sum(axis=0), counted.sum(axis=0))
        eligible = eligible & (gain >= mean_gain - slack) & counted.any(axis=0)

    order = tie_order(data, rules)
    rivals = np.where(eligible, scores, -np.inf)
    by_node, best = rivals[order].T.ravel(), rivals.max(axis=0)
    starts = np.arange(0, len(by_node), len(order))
    winners = first_best(by_node, starts, np.full(len(best), len(order)), best, tolerance)
    feature, score = order[winners - starts], by_node[winners]

    stop = np.zeros(len(best), np.intp)
    if rules.min_gain is None:
        improvement = score if rules.is_j48 else gain[feature, np.arange(len(best))]
        stop[improvement <= tolerance] = Stop.NO_GAIN
    else:
        stop[score < rules.min_gain / rules.score_unit - tolerance] = Stop.MIN_GAIN
    stop[best == -np.inf] = Stop.NO_GAIN
    stop[~exists] = Stop.MIN_SAMPLES_LEAF if question.least_weight > 1 else Stop.NO_SPLIT
    is_leaf = stop != Stop.NONE
    return Choice(
        gain,
        scores * rules.score_unit,
        mean_gain,
        eligible,
        eligible & (rivals >= best - tolerance),
        np.where(is_leaf, -1, feature),
        np.where(is_leaf, np.nan, score * rules.score_unit),
        stop,
    )

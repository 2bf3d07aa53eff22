"""Check a grown tree, node by node, against trying every split with the textbook's formulas."""

import itertools
from typing import NamedTuple

import numpy as np
from pytest import approx

from dtree_core.tree import Stop
from tests.support.trees import NOWHERE, branch_of, visit

CLEARLY = 1e-7  # of a node's impurity: more than rounding, or the engine's tolerance, explains
EXACTLY = 1e-12  # less than this is a tie on paper
MOST_SUBSET_LEVELS = 10


class Option(NamedTuple):
    feature: int
    cut: float  # the highest value on the first branch; NaN for a category
    gain: float
    score: float


class Node:
    """The rows at one node. A *side* is a row of booleans that picks some of them."""

    def __init__(self, data, rules, rows, weights):
        self.data, self.rules, self.weights = data, rules, weights
        self.cells, self.y, self.weight = data.cells[:, rows], data.y[rows], weights.sum()
        self.counts = (self.y[:, None] == np.arange(data.n_classes)) * weights[:, None]
        self.least = rules.min_samples_leaf if rules.is_j48 or rules.min_samples_leaf > 1 else 0
        self.impurity = self.cost(np.ones((1, len(rows)), dtype=bool))[0] / (self.weight or 1)

    def cost(self, sides):
        """Weight times impurity, for each side."""
        weight = sides @ self.weights
        if self.rules.task == "regression":
            y = self.y - self.y[:1]
            means = sides @ (y * self.weights) / np.maximum(weight, 1e-300)
            return (sides * (y - means[:, None]) ** 2) @ self.weights
        shares = sides @ self.counts / np.maximum(weight, 1e-300)[:, None]
        return weight * (gini(shares) if self.rules.criterion == "gini" else entropy(shares))

    def rate(self, branches):
        """The gains and scores of splits given as (branches, splits, rows)."""
        known = branches.any(axis=0)
        gain = (self.cost(known[:1]) - sum(self.cost(sides) for sides in branches)) / self.weight
        if not self.rules.by_ratio:
            return gain, gain
        sizes = np.vstack([branches @ self.weights, ~known @ self.weights])
        return gain, gain / entropy(sizes.T / self.weight)

    def options(self, feature):
        """All allowed splits on a feature, lowest cut first. J48 charges for their number."""
        values, rules = self.cells[feature], self.rules
        known, present = ~np.isnan(values), np.unique(values[~np.isnan(values)])
        least, cuts = self.least, itertools.repeat(np.nan)
        if len(present) < 2:
            return []
        if is_ordered := self.data.features[feature].has_order:
            cuts = present[:-1][present[:-1] + 1e-5 * rules.is_j48 < present[1:]]
            left = values <= cuts[:, None]
            if (
                rules.is_j48
                and (tenth := 0.1 * (known @ self.weights) / len(self.counts.T)) > least
            ):
                least = min(tenth, 25)
        elif rules.categories == "subsets":
            left = self._subsets(values, present)
        else:
            left = values == present[:, None]
        is_multiway = not is_ordered and rules.categories == "multiway"
        branches = left[:, None] if is_multiway else np.stack([left, known & ~left])
        heavy = branches @ self.weights > least - (1e-6 if rules.is_j48 else 1e-9)
        allowed = heavy.sum(axis=0) >= 2 if rules.is_j48 else heavy.all(axis=0)
        if not allowed.any():
            return []
        gain, score = self.rate(branches[:, allowed])
        if is_ordered and rules.is_j48:
            charged = gain - np.log2(allowed.sum()) / self.weight
            gain, score = charged, score * charged / np.maximum(gain, 1e-300)
        figures = zip(itertools.compress(cuts, allowed), gain, score, strict=True)
        return [Option(feature, *each) for each in figures]

    def _subsets(self, values, present):
        if self.is_exact_for(len(present)) and len(present) <= MOST_SUBSET_LEVELS:
            chosen = np.array(list(itertools.product([True, False], repeat=len(present) - 1)))
            return chosen[:-1] @ (values == present[1:, None])
        # Otherwise the promise is the best cut of the levels in order of their mean.
        levels = values == present[:, None]
        targets = [self.y]
        if self.data.n_classes:
            totals = (~np.isnan(values) @ self.counts).round(9)
            largest = np.argsort(-totals, kind="stable")[:8] if len(totals) > 2 else [0]
            targets = [self.y == each for each in largest]
        means = [levels @ (y * self.weights) / (levels @ self.weights) for y in targets]
        orders = [np.argsort(each.round(10), kind="stable") for each in means]
        return np.vstack([np.logical_or.accumulate(levels[order])[:-1] for order in orders])

    def is_exact_for(self, n_levels):
        return n_levels <= MOST_SUBSET_LEVELS and (self.data.n_classes > 2 or not self.least)

    def rivals(self, n_training_rows):
        """The splits that the algorithm may choose among, in the order that settles ties."""
        rules = self.rules
        each = [found for f in range(len(self.cells)) if (found := self.options(f))]
        if not (rules.is_j48 or rules.mean_gain_rule):
            return list(itertools.chain(*each))
        slack = 1e-6 if rules.is_j48 else 1e-9 * self.impurity
        counted = best = [first_best(options, "gain", slack) for options in each]
        if rules.is_j48:
            counted = best = [o for o in best if np.isnan(o.cut) or o.gain > 1e-6]
            few = [len(f.levels) < 0.3 * n_training_rows - 1e-6 for f in self.data.features]
            counted, slack = [o for o in best if few[o.feature] or not any(few)], 1e-3
        mean = np.mean([option.gain for option in counted]) if counted else np.inf
        return [option for option in best if option.gain >= mean - slack]


def entropy(shares):
    return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)


def gini(shares):
    return (shares * (1 - shares)).sum(axis=-1)


def first_best(options, figure, slack):
    top = max(getattr(option, figure) for option in options)
    return next(option for option in options if getattr(option, figure) >= top - slack)


def audit(result):
    """Every count, split, surrogate and reason to stop in the grown tree of a fit."""
    tree, data, rules = result.grown, result.data, result.rules
    has_gaps = np.isnan(data.cells[:, result.training]).any()
    row_weight = min(1, data.flow(result.training).amounts.min())
    for index, depth, rows, weights in visit(tree, data, result.training):
        node = Node(data, rules, rows, weights)
        value = node.counts.sum(axis=0) if data.n_classes else [node.y @ weights / node.weight]
        assert tree.weight[index] == approx(node.weight, rel=1e-9)
        assert tree.summary.value[index].tolist() == approx(list(value), rel=1e-9)
        assert tree.summary.impurity[index] == approx(node.impurity, rel=1e-7)
        assert tree.depth[index] == depth
        if tree.is_leaf[index]:
            _check_leaf(node, Stop(tree.stop[index]), depth, row_weight, len(result.training))
        else:
            assert rules.max_depth is None or depth < rules.max_depth
            assert rules.min_samples_split == 2 or node.weight > rules.min_samples_split - 1e-6
            branch = _check_split(node, tree, index, len(result.training))
            if rules.uses_surrogates:
                _check_surrogates(node, tree.forks, index, branch, has_gaps, row_weight)


def _check_split(node, tree, index, n_training_rows):
    splits, rules = tree.forks.splits, node.rules
    feature, values = splits.feature[index], node.cells[splits.feature[index]]
    branch = branch_of(splits, index, values)
    assert ((branch == NOWHERE) == np.isnan(values)).all()
    rivals = node.rivals(n_training_rows)
    scale = 1 if rules.by_ratio else node.impurity
    best = first_best(rivals, "score", 1e-6 if rules.is_j48 else EXACTLY * scale)
    assert tree.score[index] / rules.score_unit == approx(best.score, abs=CLEARLY * scale)
    if rules.min_gain is None:
        assert best.gain > EXACTLY * node.impurity
    else:
        assert tree.score[index] > rules.min_gain - CLEARLY * scale

    cut = values[branch == 0].max() if node.data.features[feature].has_order else np.nan
    assert feature < best.feature or (feature == best.feature and not cut > best.cut), "a tie"
    sides = branch == np.unique(branch[branch != NOWHERE])[:, None]
    if rules.is_j48:
        assert feature == best.feature and not cut < best.cut
    else:
        assert node.rate(sides[:, None])[1][0] == approx(best.score, abs=CLEARLY * scale)
        assert (sides @ node.weights > node.least - 1e-6).all()
    if not np.isnan(cut):
        threshold = (cut + values[branch == 1].min()) / 2
        if rules.is_j48:
            column = node.data.cells[feature]
            threshold = column[column < threshold + 1e-6].max()
        assert splits.threshold[index] == approx(threshold, rel=1e-14, abs=1e-14)
    elif rules.categories == "multiway":
        n_levels = len(node.data.features[feature].levels)
        assert tree.n_children[index] == (n_levels if rules.empty_branches else len(sides))
    return branch


def _check_leaf(node, stop, depth, row_weight, n_training_rows):
    rules = node.rules
    minority = node.weight - node.counts.sum(axis=0).max(initial=0)
    reasons = {
        Stop.EMPTY: node.weight == 0,
        Stop.PURE: len(set(node.y)) == 1 or minority < (1e-6 if rules.is_j48 else 1e-14),
        Stop.SLIVER: minority < 0.01 * row_weight or node.weight < row_weight + 1e-6,
        Stop.MAX_DEPTH: depth == rules.max_depth,
        Stop.MIN_SAMPLES_SPLIT: node.weight < rules.min_samples_split,
        Stop.COLLAPSED: rules.is_j48,
    }
    if stop in reasons:
        assert reasons[stop], stop
    elif stop in (Stop.NO_SPLIT, Stop.MIN_SAMPLES_LEAF):
        is_light = node.weight < 2 * node.least
        assert is_light or not any(node.options(feature) for feature in range(len(node.cells)))
    else:
        best = max((option.score for option in node.rivals(n_training_rows)), default=0)
        floor = {Stop.NO_GAIN: 0, Stop.MIN_GAIN: rules.min_gain}[stop] / rules.score_unit
        assert best < floor + (1e-6 if rules.by_ratio else CLEARLY * node.impurity), stop


def _check_surrogates(node, forks, index, branch, has_gaps, row_weight):
    left, right = ((branch == side) * node.weights for side in (0, 1))
    known, larger = left.sum() + right.sum(), max(left.sum(), right.sum())
    assert forks.majority[index] == (right.sum() > left.sum() + 1e-9 * known)
    agreeing = {}
    for feature, values in enumerate(node.cells if has_gaps else []):
        present = np.unique(values[~np.isnan(values)])[:, None]
        if node.data.features[feature].has_order:
            low, high = values <= present, values > present
            either_way = np.maximum(low @ left + high @ right, low @ right + high @ left)
            lighter = np.minimum(low @ (left + right), high @ (left + right))
            best = either_way[lighter > 2 * row_weight - 1e-9].max(initial=0)
        else:
            best = np.maximum((values == present) @ left, (values == present) @ right).sum()
        if feature != forks.splits.feature[index] and best > larger + 1e-9 * known:
            agreeing[feature] = best
    ranking = sorted(agreeing, key=lambda feature: -round(agreeing[feature], 8))[:5]
    surrogates, tests = forks.surrogates, forks.surrogates.of(index)
    assert surrogates.splits.feature[tests].tolist() == ranking
    for test, feature in zip(tests, ranking, strict=True):
        sent = branch_of(surrogates.splits, test, node.cells[feature])
        same = (sent != NOWHERE) & (abs(sent - surrogates.reverse[test]) == branch)
        assert same @ node.weights == approx(agreeing[feature])
        assert surrogates.agreement[test] == approx(agreeing[feature] / known)
        assert surrogates.adjusted[test] == approx((agreeing[feature] - larger) / (known - larger))

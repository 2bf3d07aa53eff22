"""The pruning methods as their books give them: recursive, one node at a time."""

import itertools
import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from tests.support.brute_force import entropy, gini
from tests.support.trees import answer, divide_rows, likeliest


def shape(tree, node=0):
    """Nested lists in which each node is named by its number in the grown tree."""
    return [tree.origin[node], *(shape(tree, child) for child in tree.children(node))]


def leaves(nested):
    node, *children = nested
    return [leaf for child in children for leaf in leaves(child)] or [node]


def all_subtrees(tree, node=0):
    below = itertools.product(*(all_subtrees(tree, child) for child in tree.children(node)))
    return [[node]] + [[node, *children] for children in below if children]


def node_cost(tree, node, measure):
    """Errors, or weight times impurity."""
    value, weight = tree.summary.value[node], tree.weight[node]
    if tree.class_order is None or not weight:
        return weight * tree.summary.impurity[node]
    if measure == "errors":
        return weight - value.max()
    return weight * (gini if measure == "gini" else entropy)(value / weight)


def by_loss(tree, alpha, node=0):
    """Li Hang's algorithm 5.4."""
    children = [by_loss(tree, alpha, child) for child in tree.children(node)]
    if all(len(child) == 1 for child in children):
        apart = sum(node_cost(tree, child, "entropy") + alpha for (child,) in children)
        if node_cost(tree, node, "entropy") + alpha <= apart + 1e-9:
            return [node]
    return [node, *children]


def by_validation(tree, held, rules):
    """Reduced-error pruning, or pre-pruning."""

    def errors(node, weights, rows):
        predicted = tree.prediction[node]
        return weights @ (
            held.y[rows] != predicted if held.n_classes else (held.y[rows] - predicted) ** 2
        )

    def prune(node, rows, weights):
        as_leaf, children = errors(node, weights, rows), tree.children(node)
        if not children:
            return [node], as_leaf
        shares = tree.weight[children] / tree.weight[node]
        parts = divide_rows(tree, node, held.cells, rows, weights, shares)
        stays = ~np.isin(rows, np.concatenate([part_rows for part_rows, _ in parts]))
        below = [prune(child, *part) for child, part in zip(children, parts, strict=True)]
        as_split = errors(node, weights[stays], rows[stays])
        for child, (part_rows, part), (_, wrong) in zip(children, parts, below, strict=True):
            as_split += errors(child, part, part_rows) if rules.prune == "pre-pruning" else wrong
        if rules.fold_ties if math.isclose(as_leaf, as_split) else as_leaf < as_split:
            return [node], as_leaf
        return [node, *(nested for nested, _ in below)], as_split

    return prune(0, np.arange(held.n_rows), held.flow().amounts)[0]


def row_losses(tree, data, rows, loss):
    smoothing = loss == "cross-entropy"
    answers = [answer(tree, data.cells, row, smoothing=smoothing) for row in rows]
    pairs = zip(answers, data.y[rows], strict=True)
    if smoothing:
        return np.array([-math.log2(given[int(y)]) for given, y in pairs])
    if data.n_classes:
        return np.array([likeliest(given) != y for given, y in pairs], dtype=float)
    return np.array([(given[0] - y) ** 2 for given, y in pairs])


def extra_errors(n, errors, confidence):
    if errors < 1:
        flawless = n * (1 - confidence ** (1 / n))
        return flawless + errors * (extra_errors(n, 1, confidence) - flawless)
    if errors + 0.5 >= n:
        return max(n - errors, 0)
    z, f = NormalDist().inv_cdf(1 - confidence), (errors + 0.5) / n
    spread = z * math.sqrt(f * (1 - f) / n + z * z / (4 * n * n))
    return n * (f + z * z / (2 * n) + spread) / (1 + z * z / n) - errors


@dataclass
class ErrorBased:
    """C4.5's pruning with subtree raising, on nested lists."""

    result: object

    def prune(self, nested, rows, weights):
        if len(nested) == 1:
            return nested
        node, *children = nested
        parts = self.divide(node, rows, weights)
        children = [self.prune(child, *part) for child, part in zip(children, parts, strict=True)]
        sizes = [part.sum() for _, part in parts]
        heaviest = [c for c, n in zip(children, sizes, strict=True) if n > max(sizes) - 1e-6][-1]
        as_leaf, as_subtree, as_heaviest = (
            self.charge(each, rows, weights) for each in ([node], [node, *children], heaviest)
        )
        if not self.result.rules.subtree_raising:
            as_heaviest = math.inf
        if as_leaf < min(as_subtree, as_heaviest) + 0.1 + 1e-6:
            return [node]
        if as_heaviest < as_subtree + 0.1 + 1e-6:
            return self.prune(heaviest, rows, weights)
        return [node, *children]

    def divide(self, node, rows, weights):
        return divide_rows(self.result.grown, node, self.result.data.cells, rows, weights)

    def charge(self, nested, rows, weights):
        node, *children = nested
        if (weight := weights.sum()) < 1e-6:
            return 0
        if not children:
            errors = weight - np.bincount(self.result.data.labels[rows], weights).max()
            return errors + extra_errors(weight, errors, self.result.rules.confidence)
        parts = self.divide(node, rows, weights)
        if not math.isclose(sum(part.sum() for _, part in parts), weight):
            return math.inf  # a row has no branch here, so this subtree cannot be raised
        return sum(self.charge(child, *part) for child, part in zip(children, parts, strict=True))


def by_estimated_errors(result):
    flow = result.data.flow(result.training)
    return ErrorBased(result).prune(shape(result.grown), flow.rows, flow.amounts)

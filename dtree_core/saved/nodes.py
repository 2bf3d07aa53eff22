"""The saved list of nodes, checked and turned back into a tree's arrays."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.json_shapes import is_number
from dtree_core.rules import Rules
from dtree_core.saved.checks import Record, damaged
from dtree_core.splits import NO_BRANCH, Forks, Splits, Surrogates
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Stop, Summary, Tree

_TEST_KEYS = frozenset({"feature", "threshold", "branches", "others"})
_SURROGATE_KEYS = _TEST_KEYS | {"reverse", "agreement", "adjusted"}
_NODE_KEYS = _TEST_KEYS | {
    *("score", "weight", "children", "prediction", "counts", "mean", "impurity", "stop"),
    *("by_user", "raised", "majority", "surrogates"),
}
_STOPS = {stop.name.lower(): stop for stop in Stop if stop}
_ROUNDING = 1e-6


def level_by_level(root: Record) -> tuple[list[Record], list[int]]:
    """The nodes in a tree's order, and how many children each has. Each must be reached once."""
    nodes = root.records("nodes")
    if not nodes:
        raise root.fault("nodes")
    order, reached, n_children = [0], {0}, []
    for index in order:
        children = nodes[index].get("children", list)
        for child in children:
            if type(child) is not int or not 0 <= child < len(nodes):
                raise nodes[index].fault("children", "no_such_node")
            if child in reached:
                raise nodes[index].fault("children", "cycle")
            reached.add(child)
        order += children
        n_children.append(len(children))
    if len(order) < len(nodes):
        raise damaged(nodes[min(set(range(len(nodes))) - reached)].place, "unreached")
    return [nodes[index] for index in order], n_children


def read_tree(
    nodes: list[Record],
    n_children: list[int],
    features: Sequence[ColumnSpec],
    target: ColumnSpec,
    rules: Rules,
) -> Tree:
    for node in nodes:
        node.only(_NODE_KEYS)
    splits = _splits(nodes, features)
    _require(splits.n_branches == n_children, nodes, "children", "not_the_branches")
    majority = np.array([node.index("majority", 2) for node in nodes])
    has_majority = (splits.feature >= 0) & rules.uses_surrogates
    _require((majority != NO_BRANCH) == has_majority, nodes, "majority")
    _require(~has_majority | (splits.n_branches == 2), nodes, "children", "not_the_branches")
    tree = Tree(
        Forks(splits, _surrogates(nodes, majority, features), majority),
        _summary(nodes, len(target.levels)),
        score=np.array([node.number("score") if node.has("score") else np.nan for node in nodes]),
        stop=np.array([_stop(node) for node in nodes]),
        by_user=np.array([node.get("by_user", bool, False) for node in nodes]),
        origin=np.arange(len(nodes)),
        raised=np.array([node.get("raised", bool, False) for node in nodes]),
        class_order=_class_order(target, rules),
    )
    _require(tree.is_leaf == (tree.stop != Stop.NONE), nodes, "stop")
    _require(tree.weight[:1] > 0, nodes, "weight")
    below = tree.sum_children(tree.weight)
    adds_up = (below <= tree.weight * (1 + _ROUNDING)) & ((below > 0) == (tree.weight > 0))
    _require(tree.is_leaf | adds_up, nodes, "weight", "not_the_children")
    return tree


def _require(holds: object, records: list[Record], key: str, problem: str = "bad_value") -> None:
    for index in np.flatnonzero(~np.asarray(holds))[:1]:
        raise records[index].fault(key, problem)


def _splits(tests: list[Record], features: Sequence[ColumnSpec]) -> Splits:
    place_of = {spec.name: place for place, spec in enumerate(features)}
    levels_of = [{level: i for i, level in enumerate(spec.levels)} for spec in features]
    feature, others = np.full(len(tests), -1), np.full(len(tests), NO_BRANCH)
    threshold, listed = np.full(len(tests), np.nan), list[tuple[int, int, int]]()
    for at, test in enumerate(tests):
        if not test.has("feature"):
            continue
        if (place := place_of.get(test.get("feature", str))) is None:
            raise test.fault("feature", "no_such_feature")
        feature[at], spec = place, features[place]
        if spec.has_order:
            threshold[at] = test.number("threshold")
            if spec.kind == "category" and not 0 <= threshold[at] < len(spec.levels) - 1:
                raise test.fault("threshold")
        elif test.has("threshold"):
            raise test.fault("threshold")
        else:
            others[at] = test.index("others", len(test.get("branches", list)))
            listed += [(at, *pair) for pair in _branches(test, levels_of[place], others[at])]
    return Splits.of(feature, threshold, others, [np.array(listed, np.intp).reshape(-1, 3)])


def _branches(test: Record, levels: dict[str, int], others: int) -> list[tuple[int, int]]:
    """Pairs of a level and its branch."""
    branch_of: dict[int, int] = {}
    for branch, names in enumerate(test.get("branches", list)):
        if type(names) is not list or not (names or branch == others):
            raise test.fault("branches")
        for name in names:
            if type(name) is not str or name not in levels or levels[name] in branch_of:
                raise test.fault("branches")
            branch_of[levels[name]] = branch
    if set(branch_of.values()) <= {others}:
        raise test.fault("branches")
    return list(branch_of.items())


def _surrogates(nodes: list[Record], majority: Ints, features: Sequence[ColumnSpec]) -> Surrogates:
    lists = [node.records("surrogates") if node.has("surrogates") else [] for node in nodes]
    sizes = np.array([len(each) for each in lists])
    _require((sizes == 0) | (majority != NO_BRANCH), nodes, "surrogates")
    tests = [test for each in lists for test in each]
    for test in tests:
        test.only(_SURROGATE_KEYS)
    splits = _splits(tests, features)
    _require((splits.feature >= 0) & (splits.n_branches <= 2), tests, "feature")
    return Surrogates(
        np.repeat(np.arange(len(nodes)), sizes),
        splits,
        reverse=np.array([test.get("reverse", bool) for test in tests], np.intp),
        agreement=np.array([test.number("agreement") for test in tests]),
        adjusted=np.array([test.number("adjusted") for test in tests]),
    )


def _summary(nodes: list[Record], n_classes: int) -> Summary:
    weight = np.array([node.number("weight", least=0) for node in nodes])
    impurity = np.array([node.number("impurity") for node in nodes])
    if not n_classes:
        return Summary(weight, np.array([[node.number("mean")] for node in nodes]), impurity)
    counts = [node.get("counts", list) for node in nodes]
    are_numbers = [len(row) == n_classes and all(is_number(n, 0) for n in row) for row in counts]
    _require(are_numbers, nodes, "counts")
    adds_up = [
        math.isclose(sum(row), w, rel_tol=_ROUNDING) for row, w in zip(counts, weight, strict=True)
    ]
    _require(adds_up, nodes, "weight", "not_the_counts")
    return Summary(weight, np.array(counts, np.float64), impurity)


def _stop(node: Record) -> Stop:
    if node.has("stop") and node.get("stop", str) not in _STOPS:
        raise node.fault("stop")
    return _STOPS[node.values["stop"]] if node.has("stop") else Stop.NONE


def _class_order(target: ColumnSpec, rules: Rules) -> Ints | None:
    if not set(rules.class_order) <= set(target.levels):
        raise damaged("settings.class_order")
    names = dict.fromkeys([*rules.class_order, *target.levels])
    return np.array([target.levels.index(name) for name in names]) if names else None

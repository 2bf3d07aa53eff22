"""A node's tests in plain values, for the formats that have to route rows by themselves."""

from __future__ import annotations

import math
from typing import NamedTuple

from dtree_core.model import Model
from dtree_core.splits import NO_BRANCH, Splits
from dtree_core.table.column import ColumnSpec


class Cut(NamedTuple):
    spec: ColumnSpec
    threshold: float
    low: int  # the child that takes the values at or below the threshold
    high: int


class Choice(NamedTuple):
    spec: ColumnSpec
    levels: dict[int, list[str]]  # by child
    others: int | None  # the child that takes any other value


def tests_at(model: Model, node: int) -> list[Cut | Choice]:
    """An inner node's own test, and then its surrogates. The first that places a row decides."""
    forks, children = model.tree.forks, list(model.tree.children(node))
    tests = [_plain(model, forks.splits, node, children)]
    for each in forks.surrogates.of(node):
        order = children[::-1] if forks.surrogates.reverse[each] else children
        tests.append(_plain(model, forks.surrogates.splits, each, order))
    return tests


def majority_child(model: Model, node: int) -> int | None:
    """Where a row goes that no test places. None in a tree of fractional rows."""
    branch = model.tree.forks.majority[node]
    return None if branch == NO_BRANCH else model.tree.children(node)[branch]


def _plain(model: Model, splits: Splits, test: int, children: list[int]) -> Cut | Choice:
    spec, threshold = model.features[int(splits.feature[test])], float(splits.threshold[test])
    if spec.kind != "category":
        return Cut(spec, threshold, *children)
    if spec.ordered:
        n_low = math.floor(threshold) + 1
        groups = [list(spec.levels[:n_low]), list(spec.levels[n_low:])]
    else:
        listed = (splits.levels(test, branch) for branch in range(len(children)))
        groups = [[spec.levels[level] for level in levels] for levels in listed]
    others = None if splits.others[test] == NO_BRANCH else children[splits.others[test]]
    return Choice(spec, dict(zip(children, groups, strict=True)), others)

"""A branch's condition and a node's prediction in words, for every list, picture and export."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from dtree_core.messages import Message, message
from dtree_core.splits import Splits
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Stop, Tree

FEW_DIGITS = 4  # of a mean, where there is little room


def membership(spec: ColumnSpec, levels: Sequence[int], negated: bool = False) -> str:
    """`= a` or `∈ {a, b}`; negated, `≠ a` or `∉ {a, b}`."""
    names = [spec.levels[level] for level in levels]
    if len(names) == 1:
        return f"{'≠' if negated else '='} {names[0]}"
    return f"{'∉' if negated else '∈'} {{{', '.join(names)}}}"


def branch_label(splits: Splits, test: int, branch: int, spec: ColumnSpec) -> str:
    """What a value must be to take one branch of a test, such as `≤ 2.45` or `= sunny`."""
    threshold = splits.threshold[test]
    if not np.isnan(threshold):
        return f"{'>' if branch else '≤'} {spec.format(threshold)}"
    if splits.others[test] != branch:
        return membership(spec, splits.levels(test, branch))
    return membership(spec, levels_elsewhere(splits, test, branch), negated=True)


def shortened(label: str) -> str:
    """A label with a long set of values, cut after a whole value."""
    start = max(label.find("∈ {"), label.find("∉ {"))
    cut = label.find(", ", start + 60) if start >= 0 else -1
    return label if cut < 0 else f"{label[:cut]}, …}}"


def levels_elsewhere(splits: Splits, test: int, branch: int) -> list[int]:
    """The levels that a test lists for its other branches."""
    rivals = (rival for rival in range(splits.n_branches[test]) if rival != branch)
    return [level for rival in rivals for level in splits.levels(test, rival)]


def question(tree: Tree, features: Sequence[ColumnSpec], node: int) -> ColumnSpec:
    """The column on which an inner node splits."""
    return features[int(tree.forks.splits.feature[node])]


def label(tree: Tree, features: Sequence[ColumnSpec], node: int) -> str:
    """The label of the branch that leads to a node. The root's is empty."""
    if node == 0:
        return ""
    parent = int(tree.parent[node])
    spec = question(tree, features, parent)
    return branch_label(tree.forks.splits, parent, tree.branch(node), spec)


def condition(tree: Tree, features: Sequence[ColumnSpec], node: int) -> str:
    """The same with the column's name, such as `outlook = sunny`. The root's is empty."""
    if node == 0:
        return ""
    return f"{question(tree, features, int(tree.parent[node])).name} {label(tree, features, node)}"


def prediction(tree: Tree, target: ColumnSpec, node: int, digits: int = 6) -> str:
    """A node's class, or its mean to so many significant digits, with its whole part in full."""
    value = float(tree.prediction[node])
    if target.kind == "number":
        value = float(f"{value:.{max(digits, len(f'{abs(value):.0f}') + 2)}g}")
    return target.format(value)


def stop_label(stop: int) -> Message:
    """A word or two on why a leaf is one."""
    return message(f"describe.{Stop(stop).name.lower()}")

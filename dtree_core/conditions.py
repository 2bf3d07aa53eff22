"""A tree as if-then rules. The tests on the way to a node merge into one condition a column."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dtree_core.describe import levels_elsewhere, membership
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Tree


@dataclass(frozen=True)
class Condition:
    """What one column's value must be: in `above < value ≤ at_most`, or among some levels."""

    spec: ColumnSpec
    above: float = -math.inf
    at_most: float = math.inf
    among: frozenset[int] | None = None  # None for any level
    not_among: frozenset[int] = frozenset()

    def __str__(self) -> str:
        spec = self.spec
        if self.among is not None:
            return f"{spec.name} {membership(spec, sorted(self.among - self.not_among))}"
        if self.not_among:
            return f"{spec.name} {membership(spec, sorted(self.not_among), negated=True)}"
        if self.at_most == math.inf:
            return f"{spec.name} > {spec.format(self.above)}"
        lower = "" if self.above == -math.inf else f"{spec.format(self.above)} < "
        return f"{lower}{spec.name} ≤ {spec.format(self.at_most)}"


def conditions_at(tree: Tree, features: Sequence[ColumnSpec], node: int) -> list[Condition]:
    """The conditions of one node, in the order in which their columns are first tested."""
    conditions: dict[int, Condition] = {}
    for below in tree.path(node)[1:]:
        conditions = _narrowed(conditions, tree, features, below)
    return list(conditions.values())


def leaf_rules(tree: Tree, features: Sequence[ColumnSpec]) -> Iterator[tuple[int, list[Condition]]]:
    """Each leaf with its conditions, from the top of the list to its bottom."""
    waiting: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while waiting:
        node, conditions = waiting.pop()
        if tree.is_leaf[node]:
            yield node, list(conditions.values())
        for child in reversed(tree.children(node)):
            waiting.append((child, _narrowed(conditions, tree, features, child)))


def _narrowed(
    conditions: dict[int, Condition], tree: Tree, features: Sequence[ColumnSpec], node: int
) -> dict[int, Condition]:
    """The parent's conditions, with the test of the branch that leads to `node` merged in."""
    splits, parent, branch = tree.forks.splits, int(tree.parent[node]), tree.branch(node)
    feature, threshold = int(splits.feature[parent]), float(splits.threshold[parent])
    old = conditions.get(feature) or Condition(features[feature])
    if not math.isnan(threshold):
        if branch == 0:
            new = replace(old, at_most=min(old.at_most, threshold))
        else:
            new = replace(old, above=max(old.above, threshold))
    elif splits.others[parent] == branch:
        new = replace(old, not_among=old.not_among.union(levels_elsewhere(splits, parent, branch)))
    else:
        levels = frozenset(splits.levels(parent, branch))
        new = replace(old, among=levels if old.among is None else old.among & levels)
    return conditions | {feature: new}

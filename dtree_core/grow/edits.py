"""The user's own splits, which take the place of the algorithm's while a tree grows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

import numpy as np

from dtree_core.arrays import Ints, divide
from dtree_core.criteria import ENTROPY, split_cost
from dtree_core.dataset import Dataset
from dtree_core.grow.survey import only, survey
from dtree_core.messages import InputError
from dtree_core.routing import Flow
from dtree_core.rules import Rules
from dtree_core.splits import NO_BRANCH, Splits


class Edit(TypedDict):
    """What to do at one node. A later edit of the same node replaces an earlier one."""

    path: list[int]  # the branches that lead from the root to the node
    action: Literal["split", "leaf", "grow"]  # "grow" hands the node back to the algorithm
    feature: NotRequired[str]
    threshold: NotRequired[float]  # left out: the feature's best
    levels: NotRequired[list[str]]  # CART: the values of the first branch; left out: the best
    finish: NotRequired[bool]  # false: the children stay leaves until they are edited too


class Plan:
    """Follows the edited paths down the growing tree."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = {tuple(edit["path"]): edit for edit in edits}
        self._on_the_way = {path[:end] for path in self._edits for end in range(len(path) + 1)}
        self._paths: dict[int, tuple[int, ...]] = {0: ()} if edits else {}

    def edits(self) -> dict[int, Edit]:
        """The edits of this level, by node."""
        return {
            node: self._edits[path] for node, path in self._paths.items() if path in self._edits
        }

    def descend(self, n_children: Ints) -> None:
        first_child, paths = np.cumsum(n_children) - n_children, {}
        for node, path in self._paths.items():
            waits = not self._edits[path].get("finish", True) if path in self._edits else False
            for branch in range(n_children[node]):
                child = (*path, branch)
                if waits:
                    self._edits.setdefault(child, {"path": list(child), "action": "leaf"})
                if waits or child in self._on_the_way:
                    paths[int(first_child[node]) + branch] = child
        self._paths = paths


def user_split(data: Dataset, rules: Rules, flow: Flow, edit: Edit) -> tuple[Splits, float]:
    """The test and its score; no test if it would leave all the rows on one side."""
    feature = data.feature(edit.get("feature", ""))
    spec, features, no_branch = data.features[feature], np.array([feature]), np.array([NO_BRANCH])
    if spec.has_order and "threshold" in edit:
        test = Splits.of(features, np.array([float(edit["threshold"])]), no_branch, [])
    elif not spec.has_order and "levels" in edit and rules.categories != "multiway":
        for name in set(edit["levels"]) - set(spec.levels):
            raise InputError("fit.no_such_level", name=name, feature=spec.name)
        listed = np.array([[0, spec.levels.index(name), 0] for name in set(edit["levels"])])
        test = Splits.of(features, np.array([np.nan]), np.array([1]), [listed.reshape(-1, 3)])
    else:
        # The algorithm's limits hold if they can, but do not stand in the user's way.
        alone, rules = only(data, feature), replace(rules, feature_order=())
        lax = replace(
            rules, min_samples_leaf=1, algorithm="c45" if rules.is_j48 else rules.algorithm
        )
        for each in (rules, lax):
            found = survey(alone, each, flow, data.n_rows)
            if np.isfinite(score := found.choice.scores[0, 0]):
                return replace(found.splits, feature=features), float(score)
        return Splits.none(1), np.nan
    return _scored(data, rules, flow, test)


def _scored(data: Dataset, rules: Rules, flow: Flow, test: Splits) -> tuple[Splits, float]:
    branch = test.branches(np.zeros_like(flow.rows), data.cells[test.feature[0], flow.rows])
    known = flow._replace(nodes=branch).where(branch != NO_BRANCH)
    parts = data.summarise(known, 2, rules.measure)
    if not parts.weight.all():
        return Splits.none(1), np.nan
    whole = data.summarise(Flow.at_root(known.rows, known.weights), 1, rules.measure)
    saved = max(float(whole.weight @ whole.impurity - parts.weight @ parts.impurity), 0.0)
    weight = flow.amounts.sum()
    split = split_cost(ENTROPY.term(parts.weight).sum(), whole.weight[0], weight)
    return test, float(divide(saved, split if rules.by_ratio else weight)) * rules.score_unit

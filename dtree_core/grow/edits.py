"""The user's own splits, which take the place of the algorithm's while a tree grows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NotRequired, TypedDict

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.dataset import Dataset
from dtree_core.grow.partition import partition
from dtree_core.grow.survey import only, survey
from dtree_core.routing import Flow
from dtree_core.rules import Rules
from dtree_core.splits import NO_BRANCH, Splits
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Stop, Tree


class Turn(TypedDict):
    """One step of the way to a node. It still fits when other rows give a split other branches."""

    feature: str
    level: NotRequired[str]  # a value that takes the branch
    branch: NotRequired[int]  # its number, where it lists no values


class Edit(TypedDict):
    """What to do at one node. A later edit of the same node replaces an earlier one.

    An edit lies dormant while its target, its column or the way to its node does not exist.
    """

    path: list[Turn]
    action: Literal["split", "leaf", "grow"]  # "grow" hands the node back to the algorithm
    feature: NotRequired[str]
    threshold: NotRequired[float]  # left out: the feature's best
    levels: NotRequired[list[str]]  # CART: the values of the first branch; left out: the best
    finish: NotRequired[bool]  # false: the children stay leaves until they are edited too
    target: NotRequired[str]
    categories: NotRequired[str]  # how categories were split, if the way to the node crosses one
    pin: NotRequired[bool]  # it only repeats the algorithm's split, to keep the way to another edit


def path_to(tree: Tree, features: Sequence[ColumnSpec], node: int) -> list[Turn]:
    splits, turns = tree.forks.splits, []
    for parent, child in pairwise(tree.path(node)):
        spec, branch = features[splits.feature[parent]], tree.branch(child)
        turn: Turn = {"feature": spec.name, "branch": branch}
        if levels := splits.levels(parent, branch):
            turn = {"feature": spec.name, "level": spec.levels[levels[0]]}
        turns.append(turn)
    return turns


def follow(splits: Splits, test: int, features: Sequence[ColumnSpec], turn: Turn) -> int:
    """The branch of a test that a turn takes, or NO_BRANCH if the turn does not fit."""
    spec = features[splits.feature[test]]
    if splits.feature[test] < 0 or spec.name != turn["feature"]:
        return NO_BRANCH
    if "level" not in turn:
        fits = spec.has_order or splits.others[test] == turn.get("branch")
        return turn.get("branch", NO_BRANCH) if fits else NO_BRANCH
    if spec.has_order or turn["level"] not in spec.levels:
        return NO_BRANCH
    level = float(spec.levels.index(turn["level"]))
    return int(splits.branches(np.array([test]), np.array([level]))[0])


def awake(edits: Sequence[Edit], data: Dataset, rules: Rules) -> list[Edit]:
    """The edits that suit these rows and rules, and do not lie below one that does not."""

    def is_above(edit: Edit, other: Edit) -> bool:
        return edit["path"] == other["path"][: len(edit["path"])] != other["path"]

    unsuited = [edit for edit in edits if not _suits(edit, data, rules)]
    left = [e for e in edits if e not in unsuited and not any(is_above(u, e) for u in unsuited)]
    own = [edit for edit in left if not edit.get("pin")]
    return [e for e in left if not e.get("pin") or any(is_above(e, below) for below in own)]


def _suits(edit: Edit, data: Dataset, rules: Rules) -> bool:
    if edit.get("target", data.target.name) != data.target.name:
        return False
    if edit.get("categories", rules.categories) != rules.categories:
        return False
    return edit["action"] != "split" or any(
        spec.name == edit.get("feature") and set(edit.get("levels", ())) <= set(spec.levels)
        for spec in data.features
    )


class Plan:
    """Carries the edits down the growing tree, each to its node."""

    def __init__(self, edits: Sequence[Edit], features: Sequence[ColumnSpec], n_roots: int) -> None:
        self._features, self._depth = features, 0
        self._pending = [(root, edit) for root in range(n_roots) for edit in edits]

    def overrule(self, stop: Ints) -> dict[int, Edit]:
        """Open and close this level's nodes as the user asks; returns their own splits."""
        splits = {}
        for node, edit in self._edits().items():
            if edit["action"] == "leaf" and stop[node] == Stop.NONE:
                stop[node] = Stop.USER
            elif edit["action"] == "split" and stop[node] != Stop.EMPTY:
                stop[node], splits[node] = Stop.NONE, edit
        return splits

    def _edits(self) -> dict[int, Edit]:
        return {node: edit for node, edit in self._pending if len(edit["path"]) == self._depth}

    def descend(self, splits: Splits, test_of: Ints, first_child: Ints) -> None:
        """`test_of` gives each node of the level its place in the other two, or −1."""
        waiting: list[tuple[int, Edit]] = []
        for node, edit in self._edits().items():
            if (test := test_of[node]) >= 0 and not edit.get("finish", True):
                stay: Edit = {"path": [*edit["path"], {"feature": ""}], "action": "leaf"}
                waiting += [(first_child[test] + i, stay) for i in range(splits.n_branches[test])]
        for node, edit in self._pending:
            if (test := test_of[node]) >= 0 and len(edit["path"]) > self._depth:
                branch = follow(splits, test, self._features, edit["path"][self._depth])
                if 0 <= branch < splits.n_branches[test]:
                    waiting.append((first_child[test] + branch, edit))
        self._pending, self._depth = waiting, self._depth + 1


def user_split(data: Dataset, rules: Rules, flow: Flow, edit: Edit) -> tuple[Splits, float]:
    """The test and its score; no test if it would leave all the rows on one side."""
    feature = data.feature(edit.get("feature", ""))
    spec, features, no_branch = data.features[feature], np.array([feature]), np.array([NO_BRANCH])
    if spec.has_order and "threshold" in edit:
        test = Splits.of(features, np.array([float(edit["threshold"])]), no_branch, [])
    elif not spec.has_order and "levels" in edit and rules.categories != "multiway":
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
    parted = partition(data, rules, flow, test)
    return (test, parted.score) if parted.branches.weight.all() else (Splits.none(1), np.nan)

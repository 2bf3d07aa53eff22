"""The user's own tree: one more choice turned into the edits that the engine follows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import numpy as np

from dtree_core import describe
from dtree_core.explain.study import WayToSplit, as_edit
from dtree_core.fit import Fit
from dtree_core.grow.edits import Edit, Turn, follow, path_to
from dtree_core.messages import InputError
from dtree_core.splits import NO_BRANCH
from dtree_core.tree import Stop

MOST_DEPTH = 50  # each split above an edit is stored with its own path, which adds up quickly


def find(fit: Fit, path: Sequence[Turn]) -> int | None:
    """The node of the grown tree that a path leads to."""
    tree, node = fit.grown, 0
    for turn in path:
        branch = follow(tree.forks.splits, node, fit.model.features, turn)
        if branch == NO_BRANCH:
            return None
        node = tree.children(node)[branch]
    return node


def in_force(fit: Fit) -> dict[int, Edit]:
    """By node, the edits that this tree follows."""
    placed = ((find(fit, edit["path"]), edit) for edit in fit.edits)
    return {
        node: edit
        for node, edit in placed
        if node is not None and (edit["action"] != "split" or fit.grown.by_user[node])
    }


def edited(fit: Fit, node: int, choice: WayToSplit | Literal["leaf", "grow"]) -> list[Edit]:
    """Split a node this way, make it a leaf, or hand it back. Earlier edits below it go."""
    tree, earlier = fit.grown, in_force(fit)
    if tree.depth[node] > MOST_DEPTH:
        raise InputError("explain.too_deep", depth=tree.depth[node], most=MOST_DEPTH)
    edits = {at: edit for at, edit in earlier.items() if node not in tree.path(at)}

    def waits(at: int) -> bool:
        return at in earlier and not earlier[at].get("finish", True)

    if choice == "leaf":
        edits[node] = {"path": [], "action": "leaf"}
    elif choice != "grow":
        # Whoever splits a leaf of their own is building by hand, one split at a time.
        by_hand = waits(node) or bool(tree.stop[node] == Stop.USER)
        edits[node] = {**as_edit(choice), "finish": not by_hand}
    elif waits(int(tree.parent[node])):
        edits[node] = {"path": [], "action": "grow"}

    edits = {at: edit for at, edit in edits.items() if not edit.get("pin")}
    for above in {above for at in edits for above in tree.path(at)[:-1]}:
        own = edits.get(above)
        pin: Edit = {"path": [], "action": "split", "pin": True}
        edits[above] = {
            **(own if own and own["action"] == "split" else pin),
            **_exactly(fit, above),
        }
    return [_addressed(fit, at, edits[at]) for at in sorted(edits)]


def _exactly(fit: Fit, node: int) -> WayToSplit:
    """A split above an edit is fixed as it stands.

    Then the edit meets the same rows in every fold and under other settings, and pruning cannot
    take its node away.
    """
    splits, spec = fit.grown.forks.splits, describe.question(fit.grown, fit.model.features, node)
    if not np.isnan(splits.threshold[node]):
        return {"feature": spec.name, "threshold": float(splits.threshold[node])}
    if fit.rules.categories == "multiway":
        return {"feature": spec.name}
    return {"feature": spec.name, "levels": [spec.levels[at] for at in splits.levels(node, 0)]}


def _addressed(fit: Fit, node: int, edit: Edit) -> Edit:
    features = fit.model.features
    edit = {**edit, "path": path_to(fit.grown, features, node), "target": fit.model.target.name}
    crossed = fit.grown.forks.splits.threshold[fit.grown.path(node)[:-1]]
    if "levels" in edit or np.isnan(crossed).any():
        edit["categories"] = fit.rules.categories
    return edit

"""The command for one page of the tree's if-then rules."""

from __future__ import annotations

from typing import Literal, TypedDict

import numpy as np

from dtree_core import describe
from dtree_core.conditions import conditions_at, leaf_rules
from dtree_core.progress import Work
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.rows import page_start
from dtree_core.workspace.shown import shown_tree

PAGE_RULES = 40


class LeafRule(TypedDict):
    id: int
    number: int  # from 1, in the order of the list
    conditions: list[str]
    prediction: str
    class_index: int | None
    weight: float
    coverage: float  # its share of the training rows
    right: float | None  # the share of its rows that are of its class
    spread: float | None  # or the standard deviation of their targets
    is_selected: bool  # it is the selected node, or lies below it


class RulesPage(TypedDict):
    rules: list[LeafRule]
    offset: int
    size: int
    total: int


@command
def rules_page(
    workspace: Workspace,
    *,
    project: Project,
    step: int | None,
    node: int,
    order: Literal["tree", "rows"],
    label: int | None,
    offset: int | None,
) -> Work[RulesPage]:
    """`label` keeps the rules for one class. With no offset, the page that holds `node`."""
    shown = yield from shown_tree(workspace, project, step=step)
    tree, model, classifies = shown.tree, shown.model, bool(shown.model.target.levels)
    ids = shown.in_reading_order(shown.mask(tree.origin[tree.is_leaf]))
    leaves, path = shown.index[ids], shown.path(node)
    chosen = shown.mask(path[-1:])
    is_selected = (chosen | (shown.n_above(chosen) > 0))[ids] & (len(path) > 1)

    places = np.arange(len(ids))
    if label is not None and classifies:
        places = places[tree.prediction[leaves] == label]
    if order == "rows":
        places = places[np.argsort(-tree.weight[leaves[places]], kind="stable")]
    if offset is None:
        offset = int(np.append(np.flatnonzero(is_selected[places]), 0)[0])
    offset = page_start(offset, PAGE_RULES, len(places))
    page = places[offset : offset + PAGE_RULES].tolist()

    def worded() -> list[list[str]]:
        wanted = leaves[page].tolist()
        if tree.depth[wanted].sum() < tree.n_nodes:
            found = {leaf: conditions_at(tree, model.features, leaf) for leaf in wanted}
        else:  # one walk through the whole tree is shorter than all these paths
            found = dict(leaf_rules(tree, model.features))
        return [list(map(str, found[leaf])) for leaf in wanted]

    def rule(place: int, conditions: list[str]) -> LeafRule:
        leaf = int(leaves[place])
        weight = float(tree.weight[leaf])
        return {
            "id": int(ids[place]),
            "number": place + 1,
            "conditions": conditions,
            "prediction": describe.prediction(tree, model.target, leaf, describe.FEW_DIGITS),
            "class_index": int(tree.prediction[leaf]) if classifies else None,
            "weight": weight,
            "coverage": weight / float(tree.weight[0]),
            "right": float(tree.answer[leaf].max()) if classifies and weight else None,
            "spread": None if classifies else float(tree.summary.impurity[leaf]) ** 0.5,
            "is_selected": bool(is_selected[place]),
        }

    words = yield from workspace.remember("rules", [project, step, page], worded)
    rules = list(map(rule, page, words))
    return {"rules": rules, "offset": offset, "size": PAGE_RULES, "total": len(places)}

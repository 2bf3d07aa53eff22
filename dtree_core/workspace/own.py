"""The user's own tree: making a choice at a node, and scoring the result beside the algorithm's."""

from __future__ import annotations

from typing import Literal, TypedDict

from dtree_core.evaluate import Score
from dtree_core.explain.own import edited, find, in_force
from dtree_core.explain.study import WayToSplit
from dtree_core.grow.edits import path_to
from dtree_core.progress import Work, as_part
from dtree_core.tree import Stop
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.scores import evaluation
from dtree_core.workspace.working import studied


class ChangedTree(TypedDict):
    project: Project
    node: int  # the same node, by its id in the new tree


class OwnEdits(TypedDict):
    n_in_force: int
    n_dormant: int
    is_bare: bool  # whether the user has yet to split the root


class RivalTree(TypedDict):
    n_leaves: int
    scores: list[Score]


@command
def edit_node(
    workspace: Workspace,
    *,
    project: Project,
    node: int,
    choice: WayToSplit | Literal["leaf", "grow"],
) -> Work[ChangedTree]:
    fit, study = yield from studied(workspace, project, node)
    changed: Project = {**project, "edits": edited(fit, study.node, choice)}
    path = path_to(fit.grown, fit.model.features, study.node)
    return {"project": changed, "node": find((yield from workspace.fit(changed)), path) or 0}


@command
def settle_tie(
    workspace: Workspace, *, project: Project, node: int, feature: str
) -> Work[ChangedTree]:
    """Let a tied column win. As a rule for ties, this leaves the tree the algorithm's own.

    Where that rule would also change a split further up, it becomes an edit of this node alone.
    """
    fit, study = yield from studied(workspace, project, node)
    order = list(dict.fromkeys([feature, *fit.rules.feature_order]))
    changed: Project = {**project, "settings": {**project["settings"], "feature_order": order}}
    refit = yield from workspace.fit(changed)
    same = find(refit, path_to(fit.grown, fit.model.features, study.node))
    if same is not None and refit.grown.forks.splits.feature[same] == fit.data.feature(feature):
        return {"project": changed, "node": same}
    return (
        yield from edit_node(workspace, project=project, node=node, choice={"feature": feature})
    )


@command
def own_edits(workspace: Workspace, *, project: Project) -> Work[OwnEdits]:
    fit = yield from workspace.fit(project)
    followed = in_force(fit).values()
    n_made, n_in_force = (
        sum(not edit.get("pin") for edit in edits) for edits in (project["edits"], followed)
    )
    return {
        "n_in_force": n_in_force,
        "n_dormant": n_made - n_in_force,
        "is_bare": bool(fit.grown.stop[0] == Stop.USER),
    }


@command
def own_scores(workspace: Workspace, *, project: Project) -> Work[list[RivalTree]]:
    """The user's tree and then the algorithm's, scored on the same rows."""
    rivals: list[RivalTree] = []
    both: list[Project] = [project, {**project, "edits": []}]
    for place, each in enumerate(both):
        found = yield from as_part(evaluation(workspace, each), "validating", place, len(both))
        scores = [scored.score for scored in reversed(found.all)]
        rivals.append({"n_leaves": found.fit.tree.n_leaves, "scores": scores})
    return rivals

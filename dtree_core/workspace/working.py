"""The working at a node: its outline for the page, and all of it as text."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core import describe
from dtree_core.explain import ranking, solution, verdicts
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.document import Block, Words, heading, phrase, sentence, words
from dtree_core.explain.own import in_force
from dtree_core.explain.pruning import judgement
from dtree_core.explain.ranking import RankedColumn
from dtree_core.explain.steps import Steps
from dtree_core.explain.study import Study, WayToSplit
from dtree_core.explain.writers import Markup, written
from dtree_core.fit import Fit
from dtree_core.messages import Language, Message, Text
from dtree_core.progress import Work
from dtree_core.rounding import Rounding
from dtree_core.tree import Stop, Tree
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.rows import page_start
from dtree_core.workspace.shown import shown_tree

PAGE_COLUMNS = 10


class ColumnRanking(TypedDict):
    head: list[Text]
    columns: list[RankedColumn]
    offset: int
    size: int
    total: int


class NodeWorking(TypedDict):
    node: int
    trail: list[tuple[int, Words]]  # from the root to the node
    weight: float
    counts: list[float]  # none for regression
    classes: list[str]
    prediction: str
    feature: str | None  # on which it was split
    tied_classes: list[str]
    tied_columns: list[str]  # if it was split on one of them
    since: Text | None  # what has become of the node since it was grown
    verdict: list[Block]
    impurity: list[Block]
    ranking: ColumnRanking | None
    mean_gain: list[Block]
    surrogates: list[Block]
    pruning: list[Block]
    can_fold: bool
    can_hand_back: bool


def studied(workspace: Workspace, project: Project, node: int) -> Work[tuple[Fit, Study]]:
    """A study outlasts a change of α, since the grown tree does."""
    fit = yield from workspace.fit(project)
    node = node if 0 <= node < fit.grown.n_nodes else 0
    # The study keeps its tree alive, so no other tree can have the same id meanwhile.
    key = [project["file"], id(fit.grown), node]
    return fit, (yield from workspace.remember("study", key, lambda: Study(fit, node)))


@command
def node_working(
    workspace: Workspace,
    *,
    project: Project,
    node: int,
    ghosts: bool,
    step: int | None,
    decimals: int,
    offset: int,
) -> Work[NodeWorking]:
    shown = yield from shown_tree(workspace, project, ghosts=ghosts, step=step)
    fit, study = yield from studied(workspace, project, shown.path(node)[-1])
    node, rounding, levels = study.node, Rounding(decimals), fit.model.target.levels
    arithmetic, since = Arithmetic(study, rounding), _since(shown.tree, study, rounding)
    names = [spec.name for spec in fit.model.features]
    is_tied = study.feature >= 0 and study.tied[study.feature]
    is_edited = any(node in fit.grown.path(at) for at in in_force(fit))
    return {
        "node": node,
        "trail": [(at, words(name)) for at, name in solution.trail(fit, node)],
        "weight": study.weight,
        "counts": study.summary.value[0].tolist() if levels else [],
        "classes": list(levels),
        "prediction": describe.prediction(fit.grown, fit.model.target, node),
        "feature": names[study.feature] if study.feature >= 0 else None,
        "tied_classes": [levels[at] for at in verdicts.tied_classes(fit.grown, node)],
        "tied_columns": [names[at] for at in np.flatnonzero(study.tied)] if is_tied else [],
        "since": since.texts() if since else None,
        "verdict": list(verdicts.verdict(study, rounding)),
        "impurity": list(arithmetic.of_node()) if study.weight else [],
        "ranking": _ranking(arithmetic, offset) if study.has_candidates else None,
        "mean_gain": list(arithmetic.mean_gain()) if study.has_candidates else [],
        "surrogates": list(verdicts.surrogates(study, rounding)),
        "pruning": _pruning(fit, node, step, rounding),
        "can_fold": study.feature >= 0,
        "can_hand_back": is_edited or bool(fit.grown.stop[node] == Stop.USER),
    }


def _since(tree: Tree, study: Study, rounding: Rounding) -> Message | None:
    found = np.flatnonzero(tree.origin == study.node)
    if not len(found):
        return phrase("now_gone")
    if tree.raised[found[0]]:
        return phrase("now_raised", weight=rounding.count_text(tree.weight[found[0]]))
    stop = Stop(tree.stop[found[0]])
    has_changed = tree.is_leaf[found[0]] and study.feature >= 0
    return phrase(f"now_{stop.name.lower()}") if has_changed else None


def _ranking(arithmetic: Arithmetic, offset: int) -> ColumnRanking:
    features = arithmetic.study.ranking
    offset = page_start(offset, PAGE_COLUMNS, len(features))
    page = features[offset : offset + PAGE_COLUMNS].tolist()
    return {
        "head": [each.texts() for each in ranking.head(arithmetic)],
        "columns": [ranking.ranked(arithmetic, feature) for feature in page],
        "offset": offset,
        "size": PAGE_COLUMNS,
        "total": len(features),
    }


def _pruning(fit: Fit, node: int, step: int | None, rounding: Rounding) -> list[Block]:
    """The node's latest verdict so far."""
    steps = Steps.of(fit)
    passed = steps.judged if step is None else steps.judged[: max(step - len(steps.split), 0)]
    if not len(places := np.flatnonzero(passed == node)):
        return []
    judged = judgement(steps, int(places[-1]), rounding)
    return [sentence(judged.sentence), *judged.blocks]


@command
def working_as_text(
    workspace: Workspace,
    *,
    project: Project,
    node: int,
    way: WayToSplit | None,
    markup: Markup,
    language: Language,
    decimals: int,
) -> Work[str]:
    """A node's whole working, or one column's part in it."""
    fit, study = yield from studied(workspace, project, node)
    rounding = Rounding(decimals)
    if way is None:
        blocks = solution.of_node(fit, study, rounding)["solution"]
        if pruning := _pruning(fit, study.node, None, rounding):
            blocks += [heading(3, phrase("pruning")), *pruning]
    else:
        arithmetic, division = Arithmetic(study, rounding), study.tried(way)
        column = (
            solution.of_column(arithmetic, division)
            if division
            else [sentence(phrase("cannot_split"))]
        )
        blocks = [heading(2, solution.title(fit, study.node)), *arithmetic.of_node(), *column]
    return written(blocks, markup, language)

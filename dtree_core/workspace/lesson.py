"""For a class: the fit step by step, and the worked solution with its worksheet."""

from __future__ import annotations

from typing import Literal, TypedDict

from dtree_core import describe
from dtree_core.explain import solution
from dtree_core.explain.document import heading, phrase
from dtree_core.explain.pruning import judgement
from dtree_core.explain.steps import Steps
from dtree_core.explain.verdicts import growth
from dtree_core.explain.writers import Markup, written
from dtree_core.messages import Language, Text
from dtree_core.progress import Work
from dtree_core.rounding import Rounding
from dtree_core.workspace import Project, Workspace, command


class StepTold(TypedDict):
    step: int  # no later than the last
    last: int
    n_growing: int  # the steps after these prune
    node: int
    sentence: Text


@command
def tell_step(
    workspace: Workspace, *, project: Project, step: int, decimals: int
) -> Work[StepTold]:
    fit = yield from workspace.fit(project)
    steps, rounding = Steps.of(fit), Rounding(decimals)
    step, node = min(step, steps.last), 0
    at = step - len(steps.split) - 1  # among the verdicts
    if step == 0:
        told = phrase("step_start", prediction=describe.prediction(fit.grown, fit.model.target, 0))
    elif at < 0:
        node = int(steps.split[step - 1])
        told = growth(fit, node, rounding)
    elif at < len(steps.judged):
        node, told = int(steps.judged[at]), judgement(steps, at, rounding).sentence
    else:
        told = phrase("step_same_class")
    return {
        "step": step,
        "last": steps.last,
        "n_growing": len(steps.split),
        "node": node,
        "sentence": told.texts(),
    }


@command
def worked_sheets(
    workspace: Workspace, *, project: Project, decimals: int
) -> Work[solution.Sheets]:
    fit = yield from workspace.fit(project)
    key, rounding = [project, decimals], Rounding(decimals)
    return (yield from workspace.remember("solution", key, lambda: solution.of_tree(fit, rounding)))


@command
def sheets_as_text(
    workspace: Workspace,
    *,
    project: Project,
    sheets: list[Literal["worksheet", "solution"]],
    markup: Markup,
    language: Language,
    decimals: int,
) -> Work[str]:
    both = yield from worked_sheets(workspace, project=project, decimals=decimals)
    blocks = [block for kind in sheets for block in (heading(1, phrase(kind)), *both[kind])]
    return written(blocks, markup, language)

"""Commands for the pruning lab, and for the plot of error against size."""

from __future__ import annotations

from typing import TypedDict

from dtree_core.evaluate.shortfall import Shortfall, shortfall
from dtree_core.evaluate.sizes import SizeCurve, size_curve, training_errors, with_curve
from dtree_core.fit import Fit
from dtree_core.progress import Work
from dtree_core.settings import resolve, settings_in_force
from dtree_core.workspace import Project, Workspace, command


class Lab(TypedDict):
    curve: SizeCurve
    step: int
    validation: str  # in force: set together with α, it keeps the grown tree and its curve
    usual_validation: str  # the one that comes with no α
    n_held_out: int
    shortfall: Shortfall | None


@command
def pruning_lab(workspace: Workspace, *, project: Project) -> Work[Lab | None]:
    """None if the pruning method has no α."""
    fitted = yield from workspace.fit(project)
    if fitted.step is None:
        return None
    rules = fitted.rules
    method = {"algorithm": project["settings"].get("algorithm"), "prune": rules.prune}
    usual, _ = resolve(method, rules.task, fitted.given.n_rows)
    return {
        "curve": (yield from _curve(workspace, project, fitted)),
        "step": fitted.step,
        "validation": rules.validation,
        "usual_validation": usual.validation,
        "n_held_out": fitted.given.n_rows - len(fitted.training),
        "shortfall": shortfall(fitted),
    }


@command
def error_against_size(workspace: Workspace, *, project: Project) -> Work[SizeCurve]:
    """Where the fit has no validated subtrees, those of cost-complexity pruning stand in."""
    fitted = yield from workspace.fit(project)
    if fitted.curve is not None:
        return (yield from _curve(workspace, project, fitted))

    def validated() -> Work[SizeCurve]:
        other = yield from with_curve(fitted, project["settings"])
        return size_curve(other, training_errors(other))

    return (yield from workspace.remember("sizes", project, validated))


def _curve(workspace: Workspace, project: Project, fitted: Fit) -> Work[SizeCurve]:
    whatever_alpha = settings_in_force(fitted.rules) | {"alpha": None, "selection": None}
    key = {**project, "settings": whatever_alpha}
    training = yield from workspace.remember(
        "training errors", key, lambda: training_errors(fitted)
    )
    return size_curve(fitted, training)

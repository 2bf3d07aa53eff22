"""Commands for the Evaluate view. `test` is a file to score in place of held-out rows."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core.dataset import Dataset
from dtree_core.evaluate import Evaluation, evaluate
from dtree_core.evaluate.report import Report, report
from dtree_core.progress import Work
from dtree_core.table import Table
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.project import without_method
from dtree_core.workspace.rows import RowsPage, rows_page

MOST_POINTS = 1500
_ROC_POINTS = 200


def _test_file(workspace: Workspace, project: Project, test: str) -> Work[tuple[Table, Dataset]]:
    def read() -> Work[tuple[Table, Dataset]]:
        data = yield from workspace.dataset(project)
        table = yield from workspace.read_like(project, test, data)
        return table, data.like(table)

    return workspace.remember("test file", [without_method(project), test], read)


def evaluation(workspace: Workspace, project: Project, test: str | None = None) -> Work[Evaluation]:
    slot = "own evaluation" if project["edits"] else "evaluation"

    def evaluated() -> Work[Evaluation]:
        fitted = yield from workspace.fit(project)
        settings = yield from workspace.settings(project)
        work = evaluate(
            fitted.given,
            settings,
            edits=fitted.edits,
            validation=fitted.given_validation,
            test=(yield from _test_file(workspace, project, test))[1] if test else None,
            fitted=fitted,
            previous=workspace.last(slot),  # it lends its trees, so that a new α grows none
        )
        return (yield from work)

    return workspace.remember(slot, [project, test], evaluated)


@command
def score_report(workspace: Workspace, *, project: Project, test: str | None) -> Work[Report]:
    return report((yield from evaluation(workspace, project, test)))


class Pairs(TypedDict):
    x: list[float]
    y: list[float]


@command
def roc_curve(
    workspace: Workspace, *, project: Project, test: str | None, label: int
) -> Work[Pairs]:
    """No points if the scored rows are all of the class, or none of them."""
    result = yield from evaluation(workspace, project, test)
    curve = result.headline.roc(label) if label < result.fit.given.n_classes else None
    if curve is None:
        return {"x": [], "y": []}
    across, up = curve
    stretch = np.floor((across + up) * _ROC_POINTS)
    begins = np.diff(stretch, prepend=-1) > 0
    kept = begins | np.append(begins[1:], True)  # both ends of each stretch, so corners stay
    return {"x": across[kept].tolist(), "y": up[kept].tolist()}


@command
def predicted_against_actual(
    workspace: Workspace, *, project: Project, test: str | None
) -> Work[Pairs]:
    scored = (yield from evaluation(workspace, project, test)).headline
    every = -(-len(scored.actual) // MOST_POINTS)  # the rows are shuffled already
    return {"x": scored.actual[::every].tolist(), "y": scored.predicted[::every].tolist()}


@command
def confusion_rows(
    workspace: Workspace,
    *,
    project: Project,
    test: str | None,
    actual: int,
    predicted: int,
    offset: int,
) -> Work[RowsPage]:
    """The rows in one cell of the confusion matrix."""
    scored = (yield from evaluation(workspace, project, test)).headline
    if test:
        table, _ = yield from _test_file(workspace, project, test)
    else:
        table = yield from workspace.table(project)
    found = np.flatnonzero((scored.labels == actual) & (scored.predicted == predicted))
    found = found[np.argsort(scored.table_rows[found])]
    return rows_page(table, scored.table_rows[found], offset, scored.weights[found])

"""Commands that predict the rows of a second file."""

from __future__ import annotations

from typing import Literal, TypedDict

import numpy as np

from dtree_core import routing
from dtree_core.arrays import Ints
from dtree_core.export.csv import predictions_csv
from dtree_core.messages import Language, Text
from dtree_core.predictions import Mark, Predictions, predict_table
from dtree_core.progress import Work
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.predicted_row import Chance, answer_in_words, chance_of, lit_path
from dtree_core.workspace.rows import PAGE_ROWS, page_start


class PredictedCell(TypedDict):
    text: str
    mark: Literal["gap", "unseen"] | None


class PredictedRow(TypedDict):
    number: int  # from 1
    prediction: str
    chance: Chance | None
    actual: str
    is_wrong: bool
    cells: list[PredictedCell]
    remarks: list[Text]
    path: list[int]


class PredictedFile(TypedDict):
    n_rows: int
    n_marked: int
    n_wrong: int
    score: Text | None
    score_kind: Literal["training", "validation", "test"]
    notes: list[Text]
    columns: list[str]
    rows: list[PredictedRow]
    offset: int
    size: int
    total: int


@command
def predict_file(
    workspace: Workspace,
    *,
    project: Project,
    file: str,
    offset: int,
    only: Literal["all", "marked", "wrong"],
) -> Work[PredictedFile]:
    """The score and the notes of a whole file, and one page of its rows."""
    predictions = yield from _predictions(workspace, project, file)
    table, score = predictions.table, predictions.score
    kept = {"marked": predictions.is_marked, "wrong": predictions.is_wrong}
    chosen = np.flatnonzero(kept[only]) if only in kept else np.arange(table.n_rows)
    offset = page_start(offset, PAGE_ROWS, len(chosen))
    return {
        "n_rows": table.n_rows,
        "n_marked": int(predictions.is_marked.sum()),
        "n_wrong": int(predictions.is_wrong.sum()),
        "score": score.texts() if score else None,
        "score_kind": _score_kind(workspace, project, file),
        "notes": [note.texts() for note in (*table.notes, *predictions.notes)],
        "columns": [
            column.spec.name for column in table.columns if column is not predictions.actual
        ],
        "rows": _page(predictions, chosen[offset : offset + PAGE_ROWS]),
        "offset": offset,
        "size": PAGE_ROWS,
        "total": len(chosen),
    }


@command
def predictions_file(
    workspace: Workspace, *, project: Project, file: str, language: Language
) -> Work[str]:
    predictions = yield from _predictions(workspace, project, file)
    return "".join(
        (yield from predictions_csv(predictions, language, details=True, for_excel=True))
    )


def _predictions(workspace: Workspace, project: Project, file: str) -> Work[Predictions]:
    def predicted() -> Work[Predictions]:
        model = yield from workspace.model(project)
        specs = [spec.to_json() for spec in (*model.features, model.target)]
        table = yield from workspace.remember(
            "rows to predict",
            [file, project["read"], specs],
            lambda: workspace.read_like(project, file, model),
        )
        return (yield from predict_table(model, table))

    return workspace.remember("predictions", [project, file], predicted)


def _score_kind(
    workspace: Workspace, project: Project, file: str
) -> Literal["training", "validation", "test"]:
    data, second = workspace.file(file), project["validation"]
    if data == workspace.file(project["file"]):
        return "training"
    return "validation" if second and data == workspace.file(second["file"]) else "test"


def _page(predictions: Predictions, rows: Ints) -> list[PredictedRow]:
    tree, cells = predictions.model.tree, predictions.cells(rows)
    answers, everyone = routing.answers(tree, cells), routing.ends(tree, cells)
    written = {column: column.written(rows) for column in predictions.table.columns}
    actual = written.pop(predictions.actual) if predictions.actual else [""] * len(rows)
    marks = {predictions.given[feature]: each for feature, each in predictions.marks.items()}
    remarks = predictions.remarks(rows)
    page: list[PredictedRow] = []
    for at, row in enumerate(rows.tolist()):
        ends, best = everyone.where(everyone.rows == at), predictions.predicted[row]
        is_class = tree.class_order is not None
        page.append(
            {
                "number": row + 1,
                "prediction": answer_in_words(predictions, row, int(ends.nodes[0])),
                "chance": chance_of(predictions, best, answers[at, best]) if is_class else None,
                "actual": actual[at],
                "is_wrong": bool(predictions.is_wrong[row]),
                "cells": [
                    _cell(texts[at], marks[column][row] if column in marks else Mark.NONE)
                    for column, texts in written.items()
                ],
                "remarks": [remark.texts() for remark in remarks[at]],
                "path": lit_path(predictions, ends),
            }
        )
    return page


def _cell(text: str, mark: int) -> PredictedCell:
    return {"text": text, "mark": "gap" if mark == Mark.GAP else "unseen" if mark else None}

"""Commands that predict: one typed row, or the rows of a second file."""

from __future__ import annotations

from typing import Literal, TypedDict

import numpy as np

from dtree_core import describe, routing
from dtree_core.arrays import Ints
from dtree_core.conditions import conditions_at
from dtree_core.export.csv import predictions_csv
from dtree_core.messages import Language, Text
from dtree_core.predictions import Mark, Predictions, predict_table
from dtree_core.progress import Work
from dtree_core.table import Kind, as_table
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.rows import PAGE_ROWS, page_start

_MOST_LEVELS = 1000
_MOST_LIT_NODES = 5000
_MOST_CHANCES = 6


class FormField(TypedDict):
    name: str
    kind: Kind
    levels: list[str]  # the first of them, if there are very many
    example: str


class RowForm(TypedDict):
    fields: list[FormField]  # for the columns that the tree tests
    n_untested: int
    n_examples: int  # the rows of the table, if there is one


class Chance(TypedDict):
    index: int  # among the classes
    name: str
    probability: float


class RowAnswer(TypedDict):
    prediction: str
    chances: list[Chance]  # the likeliest first; none for regression
    conditions: list[str]  # of the node that answers
    weight: float  # of the training rows there
    n_ends: int  # above 1 if a gap sent the row down several branches
    remarks: list[Text]
    path: list[int]  # every node reached; the one that counts most comes last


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
def row_form(workspace: Workspace, *, project: Project, example: int) -> Work[RowForm]:
    """The fields to fill in, with the values of one row of the table to start from."""
    model = yield from workspace.model(project)
    table = None if project["source"] == "model" else (yield from workspace.table(project))
    specs = [model.features[feature] for feature in model.tested_features]
    fields: list[FormField] = []
    for spec in specs:
        text = spec.format(table.column(spec.name).values[example % table.n_rows]) if table else ""
        if spec.kind == "number":
            text = text.replace(".", spec.decimal)
        levels = list(spec.levels[:_MOST_LEVELS])
        fields.append({"name": spec.name, "kind": spec.kind, "levels": levels, "example": text})
    return {
        "fields": fields,
        "n_untested": len(model.features) - len(specs),
        "n_examples": table.n_rows if table else 0,
    }


@command
def predict_row(workspace: Workspace, *, project: Project, row: dict[str, str]) -> Work[RowAnswer]:
    """A value that is empty or left out is a gap."""
    model = yield from workspace.model(project)
    table = as_table({spec.name: [row.get(spec.name, "")] for spec in model.features})
    predictions = yield from predict_table(model, table)
    cells = predictions.cells(slice(1))
    answer, ends = routing.answers(model.tree, cells)[0], routing.ends(model.tree, cells)
    end, best = int(ends.nodes[ends.amounts.argmax()]), predictions.predicted[0]
    order = sorted(range(len(model.target.levels)), key=lambda i: (i != best, -answer[i]))
    return {
        "prediction": _in_words(predictions, 0, end),
        "chances": [_chance(predictions, i, answer[i]) for i in order[:_MOST_CHANCES]],
        "conditions": [str(each) for each in conditions_at(model.tree, model.features, end)],
        "weight": float(model.tree.weight[model.tree.speaker[end]]),
        "n_ends": len(ends.nodes),
        "remarks": [remark.texts() for remark in predictions.remarks(np.arange(1))[0]],
        "path": _path(predictions, ends),
    }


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
                "prediction": _in_words(predictions, row, int(ends.nodes[0])),
                "chance": _chance(predictions, best, answers[at, best]) if is_class else None,
                "actual": actual[at],
                "is_wrong": bool(predictions.is_wrong[row]),
                "cells": [
                    _cell(texts[at], marks[column][row] if column in marks else Mark.NONE)
                    for column, texts in written.items()
                ],
                "remarks": [remark.texts() for remark in remarks[at]],
                "path": _path(predictions, ends),
            }
        )
    return page


def _cell(text: str, mark: int) -> PredictedCell:
    return {"text": text, "mark": "gap" if mark == Mark.GAP else "unseen" if mark else None}


def _in_words(predictions: Predictions, row: int, end: int) -> str:
    model = predictions.model
    if model.target.levels:
        return model.target.format(predictions.predicted[row])
    return describe.prediction(model.tree, model.target, end)


def _chance(predictions: Predictions, index: int, probability: float) -> Chance:
    name = predictions.model.target.levels[index]
    return {"index": int(index), "name": name, "probability": float(probability)}


def _path(predictions: Predictions, ends: routing.Flow) -> list[int]:
    tree, nodes = predictions.model.tree, dict[int, None]()
    for end in ends.nodes[np.argsort(-ends.amounts, kind="stable")].tolist():
        while end >= 0 and end not in nodes and len(nodes) < _MOST_LIT_NODES:
            nodes[end] = None
            end = int(tree.parent[end])
    return [int(tree.origin[node]) for node in reversed(nodes)]

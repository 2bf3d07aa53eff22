"""Commands that predict one typed row, and the parts of any row's answer."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core import describe, routing
from dtree_core.conditions import conditions_at
from dtree_core.messages import Text
from dtree_core.predictions import Predictions, predict_table
from dtree_core.progress import Work
from dtree_core.table import Kind, as_table
from dtree_core.workspace import Project, Workspace, command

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
        "prediction": answer_in_words(predictions, 0, end),
        "chances": [chance_of(predictions, i, answer[i]) for i in order[:_MOST_CHANCES]],
        "conditions": [str(each) for each in conditions_at(model.tree, model.features, end)],
        "weight": float(model.tree.weight[model.tree.speaker[end]]),
        "n_ends": len(ends.nodes),
        "remarks": [remark.texts() for remark in predictions.remarks(np.arange(1))[0]],
        "path": lit_path(predictions, ends),
    }


def answer_in_words(predictions: Predictions, row: int, end: int) -> str:
    model = predictions.model
    if model.target.levels:
        return model.target.format(predictions.predicted[row])
    return describe.prediction(model.tree, model.target, end)


def chance_of(predictions: Predictions, index: int, probability: float) -> Chance:
    name = predictions.model.target.levels[index]
    return {"index": int(index), "name": name, "probability": float(probability)}


def lit_path(predictions: Predictions, ends: routing.Flow) -> list[int]:
    tree, nodes = predictions.model.tree, dict[int, None]()
    for end in ends.nodes[np.argsort(-ends.amounts, kind="stable")].tolist():
        while end >= 0 and end not in nodes and len(nodes) < _MOST_LIT_NODES:
            nodes[end] = None
            end = int(tree.parent[end])
    return [int(tree.origin[node]) for node in reversed(nodes)]

"""An evaluation as plain data, for the page and the command line."""

from __future__ import annotations

import math
from typing import TypedDict

import numpy as np

from dtree_core import metrics
from dtree_core.evaluate.held_out import Evaluation
from dtree_core.evaluate.importance import importance
from dtree_core.evaluate.scored import Score, Scored
from dtree_core.messages import Message, Text, message


class ClassScores(TypedDict):
    name: str
    weight: float  # of the rows that really are of this class
    precision: float | None  # None where it would be 0 / 0
    recall: float | None
    f1: float | None
    auc: float | None


class Classification(TypedDict):
    interval: list[float]  # 95%, of the accuracy
    classes: list[ClassScores]
    confusion: list[list[float]]  # by actual, then predicted; one more row for classes never seen
    macro_f1: float


class Regression(TypedDict):
    rmse: float
    mae: float
    r_squared: float | None


class Importance(TypedDict):
    name: str
    share: float


class Report(TypedDict):
    scores: list[Score]  # the headline first; all the figures below are of its rows
    method: Text  # where those rows come from
    caution: Text | None  # why it is optimistic
    guess: str  # the baseline's answer
    n_leaves: int
    classification: Classification | None
    regression: Regression | None
    importance: list[Importance]  # in the whole tree, on its training rows; the greatest first


def report(evaluation: Evaluation) -> Report:
    model, scored = evaluation.fit.model, evaluation.headline
    shares = importance(model.tree, len(model.features))
    ranked = np.argsort(-shares, kind="stable")
    cause = "edits" if evaluation.fit.edits else "alpha"
    guess = scored.guess if scored.classifies else float(f"{scored.guess:.6g}")
    return {
        "scores": [each.score for each in evaluation.all],
        "method": method(evaluation).texts(),
        "caution": message(f"evaluate.guided_{cause}").texts() if scored.optimistic else None,
        "guess": model.target.format(guess),
        "n_leaves": model.tree.n_leaves,
        "classification": _by_class(scored, model.target.levels) if scored.classifies else None,
        "regression": None if scored.classifies else _errors(scored),
        "importance": [{"name": model.features[i].name, "share": float(shares[i])} for i in ranked],
    }


def method(evaluation: Evaluation) -> Message:
    n_rows, n_folds = f"{len(evaluation.headline.actual):,}", len(evaluation.repeats)
    key = {0: "on_file", 1: "on_hold_out"}.get(n_folds, "on_folds")
    return message(f"evaluate.{key}", n=n_rows, k=n_folds)


def _by_class(scored: Scored, names: tuple[str, ...]) -> Classification:
    cells, n_rows = scored.confusion, metrics.effective_rows(scored.weights)
    rates = metrics.class_rates(cells)
    return {
        "interval": list(metrics.share_interval(scored.score["value"], n_rows)),
        "classes": [
            {
                "name": name,
                "weight": float(cells[label].sum()),
                "precision": _defined(rates.precision[label]),
                "recall": _defined(rates.recall[label]),
                "f1": _defined(rates.f1[label]),
                "auc": curve.area if (curve := scored.roc(label)) else None,
            }
            for label, name in enumerate(names)
        ],
        "confusion": cells[:, : len(names)].tolist(),
        "macro_f1": float(np.nanmean(rates.f1)),
    }


def _errors(scored: Scored) -> Regression:
    rows = (scored.actual, scored.predicted, scored.weights)
    return {
        "rmse": metrics.rmse(*rows),
        "mae": metrics.mae(*rows),
        "r_squared": _defined(metrics.r_squared(*rows)),
    }


def _defined(value: float) -> float | None:
    return None if math.isnan(value) else float(value)

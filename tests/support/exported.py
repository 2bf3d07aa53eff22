"""Rows to try exported code on, and the check that the exported Python and a saved file agree."""

import math

import numpy as np

from dtree_core import load, routing
from dtree_core.export import FORMATS, export
from dtree_core.table.dates import format_date

UNSEEN_TEXT = "never seen"


def trial_cells(model, cells, n_odd=300):
    """The training rows, and then rows with shuffled values, gaps, unseen values and thresholds."""
    random = np.random.default_rng(0)
    picks = random.integers(cells.shape[1], size=(len(cells), n_odd))
    odd = np.take_along_axis(cells, picks, axis=1)
    splits = model.tree.forks.splits
    for feature, spec in enumerate(model.features):
        special = (
            [np.inf] if spec.kind == "category" else splits.threshold[splits.feature == feature]
        )
        if len(special):
            at = random.random(n_odd) < 0.15
            odd[feature, at] = random.choice(special, at.sum())
    odd[random.random(odd.shape) < np.linspace(0, 0.5, n_odd)] = np.nan
    return np.hstack([cells, odd])


def as_rows(model, cells):
    def plain(spec, value):
        if math.isnan(value):
            return None
        if spec.kind == "category":
            return UNSEEN_TEXT if math.isinf(value) else spec.levels[int(value)]
        return format_date(value, with_time=value % 1 > 0) if spec.kind == "date" else value

    specs = model.features
    return [
        {s.name: plain(s, v) for s, v in zip(specs, row, strict=True)} for row in cells.T.tolist()
    ]


def predictions(model, cells):
    predicted, levels = routing.predict(model.tree, cells).tolist(), model.target.levels
    return [levels[index] for index in predicted] if levels else predicted


def run_python(source):
    namespace = {}
    exec(source, namespace)
    return namespace


def check_python(model, cells):
    module, rows = run_python(export(model, "python")), as_rows(model, cells)
    assert [module["predict"](row) for row in rows] == predictions(model, cells)
    if levels := model.target.levels:
        chances = [
            [each[name] for name in levels] for each in map(module["predict_proba"], rows[-100:])
        ]
        assert np.allclose(
            chances, routing.answers(model.tree, cells[:, -100:]), rtol=0, atol=1e-12
        )


def check_reloading(model, cells):
    loaded = load(export(model, "json").encode())
    assert loaded.model_.rules == model.rules
    assert loaded.predict(as_rows(model, cells)).tolist() == predictions(model, cells)
    assert np.array_equal(
        routing.answers(loaded.model_.tree, cells), routing.answers(model.tree, cells)
    )
    for name in FORMATS if model.tree.n_nodes < 1000 else ["json"]:
        assert loaded.export(name) == export(model, name)

"""A model as plain JSON values. docs/saved-format.md describes every key."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from dtree_core.model import Model
from dtree_core.settings import settings_in_force
from dtree_core.splits import NO_BRANCH, Splits
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Stop

FORMAT = 1

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def to_document(model: Model) -> dict[str, Any]:
    used = model.tested_features
    # A column that no node tests may be one of names, and then its values are the training rows.
    features = [
        spec if index in used else replace(spec, levels=(), aliases=())
        for index, spec in enumerate(model.features)
    ]
    return {
        "format": FORMAT,
        "rows": model.n_rows,
        "target": model.target.to_json(),
        **({"labels": list(model.labels)} if model.typed_labels else {}),
        "features": [spec.to_json() for spec in features],
        "settings": settings_in_force(model.rules),
        "alpha": model.alpha,
        "nodes": _nodes(model),
    }


def document_text(document: Mapping[str, Any]) -> str:
    """JSON with one feature or node on each line."""
    pieces: list[str] = []  # joined only once, as a packed table may be very long
    for key, value in document.items():
        pieces.append(f'{"," if pieces else "{"}\n "{key}": ')
        if key in ("features", "nodes"):
            pieces += ["[\n  ", ",\n  ".join(map(_encode, value)), "\n ]"]
        else:
            pieces.append(_encode(value))
    return "".join([*pieces, "\n}\n"])


def plain_tests(splits: Splits, features: Sequence[ColumnSpec]) -> list[dict[str, Any]]:
    """Each test, with its feature and its levels by name."""
    names = [*(spec.name for spec in features), None]
    columns = splits.feature.tolist()
    tests: list[dict[str, Any]] = [
        {"feature": names[column], "threshold": None if math.isnan(threshold) else threshold}
        for column, threshold in zip(columns, splits.threshold.tolist(), strict=True)
    ]
    for test in np.flatnonzero((splits.feature >= 0) & np.isnan(splits.threshold)).tolist():
        tests[test]["branches"] = [[] for _ in range(splits.n_branches[test])]
    for test, level, branch in splits.listed.tolist():
        tests[test]["branches"][branch].append(features[columns[test]].levels[level])
    for test in np.flatnonzero(splits.others != NO_BRANCH).tolist():
        tests[test]["others"] = int(splits.others[test])
    return tests


def _nodes(model: Model) -> list[dict[str, Any]]:
    tree, forks = model.tree, model.tree.forks
    nodes = plain_tests(forks.splits, model.features)
    families = zip(tree.first_child.tolist(), tree.n_children.tolist(), strict=True)
    stops = {stop.value: stop.name.lower() if stop else None for stop in Stop}
    value = tree.summary.value
    always = {
        "score": [score if math.isfinite(score) else None for score in tree.score.tolist()],
        "weight": _tidy(tree.weight),
        "children": [list(range(first, first + n)) for first, n in families],
        "prediction": model.node_predictions,
        **(
            {"mean": value[:, 0].tolist()} if tree.class_order is None else {"counts": _tidy(value)}
        ),
        "impurity": tree.summary.impurity.tolist(),
        "stop": [stops[stop] for stop in tree.stop.tolist()],
    }
    for key, values in always.items():
        for node, each in zip(nodes, values, strict=True):
            node[key] = each
    for key, marked in (("by_user", tree.by_user), ("raised", tree.raised)):
        for index in np.flatnonzero(marked).tolist():
            nodes[index][key] = True
    for index in np.flatnonzero((forks.majority != NO_BRANCH) & ~tree.is_leaf).tolist():
        nodes[index]["majority"] = int(forks.majority[index])

    surrogates = forks.surrogates
    for index, test in enumerate(plain_tests(surrogates.splits, model.features)):
        test["reverse"] = bool(surrogates.reverse[index])
        test["agreement"] = float(surrogates.agreement[index])
        test["adjusted"] = float(surrogates.adjusted[index])
        nodes[surrogates.node[index]].setdefault("surrogates", []).append(test)
    return nodes


def _tidy(weights: Any) -> list[Any]:
    """Counts of whole rows are written as whole numbers."""
    is_whole = (weights == np.floor(weights)).all() and weights.max() < 2**53
    return list((weights.astype(np.int64) if is_whole else weights).tolist())

"""The command for the picture of decision regions, and of a regression's steps."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core import describe
from dtree_core.arrays import Floats
from dtree_core.evaluate import importance
from dtree_core.fit import Fit
from dtree_core.folds import shuffled
from dtree_core.progress import Work
from dtree_core.regions import Box, boxes
from dtree_core.table.column import ColumnSpec
from dtree_core.tree import Stop, Tree
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.project import without_method
from dtree_core.workspace.scores import MOST_POINTS
from dtree_core.workspace.shown import shown_tree

_MARGIN = 0.04
_FARTHEST = 1e150  # so that a width times a height is still a finite number
_TOP_LEVELS = 4


class PlotAxis(TypedDict):
    name: str
    is_date: bool
    domain: list[float]


class Region(TypedDict):
    id: int
    bounds: list[list[float]]  # the low and high end on each feature's axis
    value: float  # a class's index, or a mean


class PlotRow(TypedDict):
    at: list[float]  # on each feature's axis
    value: float
    is_selected: bool


class Neighbours(TypedDict):
    parent: int | None
    child: int | None
    previous: int | None
    next: int | None


class Regions(TypedDict):
    columns: list[str]  # that can be an axis
    axes: list[PlotAxis]  # two features, or one to be drawn against the target
    target: PlotAxis
    regions: list[Region]
    is_coarse: bool  # some leaves are too small to draw
    rows: list[PlotRow]
    n_rows: int  # of which `rows` are a sample
    others: list[str]  # columns whose tests are not drawn
    selected: Region | None  # None at the root
    condition: str
    prediction: str
    neighbours: Neighbours


@command
def decision_regions(
    workspace: Workspace,
    *,
    project: Project,
    step: int | None,
    node: int,
    columns: list[str],
    zoom: bool,
) -> Work[Regions | None]:
    """None if no feature is a number or a date. With `zoom`, the selected node fills the plot."""
    fitted = yield from workspace.fit(project)
    shown = yield from shown_tree(workspace, project, step=step)
    data, tree, selected = fitted.data, shown.tree, shown.locate(shown.path(node)[-1])[1]
    numeric = [i for i, spec in enumerate(data.features) if spec.kind != "category"]
    if not numeric:
        return None
    axes = _axes(fitted, numeric, columns)

    rows = yield from workspace.remember(
        "shuffled", without_method(project), lambda: shuffled(fitted.given)
    )
    rows = rows[np.isin(rows, fitted.training)]
    places = data.cells[axes][:, rows]
    window = {feature: _extent(values) for feature, values in zip(axes, places, strict=True)}
    found = {box.node: box for box in boxes(tree, window, selected)}
    if zoom and selected in found:
        window = {axis: _extent(np.array(ends)) for axis, ends in found[selected].bounds.items()}
        found = {box.node: box for box in boxes(tree, window, selected)}
    low, high = np.array(list(window.values())).T
    plotted = np.flatnonzero(((low < places.T) & (high > places.T)).all(axis=1))
    inside = np.isin(rows, fitted.rows_at(selected, tree).rows)
    drawn = [box for box in found.values() if box.is_final]

    def region(box: Box) -> Region:
        bounds, value = list(map(list, box.bounds.values())), float(tree.prediction[box.node])
        return {"id": int(tree.origin[box.node]), "bounds": bounds, "value": value}

    others = np.setdiff1d(tree.forks.splits.feature[list(found)], [-1, *axes])
    return {
        "columns": [data.features[i].name for i in numeric],
        "axes": [_axis(data.features[i], ends) for i, ends in window.items()],
        "target": _axis(data.target, (data.y[rows].min(), data.y[rows].max())),
        "regions": [region(box) for box in drawn],
        "is_coarse": not all(tree.is_leaf[box.node] for box in drawn),
        "rows": [
            {
                "at": places[:, place].tolist(),
                "value": float(data.y[rows[place]]),
                "is_selected": bool(inside[place]),
            }
            for place in plotted[:MOST_POINTS]
        ],
        "n_rows": len(plotted),
        "others": [data.features[i].name for i in others],
        "selected": region(found[selected]) if selected and selected in found else None,
        "condition": describe.condition(tree, data.features, selected),
        "prediction": describe.prediction(tree, data.target, selected, describe.FEW_DIGITS),
        "neighbours": _neighbours(tree, selected),
    }


def _axes(fitted: Fit, numeric: list[int], asked: list[str]) -> list[int]:
    """Those asked for, or the two that matter most in the grown tree, which α does not change."""
    features = fitted.data.features
    by_name = {features[i].name: i for i in numeric}
    if chosen := [by_name[name] for name in dict.fromkeys(asked) if name in by_name]:
        return chosen[:2]
    # The top of the tree counts first, since its depths are mostly noise.
    top = fitted.grown.fold(fitted.grown.depth >= _TOP_LEVELS, Stop.PRUNED)
    first, second = (importance(tree, len(features)) for tree in (top, fitted.grown))
    return sorted(numeric, key=lambda feature: (-first[feature], -second[feature]))[:2]


def _extent(values: Floats) -> tuple[float, float]:
    known = values[~np.isnan(values)].clip(-_FARTHEST, _FARTHEST)
    low, high = (known.min(), known.max()) if len(known) else (0.0, 0.0)
    margin = (high - low or abs(high) or 1.0) * _MARGIN
    return float(low - margin), float(high + margin)


def _axis(spec: ColumnSpec, ends: tuple[float, float]) -> PlotAxis:
    return {"name": spec.name, "is_date": spec.kind == "date", "domain": list(ends)}


def _neighbours(tree: Tree, node: int) -> Neighbours:
    def among(nodes: range, wanted: int) -> int | None:
        return int(tree.origin[wanted]) if wanted in nodes else None

    parent = int(tree.parent[node])
    siblings = tree.children(parent) if node else range(0)
    return {
        "parent": among(range(tree.n_nodes), parent),
        "child": among(tree.children(node), int(tree.first_child[node])),
        "previous": among(siblings, node - 1),
        "next": among(siblings, node + 1),
    }

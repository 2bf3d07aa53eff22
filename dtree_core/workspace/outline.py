"""The lines of the tree that are in sight. The page never gets the whole of a big tree."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core import describe
from dtree_core.arrays import Ints, Mask
from dtree_core.messages import Text
from dtree_core.progress import Work
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.rows import page_start
from dtree_core.workspace.shown import Shown, shown_tree

PAGE_LINES = 300
SMALL_TREE = 64  # nodes: a tree of up to this many opens whole at first
FIRST_LINES = 32  # a bigger one opens to the depth that shows up to this many
MOST_LEVELS = 50  # browsers flatten lists that nest much deeper, so the branch becomes a new root


class OutlineView(TypedDict):
    root: int
    depth: int | None  # levels open below the root; None for as many as read comfortably
    opened: list[int]  # exceptions to that
    closed: list[int]
    offset: int


class OutlineLine(TypedDict):
    id: int
    parent: int | None  # None for the first line
    depth: int
    position: int  # among its siblings, from 1
    n_siblings: int
    condition: str  # empty at the root
    label: str  # the condition without its column
    question: str | None  # the column on which it splits
    weight: float
    counts: list[float]
    class_index: int | None
    mean: float | None
    prediction: str | None  # None for a mean that is a plain number, which the page rounds
    stop: Text | None
    n_children: int  # ghosts included
    open: bool
    continues: bool  # too deep to open in place
    ghost: bool
    by_user: bool
    raised: bool


class Landing(TypedDict):
    id: int
    depth: int
    condition: str


class Outline(TypedDict):
    lines: list[OutlineLine]  # in reading order
    n_carried: int  # how many come first only because they are ancestors of the page's own
    offset: int
    size: int
    total: int
    n_levels: int  # below the root
    trail: list[Landing]  # places on the way from the tree's root to the view's
    target: str
    classes: list[str]
    means: list[float]  # the lowest and the highest in the tree; none for classes


class _Sight:
    """Which nodes a view has open, and which it shows."""

    def __init__(self, shown: Shown, view: OutlineView) -> None:
        self.trail = shown.path(view["root"])
        is_root = shown.mask(self.trail[-1:])
        inside = shown.present & (is_root | (shown.n_above(is_root) > 0))
        self.level = shown.depth - shown.depth[self.trail[-1]]
        self.n_levels = int(self.level[inside].max())
        depth = _comfortable_depth(self.level[inside]) if view["depth"] is None else view["depth"]
        wanted = (self.level < depth) | shown.mask(view["opened"])
        self.is_open: Mask = wanted & ~shown.mask(view["closed"]) & (self.level < MOST_LEVELS)
        self.ids = shown.in_reading_order(inside & (shown.n_above(inside & ~self.is_open) == 0))


def _comfortable_depth(levels: Ints) -> int:
    n_lines = np.cumsum(np.bincount(levels))
    if n_lines[-1] <= SMALL_TREE:
        return MOST_LEVELS
    return max(int(np.searchsorted(n_lines, FIRST_LINES, side="right")) - 1, 1)


@command
def tree_outline(
    workspace: Workspace, *, project: Project, view: OutlineView, ghosts: bool, step: int | None
) -> Work[Outline]:
    shown = yield from shown_tree(workspace, project, ghosts=ghosts, step=step)
    sight, model = _Sight(shown, view), shown.model
    offset = page_start(view["offset"], PAGE_LINES, len(sight.ids))
    page = sight.ids[offset : offset + PAGE_LINES].tolist()
    carried = shown.path(page[0])[len(sight.trail) - 1 : -1]
    means = shown.grown.prediction
    return {
        "lines": [_line(shown, sight, id) for id in carried + page],
        "n_carried": len(carried),
        "offset": offset,
        "size": PAGE_LINES,
        "total": len(sight.ids),
        "n_levels": sight.n_levels,
        "trail": [
            {"id": id, "depth": int(shown.depth[id]), "condition": shown.condition(id)}
            for id in _landings(sight.trail)
        ],
        "target": model.target.name,
        "classes": list(model.target.levels),
        "means": [] if model.target.levels else [float(means.min()), float(means.max())],
    }


def _landings(path: list[int]) -> list[int]:
    """The root, the last node, and the two places before it at which a new root began."""
    return list(dict.fromkeys([path[0], *path[:-1:MOST_LEVELS][-2:], path[-1]]))


def _line(shown: Shown, sight: _Sight, id: int) -> OutlineLine:
    tree, node = shown.locate(id)
    features, target = shown.model.features, shown.model.target
    is_leaf, is_class = bool(tree.is_leaf[node]), target.kind == "category"
    parent = int(tree.parent[node])
    haunted = is_leaf and shown.with_ghosts
    n_children = int(shown.grown.n_children[id] if haunted else tree.n_children[node])
    return {
        "id": id,
        "parent": None if id == sight.trail[-1] else int(tree.origin[parent]),
        "depth": int(shown.depth[id]),
        "position": tree.branch(node) + 1 if node else 1,
        "n_siblings": int(tree.n_children[parent]) if node else 1,
        "condition": shown.condition(id),
        "label": describe.label(tree, features, node),
        "question": None if is_leaf else describe.question(tree, features, node).name,
        "weight": float(tree.weight[node]),
        "counts": tree.summary.value[node].tolist() if is_class else [],
        "class_index": int(tree.prediction[node]) if is_class else None,
        "mean": None if is_class else float(tree.prediction[node]),
        "prediction": (
            None
            if target.kind == "number" and not target.unit
            else describe.prediction(tree, target, node)
        ),
        "stop": shown.stop(id),
        "n_children": n_children,
        "open": n_children > 0 and bool(sight.is_open[id]),
        "continues": n_children > 0 and int(sight.level[id]) == MOST_LEVELS,
        "ghost": bool(shown.index[id] < 0),
        "by_user": bool(tree.by_user[node]) and not is_leaf,
        "raised": bool(tree.raised[node]) and not (node and tree.raised[parent]),
    }


@command
def reveal_node(
    workspace: Workspace,
    *,
    project: Project,
    view: OutlineView,
    node: int,
    ghosts: bool,
    step: int | None,
) -> Work[OutlineView]:
    """The view, changed as little as it takes to bring a node into sight."""
    shown = yield from shown_tree(workspace, project, ghosts=ghosts, step=step)
    path = shown.path(node)
    if view["root"] not in path[-MOST_LEVELS - 1 :]:
        view = {**view, "root": path[max(len(path) - 2, 0) // MOST_LEVELS * MOST_LEVELS]}
    above = set(path[path.index(view["root"]) : -1])
    view = {
        **view,
        "opened": sorted(above.union(view["opened"])),
        "closed": sorted(set(view["closed"]) - above),
    }
    place = int(np.argmax(_Sight(shown, view).ids == path[-1]))
    return {**view, "offset": place - place % PAGE_LINES}

"""The working of one column at a node, and the other ways in which it could be split."""

from __future__ import annotations

from typing import TypedDict

import numpy as np

from dtree_core.describe import shortened
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.document import Block, phrase, sentence
from dtree_core.explain.options import Options, options
from dtree_core.explain.study import Division, WayToSplit
from dtree_core.messages import Text
from dtree_core.progress import Work
from dtree_core.rounding import Rounding
from dtree_core.table import Kind
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.rows import page_start
from dtree_core.workspace.working import studied

PAGE_WAYS = 20
MOST_POINTS = 240


class ListedWay(TypedDict):
    way: WayToSplit
    label: str
    figures: list[str]
    best: bool
    allowed: bool
    current: bool


class WaysToSplit(TypedDict):
    head: list[Text]
    rows: list[ListedWay]
    offset: int
    size: int
    total: int
    points: list[tuple[float, float]]  # thresholds and scores; none for categories


class ColumnWorking(TypedDict):
    blocks: list[Block]
    splits: bool  # whether it leaves rows on more than one side
    label: str
    threshold: float | None
    kind: Kind
    in_force: bool  # whether the node is split in just this way
    ways: WaysToSplit | None


@command
def column_working(
    workspace: Workspace,
    *,
    project: Project,
    node: int,
    way: WayToSplit,
    decimals: int,
    offset: int | None,
) -> Work[ColumnWorking]:
    """One way to split a column, among its others. With no offset: the page that holds it."""
    _, study = yield from studied(workspace, project, node)
    arithmetic, division = Arithmetic(study, Rounding(decimals)), study.tried(way)
    usual = study.tried({"feature": way["feature"]})
    found = usual and options(arithmetic, usual)
    own = study.division(study.feature) if study.feature >= 0 else None
    threshold = float(division.test.threshold[0]) if division else np.nan
    return {
        "blocks": [*arithmetic.of_division(division)]
        if division
        else [sentence(phrase("cannot_split"))],
        "splits": division is not None,
        "label": shortened(division.label(0)) if division and found else "",
        "threshold": None if np.isnan(threshold) else threshold,
        "kind": usual.spec.kind if usual else "category",
        "in_force": bool(division and own and division.is_like(own)),
        "ways": _ways(arithmetic, found, division, offset)
        if found and len(found.scores) > 1
        else None,
    }


def _ways(
    arithmetic: Arithmetic, found: Options, division: Division | None, offset: int | None
) -> WaysToSplit:
    text, total, best = arithmetic.pen.text, len(found.scores), found.best
    current = found.place_of(division) if division else None
    offset = page_start((current or 0) if offset is None else offset, PAGE_WAYS, total)
    points = []
    if found.thresholds is not None:
        kept = found.thinned(MOST_POINTS)
        points = list(
            zip(found.thresholds[kept].tolist(), found.scores[kept].tolist(), strict=True)
        )
    return {
        "head": [each.texts() for each in found.head],
        "rows": [
            {
                "way": found.way(at),
                "label": shortened(found.label(at)),
                "figures": [text(found.after[at]), text(found.scores[at])],
                "best": bool(best[at]),
                "allowed": bool(found.allowed[at]),
                "current": at == current,
            }
            for at in range(offset, min(offset + PAGE_WAYS, total))
        ],
        "offset": offset,
        "size": PAGE_WAYS,
        "total": total,
        "points": points,
    }

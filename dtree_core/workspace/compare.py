"""The command that scores one algorithm of a comparison."""

from __future__ import annotations

import zlib
from typing import TypedDict

from dtree_core import describe
from dtree_core.evaluate import Evaluation, Score
from dtree_core.evaluate.compare import on_a_sample, rival
from dtree_core.progress import Work
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.project import without_method
from dtree_core.workspace.scores import evaluation

# Unpruned trees on a large table would take minutes, so all the algorithms get one sample of it.
SAMPLED_PAST, SAMPLE_ROWS = 40_000, 30_000
_MOST_LINES = 9


class TopLine(TypedDict):
    depth: int
    condition: str
    prediction: str | None  # of a leaf
    class_index: int | None


class Contender(TypedDict):
    algorithm: str  # in force
    prune: str
    score: Score
    training: Score
    n_leaves: int
    depth: int
    top: list[TopLine]  # the first lines of the tree
    is_whole: bool  # whether they are all of it
    sample_rows: int | None  # that it learned from, if not the whole table


@command
def contender(
    workspace: Workspace, *, project: Project, test: str | None, algorithm: str | None
) -> Work[Contender]:
    """With no algorithm, the project's own tree. All are scored on the same rows."""
    whole = current = yield from evaluation(workspace, project, test)
    sample_rows = None
    if whole.fit.given.n_rows > SAMPLED_PAST:
        settings = yield from workspace.settings(project)
        current = yield from workspace.remember(
            "sample", [project, test], lambda: on_a_sample(whole, settings, SAMPLE_ROWS)
        )
        sample_rows = current.fit.given.n_rows
    if algorithm is None:
        return _summary(current, sample_rows)

    def scored() -> Work[Contender]:
        return _summary((yield from rival(current, algorithm)), sample_rows)

    rows = zlib.crc32(
        current.headline.table_rows.tobytes() + current.fit.given.table_rows.tobytes()
    )
    key = [without_method(project), test, rows, current.fit.rules.random_state]
    return (yield from workspace.remember(f"contender {algorithm}", key, scored))


def _summary(result: Evaluation, sample_rows: int | None) -> Contender:
    model, tree = result.fit.model, result.fit.tree
    # As many whole levels as fit, and the first in any case. A bare root is its own line.
    ends = [level.stop for level in tree.levels]
    end = max(ends[:2] + [each for each in ends if each <= _MOST_LINES + 1])
    nodes = sorted(range(1, min(end, _MOST_LINES + 1)), key=tree.path) or [0]
    return {
        "algorithm": model.rules.algorithm,
        "prune": model.rules.prune,
        "score": result.headline.score,
        "training": result.training.score,
        "n_leaves": tree.n_leaves,
        "depth": tree.max_depth,
        "top": [
            {
                "depth": int(tree.depth[node]),
                "condition": describe.condition(tree, model.features, node),
                "prediction": (
                    describe.prediction(tree, model.target, node, describe.FEW_DIGITS)
                    if tree.is_leaf[node]
                    else None
                ),
                "class_index": int(tree.prediction[node]) if model.target.levels else None,
            }
            for node in nodes
        ],
        "is_whole": len(nodes) + 1 >= tree.n_nodes,
        "sample_rows": sample_rows,
    }

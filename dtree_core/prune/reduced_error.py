"""Judge each split by the errors on validation rows (Zhou Zhihua, section 4.3).

A row that a gap has divided counts at each node by its fraction.
"""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import TOLERANCE, Floats, sum_by
from dtree_core.progress import Progress, Work
from dtree_core.prune.method import Evidence, Judging, Verdicts
from dtree_core.routing import Flow, walk
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Tree


def from_the_bottom(tree: Tree, rules: Rules, evidence: Evidence) -> Work[tuple[Tree, Verdicts]]:
    """Post-pruning: fold a node if its subtree, as pruned so far, does no better than a leaf."""
    yield Progress("pruning", 0)
    as_leaf, as_subtree = _errors(tree, evidence)
    folded, errors = np.zeros(tree.n_nodes, dtype=bool), as_leaf.copy()
    slack = TOLERANCE if rules.fold_ties else -TOLERANCE
    for level in reversed(tree.levels):
        as_subtree[level] += tree.sum_children(errors, level)
        limit = as_subtree[level] * (1 + slack)
        helps = as_leaf[level] <= limit if rules.fold_ties else as_leaf[level] < limit
        folded[level] = helps & ~tree.pinned[level]
        errors[level] = np.where(folded[level], as_leaf[level], as_subtree[level])
    inner = np.flatnonzero(~tree.is_leaf)
    judged = inner[np.argsort(-tree.depth[inner], kind="stable")]
    return tree.fold(folded, Stop.PRUNED), Verdicts.of(judged, as_subtree, as_leaf, folded)


def from_the_top(tree: Tree, rules: Rules, evidence: Evidence) -> Work[tuple[Tree, Verdicts]]:
    """Pre-pruning: keep a split only if its children, as leaves, do better than the node.

    The validation rows have no say in which split is tried, so cutting the grown tree from the top
    gives the very tree that stopping early would.
    """
    yield Progress("pruning", 0)
    as_leaf, as_split = _errors(tree, evidence)
    as_split += tree.sum_children(as_leaf)
    folded = (as_leaf <= as_split * (1 + TOLERANCE)) & ~tree.pinned
    judged = np.flatnonzero(tree.remaining(folded) & ~tree.is_leaf)
    return tree.fold(folded, Stop.PRUNED), Verdicts.of(judged, as_split, as_leaf, folded)


def _errors(tree: Tree, evidence: Evidence) -> tuple[Floats, Floats]:
    """Each node's errors on all the rows that reach it, and on those that go no further."""
    data = evidence.validation
    assert data is not None

    def by_node(parts: tuple[Flow, ...]) -> Floats:
        flow = Flow.join(parts)
        losses = tree.loss(tree.prediction[flow.nodes], data.y[flow.rows])
        return sum_by(flow.nodes, losses * flow.amounts, tree.n_nodes)

    reached, ended = zip(*walk(tree, data.cells, data.flow()), strict=True)
    return by_node(reached), by_node(ended)


REDUCED_ERROR = Judging(("fold_ties",), validation="required", prune=from_the_bottom)
PRE_PRUNING = Judging((), validation="required", prune=from_the_top, from_the_top=True)

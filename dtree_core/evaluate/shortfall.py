"""The ranges of α in which pruning from the bottom up stops short of the lowest loss.

A method such as `loss` folds a node only once its children are leaves. Weakest-link pruning on the
same costs weighs whole subtrees, and so finds the lowest loss.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TypedDict

import numpy as np

from dtree_core.arrays import TOLERANCE
from dtree_core.evaluate.sizes import short_alpha
from dtree_core.fit import Fit
from dtree_core.prune import METHODS, cost_complexity
from dtree_core.prune.method import Pricing
from dtree_core.prune.subtrees import Subtrees


class Shortfall(TypedDict):
    since: float
    until: float
    n_ranges: int  # like this one, in all
    is_now: bool  # whether the fit's α lies in it
    alpha: float  # the fit's if so, or else one that does; the figures below are at this α
    loss: float
    n_leaves: int
    best_loss: float
    best_n_leaves: int


def shortfall(fitted: Fit) -> Shortfall | None:
    """The range that holds the fit's α, or the nearest."""
    method, theirs, alpha = METHODS[fitted.rules.prune], fitted.subtrees, fitted.model.alpha or 0.0
    if theirs is None or not isinstance(method, Pricing) or method.weakest_first:
        return None
    best = Subtrees.of(theirs.tree, replace(method, alphas=cost_complexity.alphas), fitted.rules)
    edges = np.union1d(theirs.alphas, best.alphas)
    differs = theirs.n_leaves[theirs.step_at(edges)] != best.n_leaves[best.step_at(edges)]
    ranges = edges[np.diff(differs, prepend=False)].reshape(-1, 2)  # both end at the same tree
    if not len(ranges):
        return None
    nudged = alpha * (1 + TOLERANCE)
    nearest = np.maximum(ranges[:, 0] - nudged, nudged - ranges[:, 1]).argmin()
    since, until = ranges[nearest].tolist()
    is_now = since <= nudged < until
    at = alpha if is_now else short_alpha((since + until) / 2, until)

    def outcome(subtrees: Subtrees) -> tuple[float, int]:
        step = subtrees.step_at(at)
        n_leaves = int(subtrees.n_leaves[step])
        return float(subtrees.sum_leaves(subtrees.cost)[step]) + at * n_leaves, n_leaves

    (loss, n_leaves), (best_loss, best_n_leaves) = outcome(theirs), outcome(best)
    return Shortfall(
        since=since,
        until=until,
        n_ranges=len(ranges),
        is_now=is_now,
        alpha=at,
        loss=loss,
        n_leaves=n_leaves,
        best_loss=best_loss,
        best_n_leaves=best_n_leaves,
    )

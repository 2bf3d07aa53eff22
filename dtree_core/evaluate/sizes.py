"""Error against tree size, along the subtrees that a rising α passes through."""

from __future__ import annotations

from decimal import ROUND_CEILING, Context
from typing import Literal, TypedDict

import numpy as np

from dtree_core.arrays import TOLERANCE, Floats, Ints, run_starts
from dtree_core.fit import Fit, fit
from dtree_core.progress import Work
from dtree_core.prune import SIZING_METHOD
from dtree_core.prune.subtrees import Subtrees
from dtree_core.settings import Settings, defined

ALPHA_DIGITS = 4
MOST_SIZES = 400  # more would not show in a plot
_MOST_ROWS_FOR_FOLDS = 1000  # in a plot that chooses nothing, and so should not cost ten trees


class Size(TypedDict):
    step: int
    alpha: float  # where the step begins, in few digits
    n_leaves: int
    training: float
    held_out: float | None
    standard_error: float | None


class SizeCurve(TypedDict):
    sizes: list[Size]  # from the largest tree to the smallest
    loss: Literal["error rate", "cross-entropy", "squared error"]
    kind: Literal["validation", "cross-validated"] | None  # of the held-out errors
    lowest: int | None  # steps
    within_one_se: int | None


def with_curve(fitted: Fit, settings: Settings) -> Work[Fit]:
    """The fit, if it validated its subtrees. If not, one that grows the same way and does."""
    if fitted.curve is not None:
        return fitted
    data, validation = fitted.given, fitted.given_validation
    prune = fitted.rules.prune if fitted.subtrees else SIZING_METHOD
    quickest = "share" if data.n_rows > _MOST_ROWS_FOR_FOLDS else None
    source = fitted.rules.validation if fitted.validation else quickest
    settings = {**settings, "prune": prune, "alpha": None, "validation": source}
    settings = defined(settings, data.task, data.n_rows)
    work = fit(data, settings, edits=fitted.edits, validation=validation, previous=fitted)
    return (yield from work)


def training_errors(fitted: Fit) -> Floats:
    """(steps,) each subtree's mean loss on the rows that grew it."""
    subtrees, rules = _subtrees(fitted), fitted.rules
    is_plain = rules.uses_surrogates or not fitted.data.has_gaps.any()
    if is_plain and rules.validation_loss == "errors":  # the leaves' own counts say it all
        totals = subtrees.sum_leaves(subtrees.tree.errors)
    else:
        totals = subtrees.losses(fitted.data, rules.validation_loss, fitted.training)[0]
    return totals / float(subtrees.tree.weight[0])


def size_curve(fitted: Fit, training: Floats) -> SizeCurve:
    """`training` comes from `training_errors`."""
    subtrees, curve, rules = _subtrees(fitted), fitted.curve, fitted.rules
    marks = [curve.lowest, curve.within_one_se] if curve else []
    steps = np.union1d(_spread(subtrees.n_leaves), [0, fitted.step or 0, *marks]).tolist()
    ends = np.append(subtrees.alphas[1:], np.inf)
    by_entropy = rules.validation_loss == "cross-entropy"
    return {
        "sizes": [
            {
                "step": step,
                "alpha": short_alpha(float(subtrees.alphas[step]), float(ends[step])),
                "n_leaves": int(subtrees.n_leaves[step]),
                "training": float(training[step]),
                "held_out": float(curve.error[step]) if curve else None,
                "standard_error": float(curve.standard_error[step]) if curve else None,
            }
            for step in steps
        ],
        "loss": "squared error"
        if rules.task == "regression"
        else ("cross-entropy" if by_entropy else "error rate"),
        "kind": ("validation" if fitted.validation else "cross-validated") if curve else None,
        "lowest": marks[0] if marks else None,
        "within_one_se": marks[1] if marks else None,
    }


def _spread(n_leaves: Ints) -> Ints:
    """Steps evenly spaced in the logarithm of the size, which keeps every small tree."""
    if len(n_leaves) <= MOST_SIZES:
        return np.arange(len(n_leaves))
    return run_starts(np.ceil(np.log(n_leaves) / np.log(n_leaves[0]) * MOST_SIZES))


def short_alpha(alpha: float, end: float) -> float:
    """Rounded up, so that typing what is shown gives the same tree."""
    rounding = Context(ALPHA_DIGITS, ROUND_CEILING)
    short = float(rounding.create_decimal(alpha * (1 - TOLERANCE / 2)))
    return short if short * (1 + TOLERANCE) < end else alpha


def _subtrees(fitted: Fit) -> Subtrees:
    assert fitted.subtrees is not None, "only a method with an α has a sequence of subtrees"
    return fitted.subtrees

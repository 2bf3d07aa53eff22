"""Which rows to hide from a fit, so that they can score it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Ints, Mask
from dtree_core.dataset import Dataset
from dtree_core.fit import Fit
from dtree_core.folds import assign_folds, hold_out, shuffled
from dtree_core.messages import InputError

TEST_SHARE = 0.2
_FOLDS = ((1_000, 10), (5_000, 5))  # up to so many rows, so many folds; past them, one hold-out


@dataclass(frozen=True, eq=False)
class Trial:
    learning: Dataset  # all that the fit may see
    validation: Dataset | None  # rows that the user set aside to prune with
    hidden: Dataset


@dataclass(frozen=True, eq=False)
class Trials:
    """One per fold, or a single one for a hold-out."""

    each: list[Trial]
    recipe: tuple[object, ...]  # all that they depend on

    @staticmethod
    def of(fitted: Fit, n_folds: int | None = None, previous: Trials | None = None) -> Trials:
        data, rules = fitted.given, fitted.rules
        if n_folds is not None and n_folds < 2:
            raise InputError("evaluate.too_few_folds")
        n_folds = n_folds or next((n for most, n in _FOLDS if data.n_rows <= most), 1)
        judges = _judges(fitted, is_hold_out=n_folds == 1)
        is_named = rules.validation == "rows"
        recipe = (data, fitted.given_validation, n_folds, rules.random_state, is_named)
        if previous and previous.recipe == (*recipe, judges.tobytes()):
            return previous

        order = shuffled(data)  # so that the order of the file changes nothing, not even a sum
        eligible = order[~judges[order]]
        if len(eligible) < 2:
            raise InputError("evaluate.too_few_rows")
        validation = data.take(order[judges[order]]) if is_named else fitted.given_validation
        pool, trials = eligible if is_named else order, []
        # Another seed than the fit's, so that these are not the folds that chose its pruning.
        for places in _deal(data.take(eligible), n_folds, rules.random_state + 1):
            learning = pool[np.isin(pool, eligible[places], invert=True, kind="table")]
            trials.append(Trial(data.take(learning), validation, data.take(eligible[places])))
        return Trials(trials, (*recipe, judges.tobytes()))


def _judges(fitted: Fit, is_hold_out: bool) -> Mask:
    """Rows that are never scored, because the user may have pruned by their errors."""
    data, rules = fitted.given, fitted.rules
    judges = np.zeros(data.n_rows, dtype=bool)
    by_hand = rules.alpha is not None
    if rules.validation == "rows" or (rules.validation == "share" and (is_hold_out or by_hand)):
        judges[:] = True
        judges[fitted.training] = False
    elif is_hold_out:  # those that a share would take: every method then has the same test rows
        judges[hold_out(data, rules.validation_share, rules.random_state)] = True
    return judges


def _deal(eligible: Dataset, n_folds: int, seed: int) -> list[Ints]:
    if n_folds == 1:
        return [hold_out(eligible, TEST_SHARE, seed)]
    n_folds = min(n_folds, eligible.n_rows)
    fold_of = assign_folds(eligible, n_folds, seed)
    return [np.flatnonzero(fold_of == fold) for fold in range(n_folds)]

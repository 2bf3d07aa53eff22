"""The headline score comes from rows that neither grew the tree nor chose its pruning.

The error that picked the best subtree flatters it, as the least of many noisy figures does. So the
whole fit, with its own validation and its choice of subtree, is repeated without the scored rows.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.dataset import Dataset
from dtree_core.evaluate.scored import Scored, ScoreKind, best_guess
from dtree_core.evaluate.sizes import ALPHA_DIGITS
from dtree_core.evaluate.trials import Trial, Trials
from dtree_core.fit import Fit, fit
from dtree_core.folds import shuffled
from dtree_core.grow import Edit
from dtree_core.messages import InputError
from dtree_core.progress import Work, as_part
from dtree_core.prune import METHODS
from dtree_core.prune.method import Pricing
from dtree_core.settings import Settings, settings_in_force


@dataclass(frozen=True, eq=False)
class Evaluation:
    fit: Fit  # on all the rows: the tree that the user has
    headline: Scored
    trials: Trials | None  # None if a test file was scored
    repeats: Sequence[Fit]  # one per trial

    @cached_property
    def training(self) -> Scored:
        return self._on("training", self.fit.given.take(self.fit.training))

    @cached_property
    def validation(self) -> Scored | None:
        given, held = self.fit.given, self.fit.given_validation
        if self.fit.validation is None:
            return None
        if held is None or self.fit.rules.validation != "file":
            held = given.take(np.delete(np.arange(given.n_rows), self.fit.training))
        return self._on("validation", held)

    @property
    def all(self) -> list[Scored]:
        return [each for each in (self.headline, self.validation, self.training) if each]

    def _on(self, kind: ScoreKind, data: Dataset) -> Scored:
        guided = kind == "training" or bool(self.fit.edits) or self.fit.rules.prune != "none"
        return Scored(kind, [(self.fit.tree, _in_order(data))], self.headline.guess, guided)


def evaluate(
    data: Dataset,
    settings: Mapping[str, object],
    *,
    edits: Sequence[Edit] = (),
    validation: Dataset | None = None,
    test: Dataset | None = None,
    n_folds: int | None = None,
    fitted: Fit | None = None,
    previous: Evaluation | None = None,
) -> Work[Evaluation]:
    """Fit as `fit` does, and score it: on `test` if given, else on folds or on a hold-out.

    What still holds of `fitted` and `previous` is not done again.
    """
    before = fitted or (previous.fit if previous else None)
    fitted = yield from fit(data, settings, edits=edits, validation=validation, previous=before)
    if test is not None:
        return on_test_file(fitted, test)
    trials = Trials.of(fitted, n_folds, previous.trials if previous else None)
    return (yield from repeat(fitted, settings, trials, previous.repeats if previous else ()))


def on_test_file(fitted: Fit, test: Dataset) -> Evaluation:
    if any(_same_rows(test, seen) for seen in (fitted.given, fitted.given_validation) if seen):
        raise InputError("evaluate.test_was_seen")
    scored = Scored("test", [(fitted.tree, _in_order(test))], best_guess(fitted.given), False)
    return Evaluation(fitted, scored, None, ())


def repeat(
    fitted: Fit, settings: Mapping[str, object], trials: Trials, earlier: Sequence[Fit] = ()
) -> Work[Evaluation]:
    """Make the fit again in each trial, and score each tree on the rows hidden from it."""
    repeats: list[Fit] = []
    for number, trial in enumerate(trials.each):
        work = fit(
            trial.learning,
            _settings_for(trial, fitted, settings),
            edits=fitted.edits,
            validation=trial.validation,
            previous=earlier[number] if number < len(earlier) else None,
        )
        repeats.append((yield from as_part(work, "validating", number, len(trials.each))))
    parts = [(each.tree, trial.hidden) for each, trial in zip(repeats, trials.each, strict=True)]
    is_guided = bool(fitted.edits) or _is_read_off_the_curve(fitted)
    kind: ScoreKind = "cross-validated" if len(parts) > 1 else "test"
    scored = Scored(kind, parts, best_guess(fitted.given), is_guided)
    return Evaluation(fitted, scored, trials, repeats)


def _settings_for(trial: Trial, fitted: Fit, given: Mapping[str, object]) -> Settings:
    """Every setting spelled out, so that none falls back on a default for another size of table."""
    settings = settings_in_force(fitted.rules)
    if given.get("algorithm") in (None, "auto") and fitted.rules.algorithm == "cart":
        settings["algorithm"] = "auto"  # it is CART all the same, but scales light weights up
    if fitted.rules.validation == "rows":
        settings |= {"validation": "file", "validation_rows": None}
    if rule := _rule_behind_alpha(fitted):
        settings |= {"alpha": None, "selection": rule}
    elif fitted.rules.alpha:
        settings["alpha"] = _alpha_for(trial, fitted, fitted.rules.alpha)
    return settings


def _rule_behind_alpha(fitted: Fit) -> str | None:
    """Whoever moves α to a mark of the error curve has applied that mark's rule by hand."""
    if fitted.rules.alpha is None or fitted.rules.validation != "folds" or not fitted.curve:
        return None
    return {fitted.curve.within_one_se: "1se", fitted.curve.lowest: "min"}.get(fitted.step or 0)


def _is_read_off_the_curve(fitted: Fit) -> bool:
    """A cross-validated curve shows every row's errors, and no trial can repeat a person's pick."""
    by_hand = fitted.rules.alpha is not None and not _rule_behind_alpha(fitted)
    return by_hand and fitted.rules.validation == "folds"


def _alpha_for(trial: Trial, fitted: Fit, alpha: float) -> float:
    method, subtrees = METHODS[fitted.rules.prune], fitted.subtrees
    assert isinstance(method, Pricing)
    assert subtrees is not None
    # At the very α where a branch folds, half of the trials would keep it. The middle of the
    # subtree's range of α stands for it better.
    alphas, step = [*subtrees.alphas.tolist(), math.inf], fitted.step or 0
    if math.isclose(alpha, alphas[step], rel_tol=10 ** (1 - ALPHA_DIGITS)):
        alpha = math.sqrt(alpha) * math.sqrt(alphas[step + 1])
    if not method.per_row:
        n_named = fitted.given.n_rows - len(fitted.training)
        n_rows = fitted.given.n_rows - (n_named if fitted.rules.validation == "rows" else 0)
        alpha *= trial.learning.n_rows / n_rows
    return min(alpha, math.sqrt(sys.float_info.max))


def _in_order(data: Dataset) -> Dataset:
    """Whole numbers add up alike in any order, and other numbers need an order of their own."""
    is_whole = data.task == "classification" and data.weights is None
    return data if is_whole else data.take(shuffled(data))


def _same_rows(one: Dataset, other: Dataset) -> bool:
    def rows(data: Dataset) -> Floats:
        return np.vstack([data.cells, data.y])[:, shuffled(replace(data, weights=None))]

    return one.n_rows == other.n_rows and np.array_equal(rows(one), rows(other), equal_nan=True)

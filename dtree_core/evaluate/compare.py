"""Other algorithms, each at its own defaults, scored on the very rows of an evaluation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from dtree_core.evaluate.held_out import Evaluation, on_test_file, repeat
from dtree_core.evaluate.trials import Trials
from dtree_core.fit import fit
from dtree_core.progress import Work
from dtree_core.rules import Rules, Task
from dtree_core.settings import SETTINGS


def algorithms(task: Task) -> list[str]:
    return list(SETTINGS["algorithm"].choices(Rules(task)))


def on_a_sample(
    evaluation: Evaluation, settings: Mapping[str, object], n_rows: int
) -> Work[Evaluation]:
    """For a table with a hold-out or a test file: the same method, learning from fewer rows."""
    trials = evaluation.trials or Trials.of(evaluation.fit)
    [trial], [(_, scored)] = trials.each, evaluation.headline.parts
    sample = trial.learning.take(np.arange(trial.learning.n_rows)[:n_rows])  # they are shuffled
    smaller = replace(trials, each=[replace(trial, learning=sample, hidden=scored)])
    result = yield from repeat(evaluation.fit, settings, smaller)
    headline = replace(result.headline, optimistic=evaluation.headline.optimistic)
    return Evaluation(result.repeats[0], headline, None, ())


def rival(evaluation: Evaluation, algorithm: str) -> Work[Evaluation]:
    settings = {"algorithm": algorithm, "random_state": evaluation.fit.rules.random_state}
    fitted = yield from fit(evaluation.fit.given, settings, previous=evaluation.fit)
    if evaluation.trials is None:
        [(_, test)] = evaluation.headline.parts
        return on_test_file(fitted, test)
    return (yield from repeat(fitted, settings, evaluation.trials, evaluation.repeats))

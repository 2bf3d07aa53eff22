"""Other algorithms, each at its own defaults, scored on the very rows of an evaluation."""

from __future__ import annotations

from dtree_core.evaluate.held_out import Evaluation, on_test_file, repeat
from dtree_core.fit import fit
from dtree_core.progress import Work
from dtree_core.rules import Rules, Task
from dtree_core.settings import SETTINGS


def algorithms(task: Task) -> list[str]:
    return list(SETTINGS["algorithm"].choices(Rules(task)))


def rival(evaluation: Evaluation, algorithm: str) -> Work[Evaluation]:
    settings = {"algorithm": algorithm, "random_state": evaluation.fit.rules.random_state}
    fitted = yield from fit(evaluation.fit.given, settings, previous=evaluation.fit)
    if evaluation.trials is None:
        [(_, test)] = evaluation.headline.parts
        return on_test_file(fitted, test)
    return (yield from repeat(fitted, settings, evaluation.trials, evaluation.repeats))

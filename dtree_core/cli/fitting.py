"""The flags that say how to fit a tree. They are made from `SETTINGS`, so the two cannot drift."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple, get_args

from dtree_core.cli.frame import tell, with_progress
from dtree_core.cli.reading import Opened, add_reading_flags, listed_names, read_from
from dtree_core.dataset import Dataset
from dtree_core.fit import Fit, fit
from dtree_core.prune import METHODS
from dtree_core.rules import Rules, Task
from dtree_core.settings import PRESETS, SETTINGS, Setting, Settings
from dtree_core.table.options import MAX_ROWS

_TITLES = {"main": "the tree", "ties": "ties (the first named wins)"}
MEANINGS = {
    "algorithm": "default: auto, a tuned and pruned tree",
    "criterion": "the impurity that a split lowers",
    "categories": "how a column of categories splits",
    "mean_gain_rule": "c45: take the best ratio among gains at or above the mean",
    "empty_branches": "give every value a branch, even with no rows",
    "class_weight": "equal, balanced, or weights such as yes=2,no=1",
    "log_base": "bits or nats",
    "max_depth": "the most tests on a path",
    "max_leaves": "the most leaves",
    "min_samples_split": "the fewest rows that a node needs to split",
    "min_samples_leaf": "the fewest rows in a leaf",
    "min_gain": "the score that a split must reach (the books' ε)",
    "feature_order": "among columns with equal scores",
    "class_order": "among classes with equal counts",
    "prune": "default: the algorithm's own",
    "alpha": "the price of a leaf; left out, validation chooses it",
    "cost": "what cost-complexity pruning counts",
    "confidence": "for error-based pruning; lower prunes more",
    "subtree_raising": "error-based pruning may put a branch in its parent's place",
    "fold_ties": "fold a node also when validation sees no difference",
    "fold_same_class": "fold sibling leaves that predict the same class",
    "prune_small_tables": "let auto prune a textbook-sized table too",
    "validation": "which rows judge the pruning",
    "folds": "of cross-validation",
    "validation_share": "of the rows, such as 0.3",
    "validation_rows": "counting from 1, such as 4,5,8-13",
    "validation_loss": "what validation counts",
    "selection": "the best subtree, or the smallest within one standard error of it",
    "random_state": "the seed for drawing folds and shares",
}


def add_fitting_flags(parser: ArgumentParser) -> None:
    """The target, every setting, and the flags for reading the file."""
    names = dict.fromkeys(setting.group for setting in SETTINGS.values())
    groups = {name: parser.add_argument_group(_TITLES.get(name, name)) for name in names}
    add = groups["main"].add_argument
    add("--target", metavar="COLUMN", help="the column to predict (default: the last)")
    add("--task", choices=get_args(Task), help="default: by the look of the target")
    add("--weights", metavar="COLUMN", help="a column of row weights")
    for name, setting in SETTINGS.items():
        flag = "--" + name.replace("_", "-")
        groups[setting.group].add_argument(flag, help=MEANINGS.get(name), **_parsing(setting))
    groups["validation"].add_argument("--validation-file", metavar="FILE", help="a second table")
    add_reading_flags(parser)


def settings_from(arguments: Namespace) -> Settings:
    return {name: value for name in SETTINGS if (value := getattr(arguments, name)) is not None}


class Inputs(NamedTuple):
    data: Dataset
    validation: Dataset | None
    file: Opened
    validation_file: Opened | None


def inputs_from(arguments: Namespace) -> Inputs:
    """The rows of FILE, and those of the validation file if there is one."""
    file = read_from(arguments.file, arguments)
    data = Dataset.from_table(file.table, arguments.target, arguments.task, arguments.weights)
    if arguments.validation_file is None:
        return Inputs(data, None, file, None)
    second = read_from(arguments.validation_file, arguments, [*data.features, data.target])
    return Inputs(data, data.like(second.table), file, second)


def fit_from(arguments: Namespace, inputs: Inputs | None = None) -> Fit:
    """Read, grow and prune, with notes and progress on standard error."""
    data, validation, _, _ = inputs or inputs_from(arguments)
    result = with_progress(fit(data, settings_from(arguments), validation=validation), arguments)
    for note in result.notes:
        tell(note, arguments)
    return result


def _parsing(setting: Setting) -> dict[str, Any]:
    if setting.kind == "choice":
        every = product(get_args(Task), PRESETS, METHODS)
        rules = (replace(Rules(task, algorithm), prune=prune) for task, algorithm, prune in every)
        return {"choices": list(dict.fromkeys(c for each in rules for c in setting.choices(each)))}
    ways: dict[str, dict[str, Any]] = {
        "flag": {"action": BooleanOptionalAction},
        "whole": {"type": int, "metavar": "N"},
        "number": {"type": float, "metavar": "X"},
        "names": {"type": listed_names, "metavar": "A,B,C"},
        "rows": {"type": _rows, "metavar": "ROWS"},
        "weights": {"type": _weights, "metavar": "WEIGHTS"},
    }
    return ways[setting.kind]


def _rows(text: str) -> list[int]:
    rows: list[int] = []
    for span in listed_names(text):
        first, dash, last = span.partition("-")
        last = last if dash else first
        if not (first.isdecimal() and last.isdecimal() and 0 < int(first) <= int(last) <= MAX_ROWS):
            raise ArgumentTypeError(f"rows count from 1, as in 4,5,8-13; “{span}” is not one")
        rows += range(int(first) - 1, int(last))
    return rows


def _weights(text: str) -> str | dict[str, float]:
    if "=" not in text:
        return text
    try:
        pairs = (pair.rsplit("=", 1) for pair in listed_names(text))
        return {name.strip(): float(weight) for name, weight in pairs}
    except ValueError:
        raise ArgumentTypeError(f"write weights as yes=2,no=1, not “{text}”") from None

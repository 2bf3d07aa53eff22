"""Our default tree beside J48, rpart and scikit-learn at their defaults, on the same folds."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, mean

import numpy as np
from sklearn import datasets

from benchmarks.kit.frame import Cell, Options, Sheet
from benchmarks.kit.learners import Learner, learners
from benchmarks.kit.tables import from_file, reference_file
from dtree_core.dataset import Dataset
from dtree_core.folds import assign_folds
from dtree_core.rules import Task
from dtree_core.table import as_column, as_table

NAMES = ("ours", "J48", "rpart", "scikit-learn")
N_FOLDS = 10
LARGE = 10_000  # rows: such a table needs no second dealing of the folds

REFERENCE: dict[Task, str] = {
    "classification": "labor kyphosis iris penguins vote credit_g letter adult",
    "regression": "cu_summary cpu auto_mpg",
}
TEXTBOOK = "weather_nominal weather_numeric loan watermelon_2 watermelon_2_alpha watermelon_3"
TEXTBOOK += " contact_lenses"

# The default was not tuned on these.
WEKA_EXAMPLES = Path("/usr/share/doc/weka/examples")
FROM_WEKA = "breast-cancer diabetes glass ionosphere segment-challenge soybean unbalanced"
FROM_SCIKIT_LEARN: dict[Task, str] = {
    "classification": "wine breast_cancer digits",
    "regression": "diabetes",
}
FROM_R: dict[Task, dict[str, str]] = {  # each with its target last
    "classification": {
        "biopsy": "MASS::biopsy[-1]",
        "birthwt": "MASS::birthwt[c(2:9, 1)]",
        "crabs": "MASS::crabs[c(2, 4:8, 1)]",
        "stagec": "rpart::stagec[c(3:8, 2)]",
        "survey": "MASS::survey[c(2:12, 1)]",
    },
    "regression": {
        "airquality": "airquality[c(2:6, 1)]",
        "Boston": "MASS::Boston[-12]",
        "Cars93": "MASS::Cars93[c(3, 7:26, 5)]",
        "ChickWeight": "ChickWeight[c(2, 4, 1)]",
        "quakes": "quakes[c(1:3, 5, 4)]",
        "solder": "rpart::solder",
    },
}

Tables = Iterator[tuple[str, Dataset]]


def reference_tables(names: str, task: Task) -> Tables:
    for name in names.split():
        if content := reference_file(name):
            yield name, from_file(content, task)


def other_tables(task: Task) -> Tables:
    for name in FROM_SCIKIT_LEARN[task].split():
        cells, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        data = Dataset.from_columns(as_table(cells).columns, as_column(y, "y"), task)
        yield f"{name} (scikit-learn)", data
    for name in FROM_WEKA.split() if task == "classification" and WEKA_EXAMPLES.exists() else []:
        yield f"{name} (Weka)", from_file((WEKA_EXAMPLES / f"{name}.arff").read_bytes())
    for name, rows in FROM_R[task].items() if shutil.which("Rscript") else []:
        command = ["Rscript", "-e", f"write.csv({rows}, row.names = FALSE, na = '')"]
        if content := subprocess.run(command, capture_output=True, check=False).stdout:
            yield f"{name} (R)", from_file(content, task)


def cross_validate(learner: Learner, data: Dataset, seeds: range) -> tuple[float, float]:
    """Accuracy in percent, or R², and the mean number of leaves."""
    losses, leaves = [], []
    for seed in seeds:
        folds = assign_folds(data, N_FOLDS, seed)
        learner.load(data, folds)
        for fold in range(N_FOLDS):
            n_leaves, *predicted = learner.ask("score", fold)
            misses = data.y[folds == fold] - predicted
            losses.append(misses != 0 if data.n_classes else misses**2)
            leaves.append(n_leaves)
    loss = float(np.concatenate(losses).mean())
    return 100 * (1 - loss) if data.n_classes else 1 - loss / float(data.y.var()), mean(leaves)


def compare(title: str, tables: Tables, started: dict[str, Learner], options: Options) -> Sheet:
    rows: list[dict[str, Cell]] = []
    figures: dict[str, list[float]] = {}
    for table, data in tables:
        if not options.wants(table) or (options.quick and data.n_rows > 150):
            continue
        first = 1000 * options.seed + 1  # never the seed of the folds inside our own fit
        seeds = range(first, first + (1 if data.n_rows > LARGE else options.rounds))
        able = [name for name in NAMES if data.n_classes or name != "J48"]
        found = {n: cross_validate(started[n], data, seeds) for n in able if n in started}
        row = {
            f"{name}, {unit}": pair[place]
            for place, unit in enumerate(["%" if data.n_classes else "R²", "leaves"])
            for name, pair in found.items()
        }
        for column, figure in row.items():
            figures.setdefault(column, []).append(figure)
        rows.append({"Table": table, "Rows": data.n_rows, **row})
    means = {c: (geometric_mean if "leaves" in c else mean)(each) for c, each in figures.items()}
    return Sheet(title, rows and [*rows, {"Table": "**Mean**", **means}])


def run(options: Options) -> list[Sheet]:
    groups = {"Textbook tables": reference_tables(TEXTBOOK, "classification")}
    for task, names in REFERENCE.items():
        groups[f"Reference tables, {task}"] = reference_tables(names, task)
        groups[f"Other tables, {task}"] = other_tables(task)
    with learners(NAMES) as started:
        return [compare(title, tables, started, options) for title, tables in groups.items()]

"""Datasets for the tests, made without the file reader and its guesses."""

import csv
import gzip

import numpy as np

from dtree_core.dataset import Dataset
from dtree_core.fit import fit
from dtree_core.progress import finish
from dtree_core.table.column import Column, ColumnSpec


def column(name, cells):
    """A category if any cell is text, otherwise a number. None is a gap."""
    levels = tuple(sorted({cell for cell in cells if isinstance(cell, str)}))
    codes = {level: code for code, level in enumerate(levels)}
    values = np.array([codes.get(cell, cell) for cell in cells], dtype=np.float64)
    return Column(ColumnSpec(name, "category" if levels else "number", levels), values)


def dataset(columns, weights=None):
    """From cells by column name. The last column is the target: classes if it is text."""
    *features, target = (column(name, cells) for name, cells in columns.items())
    task = "classification" if target.spec.levels else "regression"
    return Dataset.from_columns(features, target, task, weights)


def read_columns(path):
    """Only an empty cell is a gap, and a column is numeric if all its other cells are."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        columns = {name: cells for name, *cells in zip(*csv.reader(file), strict=True)}
    for name, cells in columns.items():
        try:
            columns[name] = [float(cell) if cell else None for cell in cells]
        except ValueError:
            columns[name] = [cell or None for cell in cells]
    return columns


def random_columns(seed, n_rows, shapes, n_classes=2, gaps=0.0):
    """Columns that resemble one another and the target; 0 classes give a numeric target.

    In `shapes`, "n" is a continuous column, "n40" one with 40 values, "c6" a category with 6.
    """
    random = np.random.default_rng(seed)
    hidden, signal, columns = random.normal(size=n_rows), np.zeros(n_rows), {}
    for index, shape in enumerate(shapes.split()):
        values = random.choice([-1, 1]) * hidden + random.normal(size=n_rows)
        signal += np.sin(values * random.uniform(0.5, 2))
        cells = values.round(6).tolist()
        if shape[1:]:
            codes = np.argsort(np.argsort(values)) * int(shape[1:]) // n_rows
            names = random.permutation(int(shape[1:]))
            cells = [f"v{names[c]:03}" if shape[0] == "c" else c / (1 + index % 2) for c in codes]
        is_gap = random.random(n_rows) < gaps * (index != 1)
        columns[f"x{index}"] = np.where(is_gap, None, np.array(cells, dtype=object)).tolist()
    y = (signal + random.normal(size=n_rows) * 0.5).round(9)  # sin's last bit differs in wasm
    classes = np.argsort(np.argsort(y)) * n_classes // n_rows
    return columns | {"y": [f"k{each:02}" for each in classes] if n_classes else y.tolist()}


def random_dataset(seed, n_rows, shapes, n_classes=2, gaps=0.0, weighted=False):
    weights = np.random.default_rng(seed).uniform(0.5, 3, n_rows) if weighted else None
    return dataset(random_columns(seed, n_rows, shapes, n_classes, gaps), weights)


def fitted(data, algorithm="cart", *, edits=(), second_file=None, previous=None, **settings):
    settings = {"algorithm": algorithm, **settings}
    return finish(fit(data, settings, edits=edits, validation=second_file, previous=previous))

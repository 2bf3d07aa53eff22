"""The tables that the suites learn from. This module also runs inside Pyodide."""

from __future__ import annotations

import gzip
import os
from pathlib import Path

import numpy as np

from dtree_core.dataset import Dataset
from dtree_core.rules import Task
from dtree_core.table import read_table
from dtree_core.table.column import Column, ColumnSpec

KINDS = ("continuous", "16 values", "categories")  # "mixed" takes them in turn
N_LEVELS = 8
N_TELLING = 10  # the other columns are noise


def made_up(
    seed: int,
    n_rows: int,
    kind: str = "continuous",
    n_classes: int = 2,
    n_columns: int = 20,
    gaps: float = 0,
) -> Dataset:
    """The target is a noisy, curved function of the first columns, cut into equal classes."""
    random = np.random.default_rng(seed)
    features, signal, before = [], random.normal(size=n_rows), np.zeros(n_rows)
    for index in range(n_columns):
        own_kind = KINDS[index % len(KINDS)] if kind == "mixed" else kind
        spec = ColumnSpec(f"x{index}", "number")
        if own_kind == "continuous":
            values = effect = random.normal(size=n_rows)
        elif own_kind == "16 values":
            values = random.integers(16, size=n_rows, dtype=np.int64) / 1
            effect = (values - 7.5) / 4.6
        else:
            spec = ColumnSpec(spec.name, "category", tuple(f"v{k}" for k in range(N_LEVELS)))
            codes = random.integers(N_LEVELS, size=n_rows, dtype=np.int64)
            values, effect = codes / 1, random.normal(size=N_LEVELS)[codes]
        if index < N_TELLING:
            signal += (2 * np.sin(1.5 * effect) + effect * before) * 0.8**index
            before = effect
        if gaps:
            values = np.where(random.random(n_rows) < gaps, np.nan, values)
        features.append(Column(spec, values))
    if not n_classes:
        return Dataset.from_columns(
            features, Column(ColumnSpec("y", "number"), signal), "regression"
        )
    edges = np.quantile(signal, np.arange(1, n_classes) / n_classes)
    target = ColumnSpec("y", "category", tuple(f"class {k:02}" for k in range(n_classes)))
    return Dataset.from_columns(features, Column(target, np.searchsorted(edges, signal) / 1))


def as_csv(data: Dataset) -> bytes:
    """With six decimals for continuous values, and no gaps."""
    specs, lines = [*data.features, data.target], []
    pattern = ",".join("%s" if spec.levels else "%.7g" for spec in specs) + "\n"
    for start in range(0, data.n_rows, 50_000):
        part = slice(start, start + 50_000)
        columns = [
            np.array(spec.levels)[values.astype(np.intp)] if spec.levels else values.round(6)
            for spec, values in zip(specs, [*data.cells[:, part], data.y[part]], strict=True)
        ]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        lines.append("".join(pattern % row for row in rows).encode())
    return b"".join([",".join(spec.name for spec in specs).encode() + b"\n", *lines])


def reference_file(name: str) -> bytes | None:
    """A public table from the folder that DTREE_REFERENCE names, if it is set."""
    if not (folder := os.environ.get("DTREE_REFERENCE")):
        return None
    (path,) = Path(folder, "data").glob(f"{name}.csv*")
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def from_file(content: bytes, task: Task = "classification") -> Dataset:
    return Dataset.from_table(read_table(content), task=task)

"""From a large file to the first tree on the page, at default settings: its time and its heap."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from benchmarks.kit.frame import Cell, Options, Sheet, seconds
from benchmarks.kit.page import TREE, visits
from benchmarks.kit.tables import as_csv, made_up

# Rows, their kind, and whether pandas and scikit-learn do the same job.
CASES = [
    (100_000, "continuous", True),
    (100_000, "16 values", True),
    (1_000_000, "continuous", False),
]


def natively(path: Path) -> None:
    frame = pd.read_csv(path)
    DecisionTreeClassifier().fit(frame.iloc[:, :-1], frame.iloc[:, -1])


def run(options: Options) -> list[Sheet]:
    rows: list[dict[str, Cell]] = []
    with visits() as (folder, new_visit):
        path = folder / "large.csv"
        for n_rows, kind, has_peer in CASES:
            if not options.wants(case := f"{n_rows:,} × 21 {kind}"):
                continue
            size = path.write_bytes(as_csv(made_up(options.seed, options.rows(n_rows), kind)))
            ours, theirs = [], []
            for _ in range(options.rounds if has_peer else 1):
                visit = new_visit()
                ours.append(visit.seconds(partial(visit.open, path), TREE))
                theirs += [seconds(partial(natively, path))] if has_peer else []
            rows.append(
                {
                    "Case": case,
                    "File, MB": size / 1e6,
                    "Page, s": median(ours),
                    "pandas and scikit-learn, s": median(theirs) if theirs else None,
                    "Theirs ÷ ours": median(theirs) / median(ours) if theirs else None,
                    "Heap, MB": visit.heap_megabytes(),
                }
            )
    return [Sheet("From the file to the first tree on screen", rows)]

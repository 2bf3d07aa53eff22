"""Prediction beside scikit-learn, natively.

Each library grows its own tree on the same 100,000 rows of 20 continuous columns, to the same
depth, and then predicts 1,000,000 new rows from one array through its public `predict`.
The times are medians of interleaved runs. The goal is a ratio of at most 2.
"""

from __future__ import annotations

from functools import partial

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.kit.frame import Cell, Options, Sheet, medians
from dtree_core import TreeClassifier, TreeRegressor

N_COLUMNS = 20
CASES = {
    "classes, depth 4": (TreeClassifier, DecisionTreeClassifier, 4, np.float64),
    "classes, depth 10": (TreeClassifier, DecisionTreeClassifier, 10, np.float64),
    "classes, depth 10, float32": (TreeClassifier, DecisionTreeClassifier, 10, np.float32),
    "classes, full depth": (TreeClassifier, DecisionTreeClassifier, None, np.float64),
    "numbers, depth 10": (TreeRegressor, DecisionTreeRegressor, 10, np.float64),
}


def run(options: Options) -> list[Sheet]:
    random = np.random.default_rng(options.seed)
    X, new = (random.normal(size=(options.rows(n), N_COLUMNS)) for n in (100_000, 1_000_000))
    signal = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 3] + random.normal(size=len(X)) / 2
    rows: list[dict[str, Cell]] = []
    for case, (ours, theirs, depth, dtype) in CASES.items():
        if not options.wants(case):
            continue
        y = (signal > 0).astype(np.intp) if ours is TreeClassifier else signal
        mine, peer = ours("cart", max_depth=depth).fit(X, y), theirs(max_depth=depth).fit(X, y)
        given = new.astype(dtype, copy=False)
        jobs = {"ours": partial(mine.predict, given), "peer": partial(peer.predict, given)}
        times = medians(jobs, options.rounds)
        rows.append(
            {
                "Case": case,
                "Leaves": mine.get_n_leaves(),
                "scikit-learn's leaves": int(peer.get_n_leaves()),
                "Ours, s": times["ours"],
                "scikit-learn, s": times["peer"],
                "Ratio": times["ours"] / times["peer"],
            }
        )
    return [Sheet(f"Predicting {len(new):,} rows", rows)]

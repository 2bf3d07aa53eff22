"""Our core, scikit-learn or YDF as a learner. learners.py describes the requests."""

from __future__ import annotations

import ctypes
import gc
import sys
import time
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import numpy as np

from dtree_core import routing
from dtree_core.arrays import Floats, Mask
from dtree_core.dataset import Dataset
from dtree_core.fit import fit
from dtree_core.progress import finish
from dtree_core.table.column import Column, ColumnSpec


class Ours:
    def __init__(self, data: Dataset) -> None:
        self.data = data

    def grow(self, criterion: str, depth: int) -> list[float]:
        settings: dict[str, object] = {"algorithm": "j48"}
        if criterion != "j48":
            settings = {"algorithm": "cart", "criterion": criterion, "max_depth": depth or None}
        data, start = self.data, time.perf_counter()
        features = list(map(Column, data.features, data.cells))
        fresh = Dataset.from_columns(features, Column(data.target, data.y), data.task)
        tree = finish(fit(fresh, settings)).tree
        return [time.perf_counter() - start, tree.n_leaves]

    def score(self, held: Mask) -> list[float]:
        training = self.data.take(np.flatnonzero(~held))
        tree = finish(fit(training, {"prune_small_tables": True})).tree
        return [tree.n_leaves, *routing.predict(tree, self.data.cells[:, held])]


class ScikitLearn(Ours):
    def tree(self, **settings: object) -> Any:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        kind = DecisionTreeClassifier if self.data.n_classes else DecisionTreeRegressor
        return kind(random_state=0, **settings)

    def grow(self, criterion: str, depth: int) -> list[float]:
        """Categories go in as their codes, which is less work than finding subsets."""
        tree = self.tree(criterion=criterion, max_depth=depth or None)
        cells = self.data.cells.T.astype(np.float32, order="F")  # the form that suits it best
        start = time.perf_counter()
        tree.fit(cells, self.data.y)
        return [time.perf_counter() - start, tree.get_n_leaves()]

    def score(self, held: Mask) -> list[float]:
        columns = [
            values[:, None] if spec.has_order else values[:, None] == np.arange(len(spec.levels))
            for spec, values in zip(self.data.features, self.data.cells, strict=True)
        ]
        cells = np.hstack(columns).astype(np.float32)
        tree = self.tree().fit(cells[~held], self.data.y[~held])
        return [tree.get_n_leaves(), *tree.predict(cells[held])]


class Ydf(Ours):
    def grow(self, criterion: str, depth: int) -> list[float]:
        """A forest of one tree on all rows and columns. For classes it always uses entropy."""
        import ydf

        data = self.data
        columns: dict[str, Any] = {"y": data.labels if data.n_classes else data.y}
        for spec, values in zip(data.features, data.cells, strict=True):
            if spec.has_order:
                columns[spec.name] = values.astype(np.float32)
            else:
                codes = np.nan_to_num(values, nan=-1).astype(np.intp)
                columns[spec.name] = np.array([*spec.levels, ""], dtype=np.bytes_)[codes]
        learner = ydf.RandomForestLearner(
            label="y",
            task=ydf.Task.CLASSIFICATION if data.n_classes else ydf.Task.REGRESSION,
            num_trees=1,
            bootstrap_training_dataset=False,
            num_candidate_attributes=-1,
            compute_oob_performances=False,
            max_depth=depth + 1 if depth else -1,  # it counts the root as 1
            min_examples=1,
            min_vocab_frequency=1,
            num_threads=1,
        )
        start = time.perf_counter()
        model = learner.train(columns, verbose=0)
        return [time.perf_counter() - start, (model.num_nodes() + 1) // 2]


LEARNERS = {"dtree_core": Ours, "scikit-learn": ScikitLearn, "ydf": Ydf}


def load(n_rows: int, *n_levels: int) -> tuple[Dataset, Floats]:
    table = np.fromfile("table.bin").reshape(-1, n_rows)
    *features, target = (
        ColumnSpec(f"x{i}", "category" if n else "number", tuple(f"v{k:04}" for k in range(n)))
        for i, n in enumerate(n_levels)
    )
    rows = np.arange(n_rows)
    return Dataset(tuple(features), target, table[:-2], table[-2], None, rows), table[-1]


def tidy() -> None:
    gc.collect()
    with suppress(OSError):  # only glibc keeps freed memory and can be asked to give it back
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def main(name: str) -> None:
    print(name, "" if name == "dtree_core" else version(name), flush=True)
    for request, *words in map(str.split, sys.stdin):
        reply: list[float] = [0]
        if request == "load":
            data, folds = load(*map(int, words))
            learner = LEARNERS[name](data)
        elif request == "grow":
            reply = learner.grow(words[0], int(words[1]))
        elif request == "score":
            reply = learner.score(folds == int(words[0]))
        else:
            tidy()
        print(*reply, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])

"""CPython and Pyodide both run this file, so both must give the trees that it records.

WebAssembly's whole numbers are 32 bits wide, and its logarithm differs in the last bit.
"""

import zlib

import numpy as np
import pytest
from pytest import approx

from dtree_core.dataset import Dataset
from dtree_core.table.column import Column, ColumnSpec
from tests.support.tables import fitted, random_dataset
from tests.support.trees import outline


def fingerprint(tree):
    return tree.n_leaves, zlib.crc32(repr(outline(tree)).encode())


RUNS = {
    "id3": ({"n_classes": 3}, {"algorithm": "id3"}),
    "c45": ({"gaps": 0.05}, {"algorithm": "c45", "max_depth": 10}),
    "j48": ({"n_classes": 7, "gaps": 0.05}, {"algorithm": "j48"}),
    "cart": ({"n_classes": 7, "gaps": 0.1, "weighted": True}, {}),
    "folds": ({}, {"prune": "cost-complexity", "folds": 3, "criterion": "entropy"}),
    "regression": ({"n_classes": 0, "gaps": 0.05}, {"prune": "reduced-error"}),
}
# From CPython. After a deliberate change of a rule, copy the new figures from the failures.
RECORDED = {
    "id3": (572, 278960869),
    "c45": (235, 4047024063),
    "j48": (334, 1615406477),
    "cart": (852, 594274799),
    "folds": (21, 2119910403),
    "regression": (166, 3053428805),
}


@pytest.mark.parametrize("name", RUNS)
def test_trees_with_many_ties(name):
    table, settings = RUNS[name]
    tree = fitted(random_dataset(8, 1500, "n n400 n12 c5 c14", **table), **settings).tree
    assert fingerprint(tree) == RECORDED[name]


@pytest.mark.parametrize("algorithm", ["id3", "j48", "cart"])
@pytest.mark.parametrize("n_classes", [2, 7])
@pytest.mark.parametrize("kind", ["continuous", "few values", "category"])
def test_the_square_of_a_large_class_does_not_overflow(algorithm, n_classes, kind):
    rows = np.arange(70_000)
    values = rows / 1 if kind == "continuous" else rows // 10_000 / 1
    spec = ColumnSpec("x", *(("category", tuple("abcdefg")) if kind == "category" else ("number",)))
    labels = np.where(rows < 60_000, 0, 1 + rows % (n_classes - 1))
    target = Column(ColumnSpec("y", "category", tuple("ABCDEFG"[:n_classes])), labels / 1)
    tree = fitted(Dataset.from_columns([Column(spec, values)], target), algorithm, max_depth=1).tree
    assert tree.summary.value[-1].tolist() == [0, *np.bincount(labels)[1:]]
    assert algorithm == "j48" or tree.score[0] == approx(
        tree.summary.impurity[0] - tree.summary.impurity[-1] / 7
    )
    shares = np.bincount(labels) / 70_000
    impurity = 1 - shares @ shares if algorithm == "cart" else -shares @ np.log2(shares)
    assert tree.summary.impurity[0] == approx(impurity)

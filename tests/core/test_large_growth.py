"""Tables large enough to take the engine's faster ways, checked against brute force."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.brute_force import audit
from tests.support.slow_pruning import by_estimated_errors, shape
from tests.support.tables import dataset, fitted, random_columns, random_dataset
from tests.support.trees import assert_same_tree

METHODS = {
    "id3": {"algorithm": "id3"},
    "c45": {"algorithm": "c45", "max_depth": 12},
    "c45 with mean gain": {"algorithm": "c45", "mean_gain_rule": True},
    "j48": {"algorithm": "j48", "prune": "none"},
    "cart": {"algorithm": "cart"},
    "cart with limits": {"criterion": "entropy", "min_samples_leaf": 3, "min_samples_split": 8},
    "one against the rest": {"algorithm": "cart", "categories": "one-vs-rest", "max_depth": 9},
}
TABLES = {
    "sorted columns": {"shapes": "n n n290 n5"},
    "sorted columns with gaps": {"shapes": "n n n290 c3", "gaps": 0.1, "n_classes": 3},
    "weighted sorted columns": {"shapes": "n n290 n", "weighted": True, "n_classes": 3},
    "counted, then sorted": {"shapes": "n200 n250 n240 n230 n220 n210 n200", "n_classes": 4},
    "counted, then sorted, with gaps": {"shapes": "n200 n250 n240 n230 n220 n210", "gaps": 0.1},
    "many classes": {"shapes": "n n n16 c4", "n_classes": 12},
    "many classes, gaps and weights": {"shapes": "n n n16", "n_classes": 7, "gaps": 0.05}
    | {"weighted": True},
    "many levels": {"shapes": "c150 c40 c12 c100 c90"},
    "many levels and classes": {"shapes": "c90 c30 c11 c7", "n_classes": 10, "gaps": 0.05},
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("method", METHODS)
def test_every_node_of_a_classifier(method, table):
    limits = {"max_depth": 6} if "gaps" in table and "cart" not in method else {}
    data = random_dataset(len(method + table), 330, **TABLES[table])
    audit(fitted(data, **METHODS[method] | limits))


@pytest.mark.parametrize("table", [name for name in TABLES if "classes" not in name])
@pytest.mark.parametrize("min_samples_leaf", [1, 4])
def test_every_node_of_a_regression_tree(table, min_samples_leaf):
    data = random_dataset(min_samples_leaf, 330, **TABLES[table] | {"n_classes": 0})
    audit(fitted(data, min_samples_leaf=min_samples_leaf, max_depth=9))


@pytest.mark.parametrize("n_classes", [0, 2, 7])
def test_the_top_of_a_tree_on_long_columns_with_outliers(n_classes):
    columns = random_columns(3, 1200, "n n n600", n_classes, gaps=0.02)
    columns["x0"][:4] = [1e300, -1e300, 0.0, -0.0]
    audit(fitted(dataset(columns), max_depth=3))


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_rows_held_out_have_no_say_in_growing(algorithm):
    data = random_dataset(4, 400, "n n n9 c5", 3, gaps=0.05)
    audit(fitted(data, algorithm, validation="share", max_depth=5))


def test_j48_does_not_cut_between_crowded_values():
    columns = random_columns(5, 400, "n n")
    columns["x0"] = [cell * 3e-4 for cell in columns["x0"]]
    audit(fitted(dataset(columns), "j48", prune="none"))


def test_more_columns_than_one_table_of_counts_holds():
    audit(fitted(random_dataset(6, 60, "n5 c3 " * 70, 3), max_depth=3))


@pytest.mark.parametrize("n_classes", [0, 3])
@pytest.mark.parametrize("n_rows", [40, 300])
@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1e15, 1e300])
def test_values_of_any_size(scale, n_rows, n_classes):
    columns = random_columns(7, n_rows, "n n9", n_classes)
    for name in ("x0", "x1"):
        columns[name] = [cell * scale for cell in columns[name]]
    audit(fitted(dataset(columns), max_depth=4))


@pytest.mark.parametrize("algorithm", ["id3", "c45", "j48", "cart"])
def test_columns_that_are_empty_constant_or_ordered(algorithm):
    columns = random_columns(8, 300, "c7 n c4", 3, gaps=0.1)
    data = dataset({"empty": [None] * 300, "constant": [2.5] * 300, "one": ["a"] * 300} | columns)
    features = [replace(spec, ordered=spec.name == "x0") for spec in data.features]
    audit(fitted(replace(data, features=tuple(features)), algorithm, max_depth=5))


@pytest.mark.parametrize("n_classes", [0, 2, 7])
def test_weights_that_differ_ten_thousandfold(n_classes):
    weights = 10 ** np.random.default_rng(9).uniform(-2, 2, 300)
    data = dataset(random_columns(9, 300, "n n12 c5", n_classes, gaps=0.05), weights)
    audit(fitted(data, max_depth=5))


@pytest.mark.parametrize("algorithm", ["j48", "c45", "cart"])
def test_subtree_raising_on_a_larger_tree(algorithm):
    data = random_dataset(10, 300, "n c3 n9 c4", 3, gaps=0.1)
    result = fitted(data, algorithm, prune="error-based", max_depth=10)
    assert result.tree.raised.any()
    assert shape(result.tree) == by_estimated_errors(result)


@pytest.mark.slow
@pytest.mark.parametrize("n_classes", [0, 2, 7])
def test_a_million_rows_split_as_their_weighted_thousand_do(n_classes):
    data = random_dataset(11, 1000, "n n n16 c6", n_classes, gaps=0.02)
    copies = data.take(np.tile(np.arange(1000), 1000))
    weighted = replace(data, weights=np.full(1000, 1000.0))
    assert_same_tree(fitted(copies, max_depth=8).tree, fitted(weighted, max_depth=8).tree)

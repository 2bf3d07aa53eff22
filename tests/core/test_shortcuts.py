"""Each of the engine's shortcuts against the plain way, natively and in WebAssembly."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_core.arrays import scatter, sort
from dtree_core.criteria import ENTROPY, GINI
from dtree_core.grow import grow, grow_each, prepare, sorted_columns
from dtree_core.grow.dealing import by_branch
from dtree_core.grow.subsets import saved_by_subsets
from dtree_core.messages import InputError
from dtree_core.progress import finish
from dtree_core.tree import Stop
from tests.support.brute_force import audit
from tests.support.slow_pruning import by_estimated_errors, shape
from tests.support.tables import dataset, fitted, random_columns, random_dataset
from tests.support.trees import assert_same_tree


@pytest.mark.parametrize("offset", [0, 1e9, -1e300])
def test_sort_is_exact_where_single_precision_is_not(offset):
    values = np.random.default_rng(0).normal(size=3000) * (abs(offset) * 1e-9 or 1) + offset
    values[::300] = [np.nan, -np.nan, 0.0, -0.0, 1e308, -1e308, 5e-324, -5e-324, 1, 1]
    order, in_order = sort(values)
    np.testing.assert_array_equal(in_order, np.sort(values))
    np.testing.assert_array_equal(values[order], in_order)
    assert sorted(order) == list(range(len(values)))


def test_scatter_keeps_every_bit_at_the_ends_of_its_range():
    values = np.array([2**52, 2**52 + 1, 2**62 + 12345, 2**63 - 2**53], np.int64)
    assert scatter(values, np.array([3, 2, 1, 0]), 4).tolist() == values.tolist()[::-1]


@pytest.mark.parametrize("n_branches", [1, 2, 3, 9])
def test_dealing_is_a_stable_sort_by_branch(n_branches):
    random = np.random.default_rng(n_branches)
    lines = np.array([random.permutation(200) for _ in range(4)])
    kept = random.permutation(200)[:150]
    branch = dict(zip(kept.tolist(), random.integers(n_branches, size=150).tolist(), strict=True))
    deal = by_branch(kept, np.array(list(branch.values())), 200, n_branches)
    dealt = deal(sorted_columns.pack(lines, lines % 7 * 83), lines)
    expected = [
        sorted(filter(branch.__contains__, line), key=branch.get) for line in lines.tolist()
    ]
    assert sorted_columns.ids_of(dealt).tolist() == expected
    assert (sorted_columns.labels_of(dealt) == np.array(expected) % 7 * 83).all()


@pytest.mark.parametrize("largest", [2**17 - 1, 2**17])
def test_entropy_terms_of_counts_are_those_of_weights(largest):
    counts = np.arange(largest - 2000, largest + 1)
    assert ENTROPY.whole_term(counts).tolist() == ENTROPY.term(counts * 1.0).tolist()


@pytest.mark.parametrize("width", [np.intp, np.int64])
@pytest.mark.parametrize("n_classes", [3, 12])
@pytest.mark.parametrize("largest", [255, 256])
@pytest.mark.parametrize(
    ("criterion", "impurity"),
    [(ENTROPY, lambda p: -p @ np.log2(p)), (GINI, lambda p: 1 - p @ p)],
)
def test_every_subset_saves_what_the_formula_says(criterion, impurity, largest, n_classes, width):
    random = np.random.default_rng(n_classes)
    counts = np.zeros((n_classes, 4, 6), width)
    for group in range(6):
        counts[random.permutation(n_classes)[:3], :, group] = random.integers(1, 9, (3, 4))
    counts[counts[:, 0, 0].argmax(), 0, 0] += largest - counts[..., 0].sum()

    def cost(part):
        by_class = part.sum(axis=1)
        return part.sum() * impurity(by_class[by_class > 0] / part.sum())

    saved = saved_by_subsets(criterion, counts, np.full(6, 0.5))
    for subset in range(1, 8):
        inside = (subset << 1 >> np.arange(4)) % 2 == 1
        groups = counts.transpose(2, 0, 1)
        expected = [cost(g) - cost(g[:, inside]) - cost(g[:, ~inside]) for g in groups]
        assert saved[subset] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("n_classes", [2, 5, 12])
@pytest.mark.parametrize(
    ("algorithm", "gaps"), [("cart", 0), ("cart", 0.05), ("id3", 0), ("id3", 0.001)]
)
def test_counts_by_subtraction_give_the_tree_of_counts_by_weight(algorithm, gaps, n_classes):
    """Weighted rows are always counted one by one."""
    data = random_dataset(n_classes, 4000, "n4 n9 c2 c2 " * 14, n_classes, gaps)
    data = replace(data, y=np.where(data.cells[1] == 0, 0, data.y))  # some nodes lack classes
    plain, heavy = (
        fitted(replace(data, weights=weights), algorithm, max_depth=4).tree
        for weights in (None, np.ones(4000))
    )
    assert_same_tree(plain, heavy)


@pytest.mark.parametrize("n_rows", [255, 256, 65_535, 65_536])
def test_classes_summed_side_by_side_do_not_spill_over(n_rows):
    """One class has nearly all the rows, so its sum nearly fills its part of the number."""
    x = np.random.default_rng(n_rows).permutation(n_rows) + 0.5
    y = np.where(x > n_rows - 6, np.floor(x) - n_rows + 7, 0)
    data = dataset({"x": x.tolist(), "y": [f"k{each:.0f}" for each in y]})
    tree = fitted(data, max_depth=1).tree
    assert tree.forks.splits.threshold[0] == n_rows - 6
    before = 1 - ((n_rows - 6) ** 2 + 6) / n_rows**2
    assert tree.score[0] == pytest.approx(before - 5 / n_rows, rel=1e-7)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("algorithm", "n_classes"), [("cart", 0), ("cart", 3), ("id3", 2), ("j48", 3)]
)
@pytest.mark.parametrize("n_folds", [2, 5])
def test_trees_grown_side_by_side_are_those_grown_alone(algorithm, n_classes, weighted, n_folds):
    columns = random_columns(n_folds, 400, "n n n9 c4", n_classes)
    columns["x0"][7] = None  # so one fold has no gap, and no use for surrogates
    data = dataset(columns, np.random.default_rng(1).uniform(0.5, 2, 400) if weighted else None)
    edits = [{"path": [], "action": "split", "feature": "x0", "threshold": 0.1}] * (n_folds == 5)
    rules = fitted(data, algorithm, max_depth=5).rules
    prepared = finish(prepare(data, rules))
    row_sets = [np.flatnonzero(np.arange(400) % n_folds != fold)[::-1] for fold in range(n_folds)]
    together = finish(grow_each(data, rules, prepared, row_sets, edits))
    for tree, rows in zip(together, row_sets, strict=True):
        alone = finish(grow(data, rules, prepared.copy(), rows, edits))
        assert_same_tree(tree, alone)
        assert tree.forks.surrogates.node.tolist() == alone.forks.surrogates.node.tolist()


@pytest.mark.parametrize("gaps", [0, 0.01, 0.3])
@pytest.mark.parametrize("weighted", [False, True])
def test_raising_with_rows_at_rest_is_raising_with_all_of_them(gaps, weighted):
    tables = (random_dataset(seed, 200, "n c3 n9", 3, gaps, weighted) for seed in range(3))
    results = [fitted(data, "c45", prune="error-based", max_depth=8) for data in tables]
    assert any(result.tree.raised.any() for result in results)
    for result in results:
        assert shape(result.tree) == by_estimated_errors(result)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("value", [0.1, 1e15 + 0.125, -7e-200, 3e99])
def test_equal_targets_are_pure_and_keep_their_value(value, weighted):
    weights = np.random.default_rng(2).uniform(0.1, 9, 2000) if weighted else None
    tree = fitted(dataset({"x": list(range(2000)), "y": [value] * 2000}, weights)).tree
    assert (tree.stop.tolist(), tree.prediction.tolist()) == ([Stop.PURE], [value])


def test_one_target_that_differs_in_its_last_bit_is_found():
    y = [0.1] * 20_000 + [float(np.nextafter(0.1, 1))]
    tree = fitted(dataset({"x": list(range(len(y))), "y": y})).tree
    assert tree.weight.tolist() == [20_001, 20_000, 1]


def test_j48_tells_crowded_columns_from_roomy_ones_in_one_block():
    columns = random_columns(13, 400, "n n n")
    for name, scale in (("x0", 1e-4), ("x1", 3e-3)):
        columns[name] = [cell * scale for cell in columns[name]]
    audit(fitted(dataset(columns), "j48", prune="none"))


def test_more_entries_than_an_item_can_number_are_refused(monkeypatch):
    monkeypatch.setattr(sorted_columns, "MOST_ENTRIES", 300)
    data = random_dataset(14, 300, "n n n", gaps=0.3)
    assert fitted(data, "cart").tree.n_leaves > 1
    for too_many, algorithm in ((data, "id3"), (random_dataset(14, 301, "n"), "cart")):
        with pytest.raises(InputError, match="at most 300 rows"):
            fitted(too_many, algorithm)

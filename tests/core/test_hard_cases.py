"""Growing, pruning and predicting on the tables of tests/cases, whose README gives the figures."""

from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from dtree_core import routing
from dtree_core.dataset import Dataset
from dtree_core.grow.survey import curve, survey
from dtree_core.table import as_category, conform, read_table
from dtree_core.tree import Stop
from tests.support.tables import fitted
from tests.support.trees import assert_same_tree

CASES = Path(__file__).parents[1] / "cases"
MIDPOINT_ALGORITHMS = ["id3", "c45", "cart"]


def table(name):
    return read_table(CASES / f"{name}.csv")


def case(name):
    return Dataset.from_table(table(name))


def about(figure):
    return approx(figure, abs=1e-6)


def at_root(result):
    return survey(result.data, result.rules, result.rows_at(0), result.data.n_rows)


def feature_at(result, node=0):
    return result.data.features[result.tree.forks.splits.feature[node]].name


def thresholds(result):
    return result.tree.forks.splits.threshold[~result.tree.is_leaf].tolist()


def n_right(result, data=None):
    data = data or result.data
    return (routing.predict(result.tree, data.cells) == data.y).sum()


def predictions(result, name):
    cells = conform(table(name), result.model.features)
    return [result.data.target.levels[label] for label in routing.predict(result.tree, cells)]


def in_other_orders(data):
    return [data.take(np.random.default_rng(seed).permutation(data.n_rows)) for seed in range(5)]


def test_tie_equal_gain():
    data = case("tie_equal_gain")
    choice = at_root(fitted(data, "id3")).choice
    assert choice.gain[:, 0] == about([0.264206] * 2)
    assert choice.tied.all()
    assert {feature_at(fitted(each, "id3")) for each in in_other_orders(data)} == {"soil"}
    assert feature_at(fitted(data, "id3", feature_order=["light"])) == "light"


def test_gain_ratio_three_roots():
    data = case("gain_ratio_three_roots")
    by_gain, by_ratio = fitted(data, "id3", log_base="e"), fitted(data, "c45")
    zhous = fitted(data, "c45", mean_gain_rule=True)
    assert [feature_at(each) for each in (by_gain, by_ratio, zhous)] == ["产地", "破损", "包装"]
    assert by_gain.tree.summary.impurity[0] * by_gain.rules.impurity_unit == about(0.562335)
    root = at_root(zhous)
    assert root.summary.impurity == about([0.811278])
    assert root.choice.gain[:, 0] == about([0.352130, 0.311278, 0.184243])
    assert root.candidates.split_information[:, 0] == about([2.125815, 1, 0.413817])
    assert root.choice.scores[:, 0] == about([0.165645, 0.311278, 0.445228])
    assert root.choice.mean_gain == about([0.282550])


def test_tie_in_leaf():
    data = case("tie_in_leaf")
    for each in in_other_orders(data):
        result = fitted(each, "id3")
        (tied,) = np.flatnonzero(result.tree.stop == Stop.NO_SPLIT)
        assert (result.tree.n_leaves, n_right(result)) == (2, 4)
        assert result.tree.summary.value[tied].tolist() == [1, 1]
        assert data.target.levels[result.tree.prediction[tied]] == "no"
    assert data.target.levels[fitted(data, class_order=["yes"]).tree.prediction[tied]] == "yes"


@pytest.mark.parametrize("algorithm", MIDPOINT_ALGORITHMS)
def test_xor(algorithm):
    assert fitted(case("xor"), algorithm).tree.stop.tolist() == [Stop.NO_GAIN]
    result = fitted(case("xor"), algorithm, min_gain=0)
    assert (result.tree.n_leaves, n_right(result)) == (4, 8)


@pytest.mark.parametrize("algorithm", ["auto", "j48", *MIDPOINT_ALGORITHMS])
@pytest.mark.parametrize("prune", ["none", "loss", "cost-complexity", "error-based"])
def test_one_class(algorithm, prune):
    result = fitted(case("one_class"), algorithm, prune=prune)
    assert result.tree.stop.tolist() == [Stop.PURE]
    assert str(result.tree.summary.impurity[0]) == "0.0"
    assert n_right(result) == 3


def test_same_class_leaves():
    whole = fitted(case("same_class_leaves"), "id3")
    folded = fitted(case("same_class_leaves"), "id3", fold_same_class=True)
    assert sorted(whole.tree.summary.value[1:].tolist()) == [[0, 5], [2, 3]]
    assert whole.tree.score[0] == about(0.236453)
    assert folded.tree.stop.tolist() == [Stop.SAME_CLASS]
    assert n_right(whole) == n_right(folded) == 8


@pytest.mark.parametrize("algorithm", MIDPOINT_ALGORITHMS)
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("threshold_close", [0.12342]),
        ("threshold_on_boundary", [0.4]),
        ("adjacent_floats", [0.3]),
        ("needs_double_precision", [1700000002.5]),
        ("number_used_twice", [13.5, 27.5]),
    ],
)
def test_thresholds_are_short_and_separate_the_rows(algorithm, name, expected):
    result = fitted(case(name), algorithm)
    assert thresholds(result) == expected
    assert n_right(result) == result.data.n_rows


def test_threshold_on_boundary():
    result = fitted(case("threshold_on_boundary"))
    assert predictions(result, "threshold_on_boundary.new") == ["none_seen", "seen", "none_seen"]


def test_repeated_values():
    result = fitted(case("repeated_values"), "id3")
    cuts = curve(result.data, result.rules, result.rows_at(0), 0)
    assert cuts.threshold.tolist() == [1.5, 2.5, 3.5]
    assert cuts.gain == about([0.142690, 0.229437, 0.224788])
    assert (thresholds(result)[0], n_right(result)) == (2.5, 7)


def test_id_columns():
    result, read = fitted(case("id_columns"), "id3"), table("id_columns")
    assert (feature_at(result), result.tree.score[0]) == ("出勤", about(0.75))
    by_code = Dataset.from_columns([as_category(read.column("学号"))], read.columns[-1])
    assert fitted(by_code, "id3").tree.score[0] == about(1)
    assert fitted(by_code, "c45").tree.score[0] == about(0.333333)


def test_none_and_na_are_values():
    result = fitted(case("none_and_na_are_values"), "id3")
    assert at_root(result).choice.gain[:, 0] == about([0.655639, 0.061278])
    assert result.tree.weight[1 + result.data.features[0].levels.index("None")] == 2


def test_coded_categories():
    as_number, (feature, target) = (
        fitted(case("coded_categories"), "id3"),
        table("coded_categories").columns,
    )
    assert as_number.data.target.levels == ("0", "1", "2")
    assert (thresholds(as_number)[0], as_number.tree.score[0]) == (3.5, about(0.764205))
    tree = fitted(Dataset.from_columns([as_category(feature)], target), "id3").tree
    assert (tree.n_children[0], tree.score[0]) == (4, about(1.530493))


def test_unseen_value():
    result = fitted(case("unseen_value"), "id3")
    assert predictions(result, "unseen_value.new") == ["yes", "no", "no", "yes"]
    cells = np.stack(conform(table("unseen_value.new"), result.model.features))
    ended = routing.ends(result.tree, cells)
    assert sorted(ended.rows[~result.tree.is_leaf[ended.nodes]]) == [0, 1]
    assert routing.answers(result.tree, cells)[:2].max(axis=1) == about([3 / 4, 7 / 10])


def test_missing_feature():
    result = fitted(case("missing_feature"), "c45")
    assert at_root(result).choice.gain[0] == about([0.275489])
    assert result.tree.summary.value[1:].tolist() == [[2.25, 0.25], [1.5, 3.5], [1.25, 1.25]]
    assert routing.answers(result.tree, np.array([[np.nan]]))[0] == about([0.5, 0.5])


def test_missing_target():
    result = fitted(case("missing_target"), "id3")
    assert (result.model.n_rows, result.data.target.levels) == (4, ("no", "yes"))
    assert result.tree.score[0] == about(1)
    assert [(note.key, note.values["n"]) for note in result.notes] == [
        ("fit.rows_without_target", 2)
    ]


def test_many_categories():
    data = case("many_categories")
    subsets, one = fitted(data).tree, fitted(data, categories="one-vs-rest").tree
    apart = [data.features[0].levels[level] for level in subsets.forks.splits.levels(0, 1)]
    assert apart == [f"K{number:02}" for number in range(3, 40, 4)]
    assert subsets.summary.impurity[0] - subsets.score[0] == about(0.375)
    assert one.summary.impurity[0] - one.score[0] == about(0.461538)


@pytest.mark.parametrize(
    ("name", "threshold", "means", "errors"),
    [
        ("regression_large_offset", 5.5, [1000000000.18, 1000000000.85], [0.8597, 0.018]),
        ("regression_uneven_sides", 4.5, [9.625, 6.75], [26.9688, 10.4375]),
    ],
)
def test_regression(name, threshold, means, errors):
    result = fitted(case(name))
    tree = result.tree
    assert thresholds(result)[0] == threshold
    assert tree.prediction[1:3] == approx(means, abs=1e-4)
    assert [tree.errors[0], tree.errors[1:3].sum()] == approx(errors, abs=1e-4)
    assert (tree.errors >= 0).all()


@pytest.mark.parametrize(
    ("cost", "alphas"), [("impurity", [0, 4 / 81, 49 / 162]), ("errors", [0, 1 / 36, 7 / 18])]
)
def test_prune_tied_links(cost, alphas):
    data, settings = case("prune_tied_links"), {"prune": "cost-complexity", "cost": cost}
    assert fitted(data, **settings).subtrees.alphas == approx(alphas)
    assert [fitted(data, **settings, alpha=alpha).tree.n_leaves for alpha in alphas] == [6, 2, 1]


def test_prune_entropy_loss():
    kept, folded = (
        fitted(case("prune_entropy_loss"), "id3", prune="loss", alpha=alpha)
        for alpha in (1.83, 2.3)
    )
    assert (kept.tree.n_leaves, folded.tree.n_leaves) == (3, 1)
    assert kept.subtrees.sum_leaves(kept.subtrees.cost) == about([6, 10.402263])
    assert kept.subtrees.alphas == about([0, 2.201132])


@pytest.mark.parametrize(
    ("settings", "n_leaves", "right"),
    [
        ({}, 4, 4),
        ({"prune": "reduced-error", "fold_ties": False}, 3, 6),
        ({"prune": "reduced-error"}, 2, 6),
        ({"max_depth": 0}, 1, 3),
    ],
)
def test_prune_validation(settings, n_leaves, right):
    data = case("prune_validation")
    held = data.like(table("prune_validation.valid"))
    result = fitted(data, "id3", second_file=held, **settings)
    assert (result.tree.n_leaves, n_right(result, held)) == (n_leaves, right)


def test_deep_chain():
    data = case("deep_chain")
    result = fitted(data, prune="cost-complexity", alpha=0)
    assert (result.tree.max_depth, result.tree.n_leaves, n_right(result)) == (1199, 1200, 1200)
    assert len(result.rows_at(result.tree.n_nodes - 1).rows) == 1
    for settings in ({"alpha": 1}, {"prune": "loss", "alpha": 1200}):
        pruned = fitted(data, **settings, previous=result)
        assert pruned.tree.n_leaves == 1
        assert_same_tree(pruned.grown, result.tree)


@pytest.mark.slow
def test_deep_chain_with_subtree_raising():
    assert fitted(case("deep_chain"), prune="error-based").tree.n_leaves < 1200

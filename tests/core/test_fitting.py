"""Settings, weights, validation rows, the user's own splits, and fitting again."""

import itertools
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import dtree_core
from dtree_core import measures, routing
from dtree_core.folds import assign_folds
from dtree_core.grow.edits import path_to
from dtree_core.messages import InputError
from dtree_core.prune import METHODS
from dtree_core.settings import PRESETS, defined
from dtree_core.tree import Stop
from tests.support.brute_force import audit
from tests.support.tables import dataset, fitted, random_dataset, read_columns
from tests.support.trees import assert_same_tree, outline

LOAN = read_columns(Path(dtree_core.__file__).parent / "samples" / "loan.csv")
MIXED = random_dataset(1, 120, "n c4 n6 c3", n_classes=3, gaps=0.05)
NUMERIC = random_dataset(2, 120, "n c4 n6", n_classes=0)


def features_used(result):
    splits = result.tree.forks.splits
    return [result.data.features[feature].name for feature in splits.feature if feature >= 0]


def refusal(data, *arguments, **settings):
    with pytest.raises(InputError) as caught:
        fitted(data, *arguments, **settings)
    return caught.value.message


def test_the_measures_in_bits_and_nats():
    age, label = LOAN["年龄"], LOAN["类别"]
    assert measures.information_gain(age, label) == approx(0.08300749985576883, abs=1e-12)
    assert measures.conditional_entropy(age, label) == approx(0.887943, abs=1e-6)
    assert measures.entropy("ab", base=math.e) == approx(math.log(2))
    assert measures.gini("aab") == approx(4 / 9)
    assert measures.gain_ratio("aaaa", "abab") == 0


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_the_loan_tree(algorithm):
    data = dataset(LOAN)
    result = fitted(data, algorithm)
    assert features_used(result) == ["有自己的房子", "有工作"]
    assert (result.tree.n_nodes, result.tree.n_leaves) == (5, 3)
    for alpha, n_leaves in ((8.26, 3), (8.27, 1)):
        assert fitted(data, algorithm, prune="loss", alpha=alpha).tree.n_leaves == n_leaves


def test_natural_logarithms_rescale_epsilon_and_alpha():
    data, in_nats = dataset(LOAN), {"algorithm": "id3", "log_base": "e"}
    assert [fitted(data, **in_nats, alpha=a).tree.n_leaves for a in (5.72, 5.73)] == [3, 1]
    assert [fitted(data, **in_nats, min_gain=e).tree.n_leaves for e in (0.291, 0.292)] == [3, 1]


def test_a_feature_used_under_one_branch_is_still_free_under_its_sibling():
    data = dataset({"a": [*"pppqqq"], "b": [*"uuvuuv"], "y": [*"kklmmn"]})
    assert features_used(fitted(data, "id3")) == ["a", "b", "b"]


@pytest.mark.parametrize(("algorithm", "prune"), list(itertools.product(PRESETS, METHODS)))
def test_any_method_prunes_any_tree_and_leaves_the_grown_one_alone(algorithm, prune):
    whole = fitted(MIXED, algorithm, prune="none", validation="share")
    before = outline(whole.tree), whole.tree.summary.value.tolist()
    result = fitted(MIXED, algorithm, prune=prune, validation="share", previous=whole)
    assert result.grown is whole.tree
    assert (outline(whole.tree), whole.tree.summary.value.tolist()) == before
    assert set(result.tree.origin) <= set(whole.tree.origin)
    assert fitted(MIXED, algorithm, prune=prune, max_depth=0).tree.n_nodes == 1


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        *((NUMERIC, {"algorithm": name}) for name in ("id3", "c45", "j48")),
        *((NUMERIC, {"prune": name}) for name in ("loss", "error-based")),
        (NUMERIC, {"criterion": "gini"}),
        (NUMERIC, {"prune": "cost-complexity", "validation_loss": "cross-entropy"}),
        (MIXED, {"criterion": "squared_error"}),
        (MIXED, {"algorithm": "id3", "criterion": "gini"}),
        (MIXED, {"algorithm": "c45", "categories": "subsets"}),
        (MIXED, {"prune": "reduced-error", "validation": "folds"}),
    ],
)
def test_an_undefined_combination_is_named_and_can_be_dropped(data, settings):
    name = list(settings)[-1]
    message = refusal(data, **settings)
    assert (message.key, message.values["name"]) == ("settings.not_defined", name)
    assert name not in defined({"algorithm": "cart", **settings}, data.task, data.n_rows)


@pytest.mark.parametrize(
    "settings",
    [
        {"max_depth": -1},
        {"max_depth": 2.5},
        {"max_leaves": 0},
        {"min_gain": math.nan},
        {"alpha": "big"},
        {"confidence": 0.9},
        {"fold_same_class": "perhaps"},
        {"class_weight": {"k00": -1}},
        {"depth": 3},
    ],
)
def test_a_bad_setting_is_named(settings):
    assert refusal(MIXED, **settings).values["name"] in settings


def test_class_weights_equal_the_same_weights_on_rows():
    by_row = replace(MIXED, weights=np.where(MIXED.y == 1, 2.5, 1.0))
    assert_same_tree(fitted(MIXED, class_weight={"k01": 2.5}).tree, fitted(by_row).tree)
    balanced = fitted(dataset(LOAN), "id3", class_weight="balanced")
    assert balanced.tree.summary.value[0] == approx([7.5, 7.5])
    audit(balanced)


def test_a_row_of_no_weight_is_left_out():
    weights = np.arange(15) % 3 / 1
    kept = dataset(LOAN, weights).table_rows
    assert kept.tolist() == np.flatnonzero(weights).tolist()
    for bad in (weights - 1, weights * 0, weights[1:], weights * np.nan):
        with pytest.raises(InputError):
            dataset(LOAN, bad)


@pytest.mark.parametrize("scale", [1e-6, 1e6])
@pytest.mark.parametrize("data", [random_dataset(1, 120, "n c4 n6"), NUMERIC])
def test_the_unit_of_the_weights_changes_no_split(data, scale):
    weighted = replace(data, weights=np.full(data.n_rows, scale))
    assert outline(fitted(weighted).tree)[0] == outline(fitted(data).tree)[0]


def test_a_share_of_each_class_is_held_out_by_seed():
    one, same, other = (fitted(MIXED, validation_share=0.25, random_state=s) for s in (1, 1, 2))
    assert np.bincount(one.validation.labels).tolist() == [10, 10, 10]
    assert sorted([*one.training, *one.validation.table_rows]) == list(range(120))
    assert set(one.training) == set(same.training) != set(other.training)


def test_folds_share_out_each_class_evenly():
    folds = assign_folds(MIXED, 10, seed=3)
    assert np.bincount(folds * 3 + MIXED.labels).tolist() == [4] * 30


@pytest.mark.parametrize("prune", ["cost-complexity", "reduced-error", "pre-pruning"])
@pytest.mark.parametrize("data", [MIXED, NUMERIC])
def test_named_rows_validate_as_a_second_file_does(data, prune):
    named = fitted(data, prune=prune, validation_rows=range(80, 120))
    filed = fitted(data.take(np.arange(80)), prune=prune, second_file=data.take(np.arange(80, 120)))
    assert_same_tree(named.tree, filed.tree)


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"validation_rows": [120]}, "fit.no_such_row"),
        ({"validation_rows": range(120)}, "fit.cannot_hold_out"),
        ({"validation": "rows"}, "fit.cannot_hold_out"),
        ({"validation": "file"}, "fit.no_validation_file"),
        ({"feature_order": ["nothing"]}, "fit.no_such_feature"),
        ({"class_order": ["nothing"]}, "fit.no_such_class"),
    ],
)
def test_rows_and_names_that_do_not_exist_are_refused(settings, key):
    assert refusal(MIXED, **settings).key == key


def test_fitting_again_gives_what_a_fresh_fit_gives():
    changes = [
        {"prune": "cost-complexity", "folds": 3},
        {"selection": "1se"},
        {"cost": "impurity"},
        {"folds": 4},
        {"random_state": 5},
        {"alpha": 0.02},
        {"prune": "loss"},
        {"log_base": "e"},
        {"alpha": None, "validation_loss": "cross-entropy"},
        {"validation": "share"},
        {"validation_share": 0.5},
        {"prune": "reduced-error"},
        {"prune": "error-based", "validation": None, "validation_share": None},
        {"confidence": 0.05, "fold_same_class": True},
        {"class_weight": "balanced"},
        {"edits": [{"path": [], "action": "split", "feature": "x3"}]},
        {"algorithm": "c45"},
        {"max_leaves": 4},
    ]
    settings, previous = {"max_depth": 4}, None
    for change in changes:
        settings |= change
        previous, fresh = fitted(MIXED, **settings, previous=previous), fitted(MIXED, **settings)
        assert_same_tree(previous.tree, fresh.tree)
        assert previous.model.alpha == fresh.model.alpha
        assert not fresh.curve or previous.curve.error.tolist() == fresh.curve.error.tolist()


def test_below_the_users_split_the_algorithm_goes_on_as_it_would_alone():
    edit = {"path": [], "action": "split", "feature": "x0", "threshold": 0.25}
    tree = fitted(NUMERIC, edits=[edit]).tree
    sides = [NUMERIC.take(np.flatnonzero((NUMERIC.cells[0] > 0.25) == side)) for side in (0, 1)]
    alone = [fitted(side).tree for side in sides]
    assert tree.by_user.tolist() == [True] + [False] * (tree.n_nodes - 1)
    assert tree.score[0] * 120 == approx(tree.errors[0] - sum(each.errors[0] for each in alone))
    probes = np.random.default_rng(0).permuted(NUMERIC.cells, axis=1)
    expected = np.where(probes[0] > 0.25, *(routing.predict(t, probes) for t in alone[::-1]))
    assert routing.predict(tree, probes) == approx(expected)


def test_the_user_can_split_stop_and_hand_back():
    data, by_age = dataset(LOAN), {"path": [], "action": "split", "feature": "年龄"}
    waiting = fitted(data, "id3", edits=[by_age | {"finish": False}]).tree
    assert waiting.stop.tolist() == [Stop.NONE, Stop.USER, Stop.USER, Stop.USER]
    assert waiting.score[0] == approx(0.083007, abs=1e-6)
    edits = [
        by_age | {"finish": False},
        {"path": [{"feature": "年龄", "level": "青年"}], "action": "grow"},
    ]
    assert features_used(fitted(data, "id3", edits=edits)) == ["年龄", "有工作"]
    stop = {"path": [{"feature": "有自己的房子", "level": "无房子"}], "action": "leaf"}
    assert fitted(data, "id3", edits=[stop]).tree.n_leaves == 2
    dormant = fitted(data, "id3", edits=[by_age, stop])
    assert_same_tree(dormant.tree, fitted(data, "id3", edits=[by_age]).tree)
    undone = fitted(data, "id3", edits=[by_age, {"path": [], "action": "grow"}])
    assert_same_tree(undone.tree, fitted(data, "id3").tree)
    subset = fitted(data, edits=[by_age | {"levels": ["老年"]}]).tree
    assert subset.summary.impurity[0] - subset.score[0] == approx(0.44)


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize(
    "settings",
    [{"alpha": 1e6}, {"confidence": 1e-6}, {"prune": "pre-pruning"}, {"fold_same_class": True}],
)
def test_pruning_spares_the_users_split(algorithm, settings):
    path = path_to(fitted(MIXED, algorithm, **settings).grown, MIXED.features, 1)
    edits = [{"path": path, "action": "split", "feature": "x0", "finish": False}]
    result = fitted(MIXED, algorithm, edits=edits, **settings)
    assert result.tree.by_user[1] and not result.tree.is_leaf[1]

"""The estimators beside scikit-learn and pandas."""

import pickle
import subprocess
import sys
from pathlib import Path
from unittest import SkipTest

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier, BaggingRegressor
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import estimator_checks_generator

from dtree_core import InputError, TreeClassifier, TreeRegressor, read_table
from dtree_core.rules import Rules
from dtree_core.samples import sample_path
from dtree_core.settings import SETTINGS

ROOT = Path(__file__).parents[2]
# The copies of a repeated row fall into different folds, and a row with a weight into one.
WHERE_FOLDS_PRUNE = {"check_sample_weight_equivalence_on_dense_data"}
# A tree that is grown until its leaves are pure has no mixed leaf for a class weight to tip.
WHERE_LEAVES_ARE_PURE = {"check_class_weight_classifiers"}
CANNOT_APPLY = {
    TreeClassifier(): WHERE_FOLDS_PRUNE,
    TreeRegressor(): WHERE_FOLDS_PRUNE,
    TreeClassifier("id3"): WHERE_LEAVES_ARE_PURE,
    TreeClassifier("j48"): set(),
    TreeRegressor("cart"): set(),
}


@pytest.fixture(scope="module")
def penguins():
    frame = pd.read_csv(sample_path("penguins.csv")).astype({"island": "category"})
    return frame.drop(columns="species"), frame["species"]


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
@pytest.mark.parametrize("estimator", CANNOT_APPLY, ids=repr)
def test_scikit_learns_checks(estimator):
    failures, n_checks = {}, 0
    for instance, check in estimator_checks_generator(estimator):
        n_checks += 1
        try:
            check(instance)
        except SkipTest:
            continue
        except Exception as error:
            failures[check.func.__name__] = repr(error)[:600]
    assert n_checks > 50
    assert failures.keys() <= CANNOT_APPLY[estimator], failures


def test_every_setting_is_a_parameter():
    assert TreeClassifier().get_params().keys() == SETTINGS.keys()
    regression = Rules("regression", prune="cost-complexity")
    suiting = {name for name, setting in SETTINGS.items() if setting.applies(regression)}
    assert suiting <= TreeRegressor().get_params().keys() < SETTINGS.keys()
    assert repr(clone(TreeClassifier("id3", alpha=2))) == "TreeClassifier(algorithm='id3', alpha=2)"


def test_a_search_over_a_pipeline_in_joblib_workers(penguins):
    scale = make_column_transformer((StandardScaler(), ["body_mass_g"]), remainder="passthrough")
    pipeline = make_pipeline(scale.set_output(transform="pandas"), TreeClassifier())
    grid = {"treeclassifier__algorithm": ["c45", "cart"], "treeclassifier__max_depth": [1, 4]}
    searches = [
        GridSearchCV(pipeline, grid, cv=3, n_jobs=n_jobs, error_score="raise").fit(*penguins)
        for n_jobs in (1, 2)
    ]
    scores = [search.cv_results_["mean_test_score"].tolist() for search in searches]
    assert scores[0] == scores[1]
    assert searches[1].best_params_["treeclassifier__max_depth"] == 4
    assert searches[1].best_score_ > 0.9


def test_in_ensembles():
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 2))
    boosted = AdaBoostClassifier(
        TreeClassifier("cart", max_depth=1), n_estimators=20, random_state=0
    )
    assert cross_val_score(boosted, X, X.sum(axis=1) > 0, cv=2, scoring="roc_auc").min() > 0.95
    bagged = BaggingRegressor(TreeRegressor("cart"), n_estimators=5, random_state=0)
    assert cross_val_score(bagged, X, X.sum(axis=1), cv=2).min() > 0.8


@pytest.mark.parametrize("algorithm", ["c45", "cart"])
def test_a_data_frame_gives_the_tree_of_its_file(penguins, algorithm):
    X, y = penguins
    from_file = TreeClassifier(algorithm).fit(
        read_table(sample_path("penguins.csv")), target="species"
    )
    for frame in (X, X.convert_dtypes(), X.astype(object)):
        model = TreeClassifier(algorithm).fit(frame, y)
        assert model.export() == from_file.export()
        assert model.predict(frame.iloc[:, ::-1]).tolist() == from_file.predict(X).tolist()
    assert TreeClassifier(algorithm).fit(X.assign(species=y)).export() == from_file.export()
    assert model.feature_names_in_.tolist() == list(X)
    with pytest.raises(InputError, match="island"):
        model.predict(X.drop(columns="island"))


@pytest.mark.parametrize(
    "y",
    [
        np.array([10, 2, 2, 1], np.int16),
        np.array([2**62, 2**62 + 1, 5, 5]),
        np.array([True, False, False, True]),
        np.array(["b", "a", "?", "NA"]),
        pd.Series([10, 2, 2, 1], index=[7, 5, 3, 1], dtype="Int64"),
        pd.Series(
            ["hi", "lo", "lo", "mid"], dtype=pd.CategoricalDtype(["lo", "mid", "hi", "x"], True)
        ),
    ],
    ids=lambda y: str(y.dtype),
)
def test_classes_come_back_as_they_were_given(y):
    X = np.arange(4.0)[:, None]
    model = TreeClassifier("cart").fit(X, y)
    assert repr(model.predict(X).tolist()) == repr(y.tolist())
    assert model.classes_.tolist() == sorted(set(y.tolist()))
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == y.tolist()
    assert model.score(X, y) == 1


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int16])
@pytest.mark.parametrize(("algorithm", "depth"), [("cart", None), ("j48", 5), ("cart", 0)])
def test_an_array_is_predicted_as_its_rows_are(algorithm, depth, dtype):
    random = np.random.default_rng(0)
    X, new = ((random.normal(size=(n, 3)) * 4).round(1) for n in (400, 9000))
    model = TreeClassifier(algorithm, max_depth=depth).fit(X, np.abs(X.sum(axis=1)).astype(int))
    for array in (new.astype(dtype), np.asfortranarray(new)[::-1], np.vstack([new, [np.nan] * 3])):
        assert np.array_equal(model.predict(array), model.predict(array.tolist()))
        assert np.array_equal(model.predict_proba(array), model.predict_proba(array.tolist()))


def test_rows_without_a_class_are_set_aside_with_a_note():
    for y in ([1, None, 0, 0], pd.Series([1, None, 0, 0], dtype="Int64")):
        model = TreeClassifier("id3").fit([[0], [1], [2], [3]], y)
        assert repr(model.classes_.tolist()) == "[0, 1]"
        assert "no target value: 1" in model.notes_[0]


def test_classes_from_an_iterator_and_truth_values_as_numbers():
    X = [[1], [2]]
    assert TreeClassifier("cart").fit(X, iter([True, False])).score(X, [1, 0]) == 1
    assert TreeClassifier("cart").fit(X, [1, 0]).score(X, [True, True]) == 0.5


def test_class_weights_and_ties_go_by_the_given_classes():
    X, y = [[0]] * 4, [2.0, 2.0, 10.0, 10.0]
    assert TreeClassifier("id3").fit(X, y).predict([[0]]) == [10]  # "10" comes before "2"
    assert TreeClassifier("id3", class_order=[2.0]).fit(X, y).predict([[0]]) == [2]
    weighted = TreeClassifier("id3", class_weight={2.0: 3}).fit(X, y)
    assert weighted.predict_proba([[0]]).tolist() == [[0.75, 0.25]]


def test_scores_and_importances_match_scikit_learns(penguins):
    random = np.random.default_rng(0)
    X, weights = random.normal(size=(200, 3)).astype(np.float32), random.random(200)
    y = X[:, 0] + X[:, 1] ** 2
    limits = {"max_depth": 3, "min_samples_leaf": 10}  # in smaller nodes, columns tie
    ours, theirs = TreeRegressor("cart", **limits), DecisionTreeRegressor(**limits)
    assert ours.fit(X, y).feature_importances_ == pytest.approx(
        theirs.fit(X, y).feature_importances_
    )
    assert ours.score(X, y, weights) == pytest.approx(
        r2_score(y, ours.predict(X), sample_weight=weights)
    )
    stump = TreeClassifier("cart", max_depth=1).fit(*penguins)
    assert stump.score(*penguins) == accuracy_score(penguins[1], stump.predict(penguins[0]))


def test_validation_rows_come_as_a_table_or_as_a_pair():
    training, held = (ROOT / "tests" / "cases" / f"prune_validation{e}.csv" for e in ("", ".valid"))
    frame, second = pd.read_csv(training), pd.read_csv(held)
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    pair = second.iloc[:, :-1], second.iloc[:, -1]
    model = TreeClassifier("id3", prune="reduced-error", fold_ties=False)
    assert model.fit(read_table(training), validation_data=read_table(held)).get_n_leaves() == 3
    assert model.fit(X, y, validation_data=pair).get_n_leaves() == 3
    assert model.fit(X.values, y.values, validation_data=pair).get_n_leaves() == 3


def test_the_pruning_path_and_small_tables():
    table = read_table(sample_path("loan.csv"))
    path = TreeClassifier("id3", prune="loss", alpha=0).fit(table).pruning_path_
    assert path.n_leaves.tolist() == [3, 1]
    assert 8.26 < path.alphas[1] < 8.27
    assert TreeClassifier().fit(table).model_.rules.prune != "none"
    assert TreeClassifier(prune_small_tables=False).fit(table).model_.rules.prune == "none"


def test_a_pickle_holds_no_rows_and_errors_cross_between_processes():
    X = np.random.default_rng(0).normal(size=(20_000, 5))
    assert len(pickle.dumps(TreeClassifier("cart", max_depth=2).fit(X, X[:, 0] > 0))) < 10_000
    with pytest.raises(NotFittedError) as raised:
        TreeRegressor().predict(X)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_only_numpy_is_needed():
    script = """
import sys
import dtree_core
assert "numpy" not in sys.modules
sys.modules.update(dict.fromkeys(["sklearn", "pandas", "scipy", "chardet", "python_calamine"]))
from dtree_core import *
model = load(TreeClassifier().fit([["a", 1], ["b", None]] * 9, [0, 1] * 9).to_dict())
print(model.predict([["b", 2]])[0], entropy("ab"))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout == "1 1.0\n", ran.stderr

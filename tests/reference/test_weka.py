"""Weka's J48 and Id3, node for node."""

import pytest
from pytest import approx

from dtree_core import routing
from tests.support.peers import assert_matches
from tests.support.tables import fitted

COMPLETE_CATEGORIES = ["contact_lenses", "loan", "watermelon_2", "weather_nominal"]
SMALL = [*COMPLETE_CATEGORIES, "credit_g", "iris", "kyphosis", "labor", "penguins", "vote"]
SMALL += ["watermelon_2_alpha", "watermelon_3", "weather_numeric"]
J48_RUNS = {
    "default": {},
    "unpruned": {"prune": "none"},
    "no_raising": {"subtree_raising": False},
    "cf_0.1_m_5": {"confidence": 0.1, "min_samples_leaf": 5},
    "unpruned_m_1": {"prune": "none", "min_samples_leaf": 1},
}


def assert_same_predictions(tree, data, run):
    predicted = routing.predict(tree, data.cells)
    assert (predicted == data.y).mean() == approx(run["training"]["accuracy"])
    if "predictions" in run:
        assert [data.target.levels[label] for label in predicted] == run["predictions"]
    for each in run.get("probabilities_for_rows_with_missing", []):
        assert routing.answers(tree, data.cells[:, [each["row"]]])[0] == approx(each["p"], abs=1e-6)


@pytest.mark.parametrize("table", [*SMALL, "adult", "letter"])
def test_j48(expected, table):
    data, runs = expected(table, "j48")
    for name, run in runs.items():
        tree = fitted(data, "j48", **J48_RUNS[name]).tree
        for node, theirs, _ in assert_matches(tree, data, run["tree"]):
            if not 0 < theirs["n"] < 0.01:  # Weka calls any two weights within 1e-6 a tie
                assert data.target.levels[tree.prediction[node]] == theirs["prediction"]
            if split := theirs.get("split"):
                assert tree.score[node] == approx(split["gain_ratio"], abs=1e-6)
                assert tree.raised[node] == split.get("raised", False)
                if "threshold" in split:
                    assert tree.forks.splits.threshold[node] == split["threshold"]
        assert_same_predictions(tree, data, run)


@pytest.mark.parametrize("table", COMPLETE_CATEGORIES)
def test_id3(expected, table):
    data, runs = expected(table, "id3")
    tree = fitted(data, "id3", empty_branches=True).tree
    for node, theirs, _ in assert_matches(tree, data, runs["default"]["tree"]):
        if "split" in theirs:
            assert tree.score[node] == approx(theirs["split"]["gain"])
    assert_same_predictions(tree, data, runs["default"])

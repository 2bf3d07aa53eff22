"""The scores against scikit-learn's, and `dtree evaluate`."""

import json

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as peer
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_core import metrics
from dtree_core.cli import main
from dtree_core.evaluate import evaluate, importance
from dtree_core.evaluate.report import report
from dtree_core.progress import finish
from dtree_core.routing import answers
from dtree_core.samples import sample_path
from tests.support.tables import fitted, random_dataset

IRIS = str(sample_path("iris.csv"))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("algorithm", "depth"), [("cart", 1), ("c45", 4)])
def test_scores_of_classes(algorithm, depth, weighted):
    data = random_dataset(0, 200, "n c4 n", 4, gaps=0.1, weighted=weighted)
    result = finish(evaluate(data, {"algorithm": algorithm, "max_depth": depth}, n_folds=2))
    scored, found = result.headline, report(result)["classification"]
    pair, weights = (scored.labels, scored.predicted), {"sample_weight": scored.weights}
    assert scored.score["value"] == pytest.approx(peer.accuracy_score(*pair, **weights))
    np.testing.assert_allclose(found["confusion"], peer.confusion_matrix(*pair, **weights))
    assert found["macro_f1"] == pytest.approx(peer.f1_score(*pair, average="macro", **weights))

    rates = peer.precision_recall_fscore_support(*pair, **weights, zero_division=np.nan)
    for key, expected in zip(["precision", "recall", "f1", "weight"], rates, strict=True):
        np.testing.assert_allclose(np.array([c[key] for c in found["classes"]], float), expected)
    chances = np.concatenate([answers(tree, rows.cells) for tree, rows in scored.parts]).round(12)
    for label, each in enumerate(found["classes"]):
        one_class = (scored.labels == label, chances[:, label])
        assert each["auc"] == pytest.approx(peer.roc_auc_score(*one_class, **weights))
        curve = peer.roc_curve(*one_class, **weights, drop_intermediate=False)
        np.testing.assert_allclose(scored.roc(label), curve[:2])


@pytest.mark.parametrize("weighted", [False, True])
def test_scores_of_numbers(weighted):
    data = random_dataset(0, 150, "n n", 0, weighted=weighted)
    result = finish(evaluate(data, {"algorithm": "cart", "max_depth": 3}))
    scored = result.headline
    pair, weights = (scored.actual, scored.predicted), {"sample_weight": scored.weights}
    assert report(result)["regression"] == pytest.approx(
        {
            "rmse": peer.root_mean_squared_error(*pair, **weights),
            "mae": peer.mean_absolute_error(*pair, **weights),
            "r_squared": peer.r2_score(*pair, **weights),
        }
    )


@pytest.mark.parametrize(
    ("n_classes", "Peer"), [(3, DecisionTreeClassifier), (0, DecisionTreeRegressor)]
)
def test_importance(n_classes, Peer):
    data = random_dataset(1, 500, "n n n n", n_classes, weighted=True)
    theirs = Peer(max_depth=3).fit(data.cells.T, data.y, data.weights)
    ours = importance(fitted(data, max_depth=3).tree, 4)
    np.testing.assert_allclose(ours, theirs.feature_importances_)


@pytest.mark.parametrize("n_right", [0, 9, 14])
def test_interval(n_right):
    expected = binomtest(n_right, 14).proportion_ci(method="wilson")
    assert metrics.share_interval(n_right / 14, 14) == pytest.approx(tuple(expected), abs=1e-4)


def test_the_command_labels_every_score(capsys):
    assert main(["evaluate", IRIS, "--algorithm", "j48", "--compare", "--sizes"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].startswith("Cross-validated accuracy 9")
    # Weka's J48 has 5 leaves on iris, and gets 147 of its 150 training rows right.
    assert lines[1:4] == [
        "Baseline: always Iris-setosa 33.3%",
        "Training accuracy 98.0%",
        "Leaves 5",
    ]
    assert f"j48 5 {lines[0].split()[-1]}" in lines
    assert any(line.startswith("lowest") for line in lines)


def test_a_test_file_with_other_column_order_and_a_new_class(tmp_path, capsys):
    (table := tmp_path / "table.csv").write_text("x,z,y\n1,u,a\n2,u,a\n8,u,b\n9,v,b\n")
    (test := tmp_path / "test.csv").write_text("y,z,x\na,u,0\nb,u,3\nb,w,7\nc,u,9\n")
    assert main(["evaluate", str(table), "--test", str(test), "--format", "json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["scores"][0]["kind"], found["scores"][0]["value"]) == ("test", 0.5)
    assert found["classification"]["confusion"] == [[1, 0], [1, 1], [0, 1]]


@pytest.mark.parametrize(
    "flags", [["--outer-folds", "1"], ["--outer-folds", "0"], ["--test", IRIS]]
)
def test_bad_requests_are_refused(flags, capsys):
    assert main(["evaluate", IRIS, *flags]) == 2
    assert capsys.readouterr().out == ""

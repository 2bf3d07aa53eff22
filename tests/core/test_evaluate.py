"""The headline score is honest, and the figures around it add up."""

import numpy as np
import pytest

from dtree_core.evaluate import evaluate
from dtree_core.evaluate.compare import algorithms, rival
from dtree_core.evaluate.report import report
from dtree_core.evaluate.shortfall import shortfall
from dtree_core.evaluate.sizes import size_curve, training_errors
from dtree_core.fit import fit
from dtree_core.messages import InputError
from dtree_core.progress import finish
from dtree_core.routing import predict
from tests.support.tables import dataset, fitted, random_columns, random_dataset

BY_FOLDS = {"algorithm": "cart", "prune": "cost-complexity", "folds": 3}
BY_SHARE = {"algorithm": "cart", "prune": "cost-complexity", "validation": "share"}
BY_ROWS = {"algorithm": "id3", "prune": "reduced-error", "validation_rows": list(range(0, 60, 3))}


def evaluated(data, settings, **more):
    return finish(evaluate(data, settings, **more))


def noise(seed, n_rows):
    random = np.random.default_rng(seed)
    columns = {f"x{i}": random.normal(size=n_rows).tolist() for i in range(4)}
    return dataset(columns | {"y": random.permutation(["a", "b"] * (n_rows // 2)).tolist()})


@pytest.mark.parametrize("prune", ["cost-complexity", "reduced-error"])
def test_pure_noise_is_not_flattered(prune):
    """Nothing can beat 50% here. The rows that chose the pruning say otherwise."""
    settings = {"algorithm": "cart", "prune": prune, "validation": "share"}
    runs = [evaluated(noise(seed, 80), settings, n_folds=3) for seed in range(30)]
    headline, validation, training = np.mean([[s.score["value"] for s in r.all] for r in runs], 0)
    assert headline == pytest.approx(0.5, abs=0.03)  # about 2.5 standard errors
    assert validation > 0.55
    assert training > 0.6


def test_the_lowest_cross_validated_error_flatters_and_the_headline_does_not():
    runs = [evaluated(noise(seed, 60), BY_FOLDS, n_folds=3) for seed in range(25)]
    assert np.mean([1 - run.fit.curve.error.min() for run in runs]) > 0.54
    assert np.mean([run.headline.score["value"] for run in runs]) == pytest.approx(0.5, abs=0.035)


@pytest.mark.parametrize("settings", [BY_FOLDS, BY_SHARE, {"algorithm": "j48"}])
def test_it_equals_a_plain_loop(settings):
    data = random_dataset(0, 70, "n c4 n8", 3, gaps=0.1)
    result = evaluated(data, settings, n_folds=4)
    assert sorted(result.headline.table_rows) == list(range(70))
    n_right = 0
    for _, hidden in result.headline.parts:
        others = data.take(np.setdiff1d(data.table_rows, hidden.table_rows))
        n_right += (predict(finish(fit(others, settings)).tree, hidden.cells) == hidden.y).sum()
    assert result.headline.score["value"] == pytest.approx(n_right / 70)
    assert result.headline.score["kind"] == "cross-validated"


@pytest.mark.parametrize("n_classes", [3, 0])
@pytest.mark.parametrize("settings", [BY_FOLDS, BY_SHARE])
def test_row_order_changes_nothing(settings, n_classes):
    data = random_dataset(1, 60, "n5 c3 n4", n_classes, gaps=0.1, weighted=True)
    mixed = data.take(np.random.default_rng(0).permutation(60))
    one, other = (report(evaluated(each, settings, n_folds=3)) for each in (data, mixed))
    assert one == other


def test_a_fold_just_under_the_size_of_a_small_table_is_still_pruned():
    result = evaluated(random_dataset(0, 51, "n n"), {})
    assert result.fit.rules.prune != "none"
    assert all(each.rules == result.fit.rules for each in result.repeats)


def test_named_validation_rows_prune_every_fold_and_are_never_scored():
    result = evaluated(random_dataset(0, 60, "c3 c4"), BY_ROWS)
    named = BY_ROWS["validation_rows"]
    assert sorted([*result.headline.table_rows, *named]) == list(range(60))
    assert all(sorted(each.validation.table_rows) == named for each in result.repeats)
    assert [(s.kind, s.optimistic) for s in result.all] == [
        ("cross-validated", False),
        ("validation", True),
        ("training", True),
    ]


@pytest.mark.parametrize("n_rows", [200, 6000])
def test_an_alpha_picked_by_validation_rows_is_scored_on_other_rows(n_rows):
    result = evaluated(random_dataset(0, n_rows, "n9 c4"), BY_SHARE | {"alpha": 0.01})
    assert not set(result.headline.table_rows) & set(result.fit.validation.table_rows)
    assert not result.headline.optimistic
    assert result.headline.kind == ("test" if n_rows > 5000 else "cross-validated")


def test_an_alpha_picked_from_a_cross_validated_curve():
    data, settings = random_dataset(2, 90, "n n c4"), BY_FOLDS | {"validation": "folds"}
    automatic = evaluated(data, settings, n_folds=3)
    alphas = automatic.fit.subtrees.alphas
    at_the_mark = settings | {"alpha": alphas[automatic.fit.curve.lowest]}
    assert evaluated(data, at_the_mark, n_folds=3).headline.score == automatic.headline.score

    bare = evaluated(data, settings | {"alpha": alphas[-1]}, n_folds=3)
    assert bare.headline.optimistic
    assert [each.tree.n_leaves for each in bare.repeats] == [1, 1, 1]
    assert not evaluated(data, {"algorithm": "cart", "alpha": 0.01}).headline.optimistic


def test_a_new_alpha_grows_no_tree():
    data = random_dataset(0, 100, "n n")
    first = evaluated(data, BY_SHARE | {"alpha": 0.01})
    second = evaluated(data, BY_SHARE | {"alpha": 0.05}, previous=first)
    assert all(a.grown is b.grown for a, b in zip(first.repeats, second.repeats, strict=True))
    assert second.headline.score == evaluated(data, BY_SHARE | {"alpha": 0.05}).headline.score


def test_own_splits_are_optimistic_except_on_a_test_file():
    data, test = random_dataset(0, 60, "n n"), random_dataset(1, 30, "n n")
    edits = [{"path": [], "action": "split", "feature": "x1", "finish": False}]
    result = evaluated(data, {"algorithm": "cart"}, edits=edits)
    assert result.headline.optimistic
    assert {each.tree.n_leaves for each in result.repeats} == {2}
    tested = evaluated(data, {"algorithm": "cart"}, edits=edits, test=test).headline
    assert (tested.kind, tested.optimistic, len(tested.actual)) == ("test", False, 30)


def test_the_training_rows_are_refused_as_a_test_file():
    data = random_dataset(0, 30, "n c3", gaps=0.1)
    with pytest.raises(InputError, match="very rows"):
        evaluated(data, {}, test=data.take(np.arange(30)[::-1]))


def test_class_weights_steer_the_tree_and_not_the_score():
    data = dataset({"x": [1.0] * 20, "y": ["a"] * 15 + ["b"] * 5})
    score = evaluated(data, {"class_weight": {"b": 100}}).headline.score
    assert (score["value"], score["baseline"]) == (0.25, 0.75)


def test_the_fewest_rows():
    assert evaluated(dataset({"x": [1, 2], "y": ["a", "b"]}), {}).headline.score["value"] == 0
    with pytest.raises(InputError, match="at least 2 rows"):
        evaluated(dataset({"x": [1], "y": ["a"]}), {})


@pytest.mark.parametrize("settings", [BY_SHARE, BY_ROWS])
def test_rivals_are_scored_on_the_same_rows(settings):
    result = evaluated(random_dataset(0, 60, "c3 c4"), settings, n_folds=3)
    for name in algorithms("classification"):
        other = finish(rival(result, name))
        assert other.headline.table_rows.tolist() == result.headline.table_rows.tolist()
        assert all(each.rules == other.fit.rules for each in other.repeats)
        assert name in ("auto", other.fit.rules.algorithm)


def test_a_large_table_has_the_same_test_rows_whatever_the_method():
    data = random_dataset(0, 6000, "n9 c4")
    rows = [evaluated(data, each).headline.table_rows for each in (BY_SHARE, {"algorithm": "id3"})]
    assert rows[0].tolist() == rows[1].tolist()


@pytest.mark.parametrize(("algorithm", "n_classes"), [("cart", 3), ("cart", 0), ("c45", 2)])
def test_each_size_has_its_subtrees_training_error_and_an_alpha_that_gives_it(algorithm, n_classes):
    data = dataset(random_columns(3, 80, "n c4 n6", n_classes, gaps=0.15))
    result = fitted(data, algorithm, prune="cost-complexity", folds=2)
    for size in size_curve(result, training_errors(result))["sizes"]:
        tree = result.subtrees.subtree(size["step"])
        losses = tree.loss(predict(tree, data.cells), data.y)
        assert size["training"] == pytest.approx(losses.mean(), abs=1e-12)
        assert result.subtrees.step_at(size["alpha"]) == size["step"]


def lowest_loss(tree, cost, alpha, node=0):
    below = [lowest_loss(tree, cost, alpha, child) for child in tree.children(node)]
    return min(cost[node] + alpha, sum(below) if below else np.inf)


def test_a_shortfall_is_reported_exactly_where_a_lower_loss_exists():
    data, seen = random_dataset(4, 60, "c3 c2 n4", 2), set()
    result = None
    for alpha in np.linspace(0.05, 6, 60):
        result = fitted(data, "id3", prune="loss", alpha=alpha, previous=result)
        cost = result.subtrees.cost
        reached = (cost[result.tree.origin[result.tree.is_leaf]] + alpha).sum()
        best, found = lowest_loss(result.grown, cost, alpha), shortfall(result)
        assert found["is_now"] == (best < reached - 1e-9)
        if found["is_now"]:
            assert (found["loss"], found["best_loss"]) == pytest.approx((reached, best))
        seen.add(found["is_now"])
    assert seen == {True, False}

"""The commands behind the lab, the regions, the rules and the Evaluate view."""

import numpy as np
import pytest

from dtree_core.evaluate.compare import on_a_sample
from dtree_core.evaluate.sizes import MOST_SIZES
from dtree_core.progress import finish
from dtree_core.routing import predict
from dtree_core.samples import sample_path
from dtree_core.workspace.compare import SAMPLE_ROWS, SAMPLED_PAST
from dtree_core.workspace.scores import evaluation
from tests.support.files import CASES
from tests.support.workspace import Opened, loan


def table(n_rows, n_columns, classes=True):
    random = np.random.default_rng(0)
    x = random.normal(size=(n_rows, n_columns)).round(3)
    y = (x.sum(axis=1) + random.normal(size=n_rows)).round(3)
    lines = [",".join([*"abcd"[:n_columns], "y"])]
    targets = np.where(y > 0, "yes", "no") if classes else y
    lines += [",".join(map(str, [*row, each])) for row, each in zip(x, targets, strict=True)]
    return "\n".join(lines).encode()


def regions(opened, node=0, columns=(), zoom=False):
    return opened.ask("decision_regions", step=None, node=node, columns=columns, zoom=zoom)


def rules(opened, node=0, order="tree", label=None, offset=None):
    return opened.ask("rules_page", step=None, node=node, order=order, label=label, offset=offset)


def test_the_loan_table_misses_the_lowest_loss_between_two_alphas():
    lab = loan(prune="loss", alpha=8).ask("pruning_lab")
    assert [(s["alpha"], s["n_leaves"]) for s in lab["curve"]["sizes"]] == [(0, 3), (8.265, 1)]
    missed = lab["shortfall"]
    assert (missed["since"], missed["until"]) == pytest.approx((7.282, 8.265), abs=5e-4)
    assert (missed["is_now"], missed["n_leaves"], missed["best_n_leaves"]) == (True, 3, 1)
    assert not loan(prune="loss", alpha=8.265).ask("pruning_lab")["shortfall"]["is_now"]


def test_a_long_curve_is_thinned_but_keeps_every_small_tree():
    opened = Opened(table(2500, 2, False), algorithm="cart", prune="cost-complexity", folds=2)
    lab, before = opened.ask("pruning_lab"), opened.fit()
    every, kept = before.subtrees.n_leaves, [size["n_leaves"] for size in lab["curve"]["sizes"]]
    assert len(kept) < MOST_SIZES + 5 < len(every)
    assert set(every[every < 40]) <= set(kept)

    size = lab["curve"]["sizes"][-8]
    opened.project["settings"] |= {"alpha": size["alpha"], "validation": lab["validation"]}
    assert opened.fit().tree.n_leaves == size["n_leaves"]
    assert (opened.fit().grown, opened.fit().curve) == (before.grown, before.curve)


@pytest.mark.parametrize(("n_columns", "classes"), [(2, True), (2, False), (1, False), (1, True)])
def test_regions_tile_the_plot_with_the_trees_predictions(n_columns, classes):
    opened = Opened(table(200, n_columns, classes), algorithm="cart", max_depth=4)
    picture = regions(opened, columns=["a", "b"])
    bounds = np.array([region["bounds"] for region in picture["regions"]])
    window = np.array([axis["domain"] for axis in picture["axes"]])
    assert np.diff(bounds).prod(axis=1).sum() == pytest.approx(np.diff(window).prod())
    expected = predict(opened.fit().tree, bounds.mean(axis=2).T)
    assert [region["value"] for region in picture["regions"]] == expected.tolist()
    assert (len(picture["rows"]), picture["others"]) == (200, [])


@pytest.mark.parametrize("zoom", [False, True])
def test_any_selected_node_has_a_region_that_holds_its_rows(zoom):
    opened = Opened(table(120, 4), algorithm="cart")
    tree = opened.fit().tree
    assert regions(opened)["others"]
    for node in range(1, tree.n_nodes):
        picture = regions(opened, node, zoom=zoom)
        low, high = np.array(picture["selected"]["bounds"]).T
        rows = np.array([row["at"] for row in picture["rows"] if row["is_selected"]])
        assert len(rows) == tree.weight[node]
        assert ((low < rows) & (rows <= high)).all()


def test_categories_alone_have_no_regions():
    assert regions(loan()) is None


def test_rules_filter_sort_and_follow_the_selection():
    assert [(r["conditions"], r["prediction"]) for r in rules(loan())["rules"]] == [
        (["owns house = no", "has job = no"], "refuse"),
        (["owns house = no", "has job = yes"], "approve"),
        (["owns house = yes"], "approve"),
    ]
    assert [r["number"] for r in rules(loan(), order="rows", label=0)["rules"]] == [3, 2]
    assert [r["is_selected"] for r in rules(loan(), node=1)["rules"]] == [True, True, False]


def test_the_rules_of_a_deep_chain_are_short_and_open_at_the_selected_leaf():
    opened = Opened(CASES / "deep_chain.csv", algorithm="cart")
    page = rules(opened, node=opened.fit().tree.n_nodes - 1)
    assert page["offset"] > 1000
    assert sum(rule["is_selected"] for rule in page["rules"]) == 1
    assert {len(rule["conditions"]) for rule in page["rules"]} == {1}


def test_each_cell_of_the_confusion_matrix_opens_its_rows():
    opened = Opened(sample_path("iris.csv"), algorithm="j48")
    found = opened.ask("score_report", test=None)["classification"]
    for (actual, predicted), count in np.ndenumerate(found["confusion"]):
        page = opened.ask("confusion_rows", test=None, actual=actual, predicted=predicted, offset=0)
        assert page["total"] == count
        assert {row["cells"][-1] for row in page["rows"]} <= {found["classes"][actual]["name"]}


def test_a_contender_scores_what_choosing_it_would():
    iris = sample_path("iris.csv")
    offered = Opened(iris, algorithm="cart").ask("contender", test=None, algorithm="j48")
    assert offered == Opened(iris, algorithm="j48").ask("contender", test=None, algorithm=None)
    assert (offered["n_leaves"], len(offered["top"]), offered["is_whole"]) == (5, 8, True)


@pytest.mark.parametrize("prune", ["none", "error-based", "reduced-error", "loss"])
def test_every_method_has_a_plot_of_error_against_size(prune):
    curve = Opened(table(80, 2), algorithm="id3", prune=prune).ask("error_against_size")
    assert curve["kind"] == ("validation" if prune == "reduced-error" else "cross-validated")
    assert (curve["sizes"][0]["training"], curve["sizes"][-1]["n_leaves"]) == (0, 1)


def test_on_a_large_table_contenders_learn_from_a_sample_without_the_scored_rows():
    opened = Opened(table(SAMPLED_PAST + 1, 1), algorithm="cart", max_depth=1)
    headline = opened.ask("score_report", test=None)["scores"][0]
    for algorithm in (None, "j48"):
        found = opened.ask("contender", test=None, algorithm=algorithm)
        assert found["sample_rows"] == found["training"]["n_rows"] == SAMPLE_ROWS
        assert found["score"]["n_rows"] == headline["n_rows"]
    whole = finish(evaluation(opened.workspace, opened.project))
    sample = finish(on_a_sample(whole, opened.project["settings"], SAMPLE_ROWS)).fit.given
    assert not set(sample.table_rows) & set(whole.headline.table_rows)

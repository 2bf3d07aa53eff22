"""The worked figures of Li Hang, Zhou Zhihua and Mitchell. The books count rows from 1."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import dtree_core
from dtree_core import routing
from dtree_core.grow.survey import curve, survey
from dtree_core.measures import entropy, gain_ratio, gini, information_gain
from tests.support.peers import assert_matches
from tests.support.tables import dataset, fitted, read_columns

BOOKS = json.loads(Path(__file__).with_name("textbook.json").read_text(encoding="utf-8"))
LI_HANG, ZHOU, WEATHER = BOOKS["li_hang"], BOOKS["zhou"], BOOKS["weather"]
AS_ZHOU = {"algorithm": "id3", "empty_branches": True, "class_order": ["是", "否"]}


def sample(name):
    return read_columns(Path(dtree_core.__file__).parent / "samples" / f"{name}.csv")


@pytest.fixture
def melons(reference):
    return lambda name: read_columns(reference / "data" / f"watermelon_{name}.csv")


def target(columns):
    return list(columns.values())[-1]


def where(columns, name, keep):
    kept = [row for row, cell in enumerate(columns[name]) if keep(cell)]
    return {name: [cells[row] for row in kept] for name, cells in columns.items()}


def at_root(columns, algorithm, **settings):
    result = fitted(dataset(columns), algorithm, **settings)
    return survey(result.data, result.rules, result.data.flow(), result.data.n_rows)


def assert_figures(figures, columns, found):
    """`found` has one figure for each feature."""
    for name, figure in figures.items():
        assert found[list(columns).index(name), 0] == approx(figure["value"], abs=1e-12), name


def assert_gains(figures, columns):
    assert_figures(figures, columns, at_root(columns, "id3").choice.scores)
    for name, figure in figures.items():
        assert information_gain(columns[name], target(columns)) == approx(figure["value"])


def assert_ratios(book, columns):
    found = at_root(columns, "c45")
    assert_figures(book["split_info"], columns, found.candidates.split_information)
    assert_figures(book["gain_ratio"], columns, found.choice.scores)
    for name, figure in book["gain_ratio"].items():
        assert gain_ratio(columns[name], target(columns)) == approx(figure["value"])


def assert_ginis(figures, columns):
    for condition, figure in figures.items():
        name, value = condition.split("=")
        two_ways = {name: [str(cell == value) for cell in columns[name]], "y": target(columns)}
        fall = at_root(two_ways, "cart", categories="one-vs-rest").choice.scores[0, 0]
        assert gini(target(columns)) - fall == approx(figure["value"]), condition


def assert_tree(result, book):
    tree, data = result.tree, result.data
    for node, theirs, rows in assert_matches(tree, data, book, result.training):
        assert sorted(rows + 1) == sorted(theirs["rows"])
        assert data.target.levels[tree.prediction[node]] == theirs["prediction"]
        if split := theirs.get("split"):
            assert tree.score[node] == approx(split.get("gain_ratio") or split["gain"])
            assert "threshold" not in split or tree.forks.splits.threshold[node] == approx(
                split["threshold"], abs=1e-15
            )


def test_li_hang_examples_5_2_and_5_3():
    loan = sample("loan")
    renters = where(loan, "有自己的房子", "无房子".__eq__)
    for book, columns in ((LI_HANG["example_5_2"], loan), (LI_HANG["example_5_3"], renters)):
        assert entropy(target(columns)) == approx(book["entropy"]["value"])
        assert_gains(book["gain"], columns)
    assert_tree(fitted(dataset(loan), "id3"), LI_HANG["example_5_3"]["tree"])


def test_li_hang_example_5_4():
    book, data = LI_HANG["example_5_4"], dataset(sample("loan"))
    assert_ginis(book["gini_of_value_versus_rest"], sample("loan"))
    tree = fitted(data, categories="one-vs-rest").tree
    assert data.features[tree.forks.splits.feature[0]].name == book["best"].split("=")[0]
    lowest = book["gini_of_value_versus_rest"][book["best"]]["value"]
    assert tree.summary.impurity[0] - tree.score[0] == approx(lowest)


def test_li_hang_exercise_5_1():
    assert_ratios(LI_HANG["exercise_5_1"], sample("loan"))
    assert_tree(fitted(dataset(sample("loan")), "c45"), LI_HANG["exercise_5_1"]["tree"])


def test_pruning_the_loan_tree():
    book, data = LI_HANG["pruning_the_loan_tree"], dataset(sample("loan"))
    by_loss = fitted(data, "id3", prune="loss", alpha=0).subtrees
    assert by_loss.alphas == approx([0, book["algorithm_5_4_collapses_at_alpha_at_least"]])
    assert by_loss.n_leaves.tolist() == [3, 1]
    losses = book["loss_without_penalty_by_leaves"]
    assert by_loss.cost[:2] == approx([losses["1"], losses["2"]])
    whole_tree = fitted(data, "id3", prune="cost-complexity", cost="impurity", alpha=0).subtrees
    assert whole_tree.alphas[1] * 15 == approx(book["one_leaf_has_lowest_loss_at_alpha_at_least"])
    for cost, name in (("impurity", "gini_times"), ("errors", "misclassified")):
        alphas = fitted(data, prune="cost-complexity", cost=cost, alpha=0).subtrees.alphas
        assert alphas == approx([0, book["cart_weakest_link_alpha"][f"{name}_share_of_rows"]])


def test_li_hang_exercise_5_2():
    book, data = LI_HANG["exercise_5_2"], dataset(sample("lihang_ex5_2"))
    result = fitted(data)
    tree, cuts = result.tree, curve(data, result.rules, data.flow(), 0)
    assert tree.errors[0] - 10 * cuts.gain == approx(list(book["root_squared_error_by_s"].values()))
    assert tree.prediction[1:3] == approx([book["left_mean"], book["right_mean"]])
    means = {}
    for node, theirs, rows in assert_matches(tree, data, book["tree"]):
        assert tree.errors[node] == approx(theirs["risk"], abs=1e-9)
        means[f"{rows.min() + 1}-{rows.max() + 1}"] = tree.prediction[node]
    for region, figure in book["region_means"].items():
        assert means[region] == approx(figure["value"])


def test_the_weather_table():
    weather = sample("weather_nominal")
    assert entropy(target(weather)) == approx(WEATHER["entropy"]["value"])
    assert_gains(WEATHER["gain"], weather)
    assert_gains(WEATHER["gain_other_printing"], weather)
    assert_gains(WEATHER["gain_within_sunny"], where(weather, "outlook", "sunny".__eq__))
    assert_ratios(WEATHER, weather)
    assert_tree(fitted(dataset(weather), "id3"), WEATHER["tree"])


def test_zhou_section_4_2(melons):
    book, columns = ZHOU["watermelon_2"], melons("2")
    assert entropy(target(columns)) == approx(book["entropy"]["value"])
    assert_gains(book["gain"], columns)
    assert_gains(book["gain_within_纹理_清晰"], where(columns, "纹理", "清晰".__eq__))
    assert_ratios(book, columns)
    assert_ginis(book["gini_of_value_versus_rest"], columns)
    assert_tree(fitted(dataset(columns), **AS_ZHOU), book["tree"])
    numbered = at_root({"row": [str(row) for row in range(17)]} | columns, "c45").candidates
    figures = [book["row_number_as_feature"][name]["value"] for name in ("gain", "split_info")]
    assert [numbered.gain[0, 0], numbered.split_information[0, 0]] == approx(figures)


ZHOUS_PRUNING = {
    "unpruned": {},
    "pre_pruned": {"prune": "pre-pruning"},
    "post_pruned": {"prune": "reduced-error", "fold_ties": False},
    "post_pruned_also_when_equal": {"prune": "reduced-error"},
}


@pytest.mark.parametrize("ties", ["as_in_book", "first_column_wins"])
@pytest.mark.parametrize("method", ZHOUS_PRUNING)
def test_zhou_section_4_3(melons, ties, method):
    book, data = ZHOU["pruning"], dataset(melons("2"))
    held = [row - 1 for row in book["validation_rows"]]
    settings = AS_ZHOU | {"validation_rows": held, "feature_order": book[ties]["tie_order"]}

    def percent_right(result):
        return 100 * np.mean(routing.predict(result.tree, data.cells[:, held]) == data.y[held])

    result, wanted = fitted(data, **settings | ZHOUS_PRUNING[method]), book[ties][method]
    assert sorted(result.training + 1) == book["train_rows"]
    assert_tree(result, wanted["tree"])
    assert percent_right(result) == approx(wanted["accuracy_percent"]["value"])
    stump = fitted(data, **settings, max_depth=0)
    assert percent_right(stump) == approx(book[ties]["root_only_accuracy_percent"]["value"])
    root = survey(data, result.rules, result.rows_at(0), 10)
    assert_figures(book["root_gain"], melons("2"), root.choice.scores)

    for step in wanted.get("steps", []):
        verdicts = result.verdicts
        rows = [sorted(result.rows_at(node, result.grown).rows + 1) for node in verdicts.node]
        at = rows.index(step["rows"])
        assert verdicts.folded[at] == step.get("pruned", not step.get("split"))
        gained = (verdicts.as_subtree[at] - verdicts.as_leaf[at]) * (1 if "pruned" in step else -1)
        assert gained / len(held) == approx(step["after"] - step["before"])


def test_zhou_section_4_4_1(melons):
    book, columns = ZHOU["watermelon_3"], melons("3")
    result, root = fitted(dataset(columns), **AS_ZHOU), at_root(columns, "id3")
    assert_figures(book["gain"], columns, root.choice.scores)
    assert_figures(book["threshold"], columns, root.splits.threshold[:, None])
    for name, thresholds in book["candidate_thresholds"].items():
        cuts = curve(result.data, result.rules, result.data.flow(), result.data.feature(name))
        assert cuts.threshold.tolist() == [round(each, 6) for each in thresholds]
    assert_tree(result, book["tree"])
    numeric = {name: columns[name] for name in list(columns)[-3:]}
    assert_tree(fitted(dataset(numeric), **AS_ZHOU), book["tree_numeric_columns_only"])


def test_zhou_section_4_4_2(melons):
    book, columns = ZHOU["watermelon_2_alpha"], melons("2_alpha")
    known = where(columns, "色泽", bool)
    assert entropy(target(known)) == approx(book["entropy_known_色泽"]["value"])
    assert_gains({"色泽": book["gain_known_色泽"]}, known)
    assert_gains(book["gain"], columns)
    result = fitted(dataset(columns), **AS_ZHOU)
    assert_tree(result, book["tree"])
    for level, child in zip(sorted(set(filter(None, columns["纹理"]))), (1, 2, 3), strict=True):
        flow = result.rows_at(child)
        fractions = flow.amounts[np.isin(flow.rows + 1, [8, 10])]
        assert fractions == approx([book["weight_of_rows_8_and_10"][level]["value"]] * 2)

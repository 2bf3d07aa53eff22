"""Li Hang's and Zhou Zhihua's examples, followed on the page figure for figure."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.classroom import close_to, open_column, ranking, result, select, values, ways
from tests.e2e.driving import (
    ROOT,
    SAMPLES,
    choose,
    conditions,
    enter,
    open_table,
    press,
    settle,
    size,
    unfold,
)

BOOKS = json.loads((ROOT / "tests" / "reference" / "textbook.json").read_text(encoding="utf-8"))
LI, ZHOU = BOOKS["li_hang"], BOOKS["zhou"]


@pytest.fixture
def working(page):
    return page.locator(".working")


def start(page, path, algorithm):
    open_table(page, path)
    choose(page, "Algorithm", algorithm)


def test_li_hang_5_2_and_5_3_information_gain(page, working):
    start(page, SAMPLES / "loan.csv", "id3")
    assert result(working, "Entropy") == close_to(LI["example_5_2"]["entropy"])
    assert ranking(page) == close_to(LI["example_5_2"]["gain"])
    assert next(iter(ranking(page))) == "有自己的房子"
    for name, gain in LI["example_5_2"]["gain"].items():
        assert result(open_column(page, name), "Information gain") == close_to(gain)
    expect(open_column(page, "年龄")).to_contain_text("=515×0.971+515×0.722+515×0.971=0.888")

    select(page, LI["example_5_3"]["subset"].replace("=", " = "))
    assert result(working, "Entropy") == close_to(LI["example_5_3"]["entropy"])
    assert ranking(page) == close_to(LI["example_5_3"]["gain"])
    expect(working.locator(".verdict")).to_contain_text("Split on “有工作”")
    expect(size(page)).to_contain_text("3 leaves")

    choose(page, "Algorithm", "c45")
    assert ranking(page) == close_to(LI["exercise_5_1"]["gain_ratio"])
    assert ranking(page, -2) == close_to(LI["exercise_5_1"]["split_info"])


def gini_of_each_value(page):
    unfold(page, "Splitting and weights")
    choose(page, "Split categories into", "one-vs-rest")
    found = {}
    for name, gini in ranking(page, -2).items():
        detail = open_column(page, name)
        if detail.locator("summary").count():
            found |= {name + label.replace(" ", ""): each for label, each in ways(detail).items()}
        else:  # two values make one split
            assert result(detail, "Gini index after the split") == gini
            found[name] = gini
    return found


def assert_same_ginis(found, printed):
    for way, gini in printed.items():
        assert found.get(way, found.get(way.split("=")[0])) == close_to(gini), way


def test_li_hang_5_4_gini_index(page):
    start(page, SAMPLES / "loan.csv", "cart")
    assert_same_ginis(gini_of_each_value(page), LI["example_5_4"]["gini_of_value_versus_rest"])
    assert next(iter(ranking(page))) == LI["example_5_4"]["best"].split("=")[0]
    credit = open_column(page, "信贷情况")
    credit.get_by_role("button", name="= 好").click()
    expect(credit).to_contain_text("=615×0.444+915×0.494=0.474")


def test_li_hang_exercise_5_2_squared_error(page):
    open_table(page, SAMPLES / "lihang_ex5_2.csv")
    errors = LI["exercise_5_2"]["root_squared_error_by_s"]
    assert ways(open_column(page, "x")) == close_to({f"≤ {s}.5": e for s, e in errors.items()})


def test_zhou_gain_gain_ratio_and_gini_index(page, working, reference):
    book = ZHOU["watermelon_2"]
    start(page, reference / "data" / "watermelon_2.csv", "id3")
    assert result(working, "Entropy") == close_to(book["entropy"])
    assert ranking(page) == close_to(book["gain"])
    select(page, "纹理 = 清晰")
    assert ranking(page) == close_to(book["gain_within_纹理_清晰"])
    tied = page.locator(".candidate", has=page.locator(".badge", has_text="tie"))
    expect(tied.locator(".candidate-name")).to_have_text(["根蒂", "脐部", "触感"])

    choose(page, "Algorithm", "c45")
    assert ranking(page) == close_to(book["gain_ratio"])
    assert ranking(page, -2) == close_to(book["split_info"])
    choose(page, "Algorithm", "cart")
    assert_same_ginis(gini_of_each_value(page), book["gini_of_value_versus_rest"])


def test_zhou_continuous_values(page, reference):
    book = ZHOU["watermelon_3"]
    start(page, reference / "data" / "watermelon_3.csv", "id3")
    for name, gain in book["gain"].items():
        assert ranking(page)[name] == close_to(gain)
        detail = open_column(page, name)
        threshold = values(book["threshold"][name])
        expect(detail.get_by_role("textbox")).to_have_value(f"{threshold:.10g}")
        expect(detail.get_by_role("img")).to_be_visible()
        assert list(ways(detail)) == [f"≤ {at:.10g}" for at in book["candidate_thresholds"][name]]


def test_zhou_missing_values(page, working, reference):
    book = ZHOU["watermelon_2_alpha"]
    start(page, reference / "data" / "watermelon_2_alpha.csv", "id3")
    assert ranking(page) == close_to(book["gain"])
    colour, known = open_column(page, "色泽"), ", over the rows that have a value"
    assert result(colour, "Entropy" + known) == close_to(book["entropy_known_色泽"])
    assert result(colour, "Information gain" + known) == close_to(book["gain_known_色泽"])
    expect(colour).to_contain_text("=1417×0.306=0.252")
    expect(open_column(page, "纹理")).to_contain_text("7/15 (= 清晰)")

    working.get_by_text("The rows at this node").click()
    for value, weight in book["weight_of_rows_8_and_10"].items():
        select(page, f"纹理 = {value}")
        for row in ("8", "10"):
            heading = page.get_by_role("rowheader", name=row, exact=True)
            cell = working.locator(".rows-table tr", has=heading).locator("td").first
            assert float(cell.inner_text()) == close_to(weight)


def pruning_steps(page):
    """The column, the accuracy before and after, and the verdict of each step that has them."""
    press(page, "Step through")
    told, pattern = [], r"“(.+)” takes the validation accuracy from (.+)% to (.+)%, so it (.+)\."
    while page.get_by_role("button", name="Next", exact=True).is_enabled():
        press(page, "Next")
        told += re.findall(pattern, page.locator(".step-sentence").inner_text())
    press(page, "Show the finished tree")
    return told


def test_zhou_pruning_once_the_ties_are_settled(page, reference):
    book = ZHOU["pruning"]
    start(page, reference / "data" / "watermelon_2.csv", "id3")
    unfold(page, "Splitting and weights")
    page.get_by_label("A branch for every value").check()
    unfold(page, "Validation")
    choose(page, "Validate on", "rows")
    enter(page, "Rows that I name", ", ".join(map(str, book["validation_rows"])))
    assert ranking(page) == close_to(book["root_gain"])
    expect(page.locator(".verdict")).to_contain_text("Split on “色泽”")
    page.get_by_role("group", name="Tied columns").get_by_role("button", name="脐部").click()
    expect(page.locator(".verdict")).to_contain_text("Split on “脐部”")
    page.get_by_role("group", name="Tied classes").get_by_role("button", name="是").click()
    settle(page)

    def assert_as_in_book(name, verdicts, key):
        steps = book["as_in_book"][name]["steps"]
        assert pruning_steps(page) == [
            (s["feature"], f"{100 * s['before']:.1f}", f"{100 * s['after']:.1f}", verdicts[s[key]])
            for s in steps
        ]
        expect(conditions(page)).to_have_count(n_nodes(book["as_in_book"][name]["tree"]))

    expect(conditions(page)).to_have_count(n_nodes(book["as_in_book"]["unpruned"]["tree"]))
    choose(page, "Pruning", "pre-pruning")
    assert_as_in_book("pre_pruned", ("stays a leaf", "is split"), "split")
    choose(page, "Pruning", "reduced-error")
    assert_as_in_book("post_pruned_also_when_equal", ("stays", "is pruned"), "pruned")
    unfold(page, "Pruning options")
    page.get_by_label("Fold also when it makes no difference").uncheck()
    assert_as_in_book("post_pruned", ("stays", "is pruned"), "pruned")


def n_nodes(tree):
    return 1 + sum(map(n_nodes, tree.get("children", [])))

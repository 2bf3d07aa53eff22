"""The formats for reading, and the exported Python on rows as people have them."""

import datetime
import re
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from dtree_core import InputError, TreeClassifier, read_table, routing
from dtree_core.conditions import conditions_at, leaf_rules
from dtree_core.export import FORMATS
from dtree_core.samples import sample_path
from tests.support import exported
from tests.support.tables import fitted, random_dataset

CASES = Path(__file__).parents[1] / "cases"


def grown(name, algorithm="id3", **settings):
    path = CASES / name if (CASES / name).exists() else sample_path(name)
    return TreeClassifier(algorithm, **settings).fit(read_table(path))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open, self.tags, self.texts, self.depth = [], [], [], 0
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.open += [tag] * (tag != "meta")
        self.depth = max(self.depth, len(self.open))

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture(scope="module")
def chain():
    return grown("deep_chain.csv", "cart")


def test_text():
    assert grown("loan_en.csv").export().splitlines()[2:] == [
        "All rows  (15 rows: approve 9, refuse 6)",
        "├─ owns house = no  (9 rows: approve 3, refuse 6)",
        "│  ├─ has job = no → refuse  (6 rows: refuse 6)",
        "│  └─ has job = yes → approve  (3 rows: approve 3)",
        "└─ owns house = yes → approve  (6 rows: approve 6)",
        "",
        "3 leaves · 5 nodes · depth 2 · id3",
    ]


def test_counts_stand_apart_from_classes_that_are_numbers():
    assert "(3 rows: 0 ×1, 1 ×2)" in TreeClassifier("id3").fit([[0]] * 3, [0, 1, 1]).export()


def test_text_shows_control_characters_and_does_not_obey_them():
    model = TreeClassifier("id3").fit([["a\nb"], ["\x1b[2J"]], ["x", "y"])
    for format in ("text", "rules"):
        assert "a\\nb" in model.export(format)
        assert "\x1b" not in model.export(format)


def test_rules_merge_the_tests_on_one_column():
    model = grown("number_used_twice.csv")
    name = model.feature_names_in_[0]
    conditions = re.findall("IF (.*) THEN", model.export("rules"))
    assert conditions == [f"{name} ≤ 13.5", f"13.5 < {name} ≤ 27.5", f"{name} > 27.5"]
    assert grown("one_class.csv").export("rules", "zh").startswith("总是 ")


@pytest.mark.parametrize("settings", [{"algorithm": "c45"}, {}, {"categories": "one-vs-rest"}])
def test_each_row_meets_the_rule_of_its_own_leaf_and_no_other(settings):
    data = random_dataset(2, 150, "c6 n c4 n5", 3)
    tree = fitted(data, **settings).tree
    ends = routing.ends(tree, data.cells)
    for leaf, conditions in leaf_rules(tree, data.features):
        assert conditions == conditions_at(tree, data.features, leaf)
        meets = np.ones(data.n_rows, dtype=bool)
        for each in conditions:
            values = data.cells[data.feature(each.spec.name)]
            meets &= (each.above < values) & (values <= each.at_most)
            meets &= ~np.isin(values, list(each.not_among))
            meets &= each.among is None or np.isin(values, list(each.among))
        assert set(np.flatnonzero(meets)) == set(ends.rows[ends.nodes == leaf])


def test_html_is_nested_lists_that_collapse_and_holds_markup_as_text():
    model = grown("markup_and_formulas.csv")
    for html in (model.export("html"), model._repr_html_()):
        page = Page(html)
        assert page.tags.count("li") == model.model_.tree.n_nodes
        assert page.tags.count("details") == page.tags.count("li") - model.get_n_leaves()
        assert not {"br", "script"} & set(page.tags)
        assert {"tag = <b>new</b>", "tag = &amp;", "tag = <br>", "→ =1+1"} <= set(page.texts)


def test_a_deep_tree_continues_in_sections(chain):
    page = Page(chain.export("html"))
    assert page.depth < 200  # browsers flatten what is deeper than 512
    assert page.tags.count("b") == 1200
    text = chain.export()
    assert text.count("→") == 1200
    assert re.findall(r"continued at (\[\d+\])", text) == re.findall(r"^\[\d+\]", text, re.M) != []
    assert chain.export("rules").count("\n") == 1200


def test_a_notebook_shows_the_top_of_a_big_tree_and_says_so(chain):
    assert Page(chain._repr_html_()).tags.count("li") < 2050
    assert "shown down to depth 999" in chain._repr_html_()
    assert TreeClassifier()._repr_html_() is None


def test_every_format_prints_the_threshold_in_full():
    model = grown("threshold_close.csv")
    for name in FORMATS:
        assert "0.12342" in model.export(name, "zh")
    with pytest.raises(InputError, match="text, rules, json"):
        model.export("pdf")


@pytest.mark.parametrize("algorithm", ["id3", "j48", "cart"])
def test_python_and_saved_files_agree_with_the_tree(algorithm):
    data = random_dataset(0, 100, "c6 n c3 n5", 3, gaps=0.2)
    model = fitted(data, algorithm).model
    exported.check_python(model, exported.trial_cells(model, data.cells))
    exported.check_reloading(model, exported.trial_cells(model, data.cells))


@pytest.mark.parametrize(
    ("training", "values"),
    [
        (["1", "2", "3"], [1, 2.0, "03", " 2 ", 7, None, float("nan"), "", "?"]),
        (["Yes", "No", "None"], ["YES", "no", "None", "none", None]),
        ([True, False, True], [True, False, np.False_, "false"]),
        ([1.5, 2.5, 3.5], ["1.5", " 3 ", np.float32(2), 3, "NA", ""]),
        (np.array(["2024-01-01", "2024-01-03", "2024-02-01"], "M8[D]"), [
            "2024-01-02", "2024-01-02T00:01", "2024-01-02T03:00+08:00", None,
            datetime.date(2024, 1, 3), datetime.datetime(2024, 3, 1, 5),
            np.datetime64("2024-01-01"),
        ]),
    ],
)  # fmt: skip
def test_the_exported_python_reads_values_as_predict_does(training, values):
    for algorithm in ("id3", "cart"):
        model = TreeClassifier(algorithm).fit({"x": training}, ["a", "b", "c"])
        module = exported.run_python(model.export("python"))
        for value in values:
            chances = list(module["predict_proba"]({"x": value}).values())
            assert chances == pytest.approx(model.predict_proba([{"x": value}])[0]), value
    with pytest.raises(KeyError, match="x"):
        module["predict"]({"y": 1})

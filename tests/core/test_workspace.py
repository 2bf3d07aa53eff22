"""The commands behind the page's frame, called as the worker calls them."""

import base64
import json

import numpy as np
import pytest

from dtree_core import load
from dtree_core.messages import InputError
from dtree_core.progress import finish
from dtree_core.samples import sample_path, samples
from dtree_core.workspace.outline import MOST_LEVELS, PAGE_LINES
from dtree_core.workspace.project import new_project
from tests.support.files import CASES
from tests.support.workspace import FIRST_VIEW, Opened, loan


def noisy_table(n_rows, seed=0):
    random = np.random.default_rng(seed)
    x = random.integers(0, 6, (n_rows, 5))
    y = (x[:, 0] + x[:, 1] + random.integers(0, 5, n_rows)) > 7
    rows = [f"{a},{b},k{c},{d},k{e},{z}" for (a, b, c, d, e), z in zip(x, y, strict=True)]
    return "\n".join(["a,b,c,d,e,y", *rows]).encode()


def read_down(tree, is_open):
    """The oracle: (id, parent's id, depth) of the nodes in sight, by a plain walk."""
    lines, waiting = [], [0]
    while waiting:
        node = waiting.pop()
        id, depth = int(tree.origin[node]), int(tree.depth[node])
        lines.append((id, int(tree.origin[tree.parent[node]]) if node else None, depth))
        if is_open(id, depth):
            waiting += reversed(tree.children(node))
    return lines


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample["id"])
def test_every_sample_grows_a_tree_with_its_own_settings(sample, language):
    opened = Opened(sample_path(sample["file"][language]), **sample["settings"])
    summary = opened.ask("tree_summary")
    assert opened.ask("table_summary")["n_rows"] == sample["rows"]
    assert summary["n_leaves"] > 1
    assert summary["settings"].items() >= sample["settings"].items()


def test_nothing_outside_the_samples_can_be_read():
    with pytest.raises(InputError, match="no sample named"):
        sample_path("../__init__.py")


def test_the_loan_tree_reads_as_in_the_book():
    assert [
        (x["condition"], x["weight"], x["question"] or x["prediction"]) for x in loan().lines()
    ] == [
        ("", 15, "owns house"),
        ("owns house = no", 9, "has job"),
        ("has job = no", 6, "refuse"),
        ("has job = yes", 3, "approve"),
        ("owns house = yes", 6, "approve"),
    ]


@pytest.mark.parametrize(
    ("settings", "conditions"),
    [
        ({"categories": "subsets"}, {"outlook = overcast", "outlook ∈ {rainy, sunny}"}),
        ({"categories": "one-vs-rest"}, {"outlook = overcast", "outlook ≠ overcast"}),
    ],
)
def test_conditions_on_categories(settings, conditions):
    opened = Opened(sample_path("weather_nominal.csv"), algorithm="cart", **settings)
    assert {line["condition"] for line in opened.lines() if line["depth"] == 1} == conditions


def test_ghosts_are_the_folded_nodes():
    opened = loan(prune="loss", alpha=8.27)
    assert [line["stop"]["en"] for line in opened.lines()] == ["pruned"]
    haunted = opened.lines(ghosts=True)
    assert [line["ghost"] for line in haunted] == [False, True, True, True, True]
    assert [line["condition"] for line in haunted] == [line["condition"] for line in loan().lines()]


@pytest.mark.parametrize("settings", [{"algorithm": "id3"}, {"algorithm": "j48"}, {"alpha": 0.002}])
def test_the_pages_of_an_outline_equal_a_plain_walk(settings):
    opened = Opened(noisy_table(1500), **settings)
    tree = opened.fit().tree
    assert tree.raised.any() == (settings.get("algorithm") == "j48")
    closed, extra = tree.origin[5::7].tolist(), tree.origin[::2].tolist()
    view = {**FIRST_VIEW, "depth": 6, "opened": extra, "closed": closed}
    expected = read_down(tree, lambda id, depth: id not in closed and (depth < 6 or id in extra))
    for offset in range(0, len(expected), PAGE_LINES):
        page = opened.about_tree("tree_outline", view={**view, "offset": offset})
        found = [(line["id"], line["parent"], line["depth"]) for line in page["lines"]]
        assert found[page["n_carried"] :] == expected[offset : offset + PAGE_LINES]
        assert page["n_carried"] == expected[offset][2]
        assert page["total"] == len(expected)


def test_any_node_of_a_deep_chain_can_be_brought_into_sight():
    opened = Opened(CASES / "deep_chain.csv", algorithm="cart")
    tree = opened.fit().tree
    assert tree.max_depth > 1000
    assert [line["depth"] for line in opened.lines() if line["continues"]] == [MOST_LEVELS]
    view = FIRST_VIEW
    for node in (tree.n_nodes - 1, 2 * MOST_LEVELS, 2 * MOST_LEVELS + 1, 700, 0):
        view = opened.about_tree("reveal_node", view=view, node=node)
        outline = opened.about_tree("tree_outline", view=view)
        depths = [line["depth"] for line in outline["lines"]]
        assert node in [line["id"] for line in outline["lines"]]
        assert max(depths) - min(depths) <= MOST_LEVELS
        assert [outline["trail"][0]["id"], outline["trail"][-1]["id"]] == [0, view["root"]]


def test_search_takes_signs_as_typed_and_wraps_round():
    iris = Opened(sample_path("iris.csv"), algorithm="cart")
    assert iris.about_tree("find_node", text="PetalLength<=2.45", turn=0)["node"] == 1
    assert loan().about_tree("find_node", text="approve", turn=-1) == {
        "node": 2,
        "position": 2,
        "total": 2,
    }
    assert loan().about_tree("find_node", text="mortgage", turn=0)["total"] == 0


def test_the_rows_at_a_node_keep_their_numbers():
    rows = loan().ask("node_rows", node=4, offset=0)["rows"]
    assert [row["number"] for row in rows] == [3, 13, 14]
    assert rows[0]["cells"] == ["young", "yes", "no", "good", "approve"]


def test_only_defined_combinations_are_offered():
    regression = Opened(sample_path("lihang_ex5_2.csv"), algorithm="id3", prune="error-based")
    controls = {each["name"]: each for each in regression.ask("setting_controls")["controls"]}
    assert controls["algorithm"]["choices"] == ["auto", "cart"]
    assert "error-based" not in controls["prune"]["choices"]
    assert not {"class_weight", "confidence"} & controls.keys()
    assert regression.ask("tree_summary")["task"] == "regression"


def test_moving_alpha_grows_nothing_again():
    opened = loan(prune="loss", alpha=1)
    before = opened.fit()
    opened.project["settings"]["alpha"] = 9
    assert opened.fit().grown is before.grown
    assert opened.fit().tree.n_leaves == 1


def test_a_file_that_fails_to_read_costs_the_open_one_nothing():
    opened = loan()
    before, good = opened.fit(), opened.project
    opened.workspace.add_file("b", b"")
    opened.project = new_project("b", "empty.csv")
    assert set(opened.reply("table_summary")["error"]) == {"en", "zh"}
    opened.workspace.drop_file("b")
    opened.project = good
    assert opened.fit() is before


def test_nothing_made_from_a_dropped_file_is_kept():
    opened = loan()
    opened.lines()
    opened.workspace.drop_file("a")
    assert "no longer open" in opened.reply("tree_summary")["error"]["en"]


def test_work_is_saved_and_reopened_while_it_gives_no_tree():
    opened = loan(prune="reduced-error", validation_rows=[99])
    assert "error" in opened.reply("tree_summary")
    saved = opened.ask("save_with_table").encode()
    opened.workspace.add_file("s", saved)
    source = json.loads(finish(opened.workspace.call("saved_source", '{"file": "s"}')))["result"]
    assert source["settings"] == opened.project["settings"]
    assert base64.b64decode(source["table"]["base64"]) == opened.workspace.file("a")
    with pytest.raises(InputError, match="no tree"):
        load(saved)

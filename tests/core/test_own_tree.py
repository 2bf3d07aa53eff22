"""The user's own tree, through the commands that the page calls."""

import json
from itertools import product
from pathlib import Path

import pytest

import dtree_core
from dtree_core import describe
from dtree_core.progress import finish
from dtree_core.workspace import Workspace
from dtree_core.workspace.project import new_project

SAMPLES = Path(dtree_core.__file__).parent / "samples"


class Desk:
    def __init__(self, table, **settings):
        self.workspace = Workspace()
        self.workspace.add_file(
            "f", table if isinstance(table, bytes) else (SAMPLES / table).read_bytes()
        )
        self.project = {**new_project("f", "table.csv"), "settings": settings}

    def ask(self, name, **arguments):
        arguments = json.dumps({"project": self.project, **arguments})
        return json.loads(finish(self.workspace.call(name, arguments)))["result"]

    def nodes(self):
        """Each node's id and its column, by the conditions that lead to it."""
        fit = finish(self.workspace.fit(self.project))
        tree, features = fit.tree, fit.model.features
        return {
            ", ".join(describe.condition(tree, features, at) for at in tree.path(node)[1:]): (
                int(tree.origin[node]),
                None if tree.is_leaf[node] else describe.question(tree, features, node).name,
            )
            for node in range(tree.n_nodes)
        }

    def splits(self):
        return {path: column for path, (_, column) in self.nodes().items() if column}

    def edit(self, path, choice):
        self.project = self.ask("edit_node", node=self.nodes()[path][0], choice=choice)["project"]

    def settle(self, path, feature):
        self.project = self.ask("settle_tie", node=self.nodes()[path][0], feature=feature)[
            "project"
        ]


def test_building_by_hand_makes_one_split_at_a_time_until_the_algorithm_finishes():
    desk = Desk("weather_nominal.csv", algorithm="id3")
    usual = desk.splits()
    desk.edit("", "leaf")
    assert desk.splits() == {}
    desk.edit("", {"feature": "humidity"})
    assert desk.splits() == {"": "humidity"}
    desk.edit("humidity = normal", {"feature": "temperature"})
    assert desk.splits() == {"": "humidity", "humidity = normal": "temperature"}
    desk.edit("humidity = high", "grow")
    assert desk.splits()["humidity = high"] == "outlook"
    assert desk.splits()["humidity = high, outlook = rainy"] == "windy"
    desk.edit("", "grow")
    assert (desk.splits(), desk.project["edits"]) == (usual, [])


def test_pruning_leaves_an_edit_and_the_way_to_it_alone():
    desk = Desk("iris.csv", algorithm="cart", prune="cost-complexity", alpha=0)
    path = list(desk.splits())[2]
    desk.edit(path, {"feature": "sepalwidth", "threshold": 2.75})
    desk.project["settings"] |= {"alpha": 1, "criterion": "entropy"}
    assert desk.splits()[path] == "sepalwidth"
    assert f"{path}, sepalwidth ≤ 2.75" in desk.nodes()
    desk.edit(path, "grow")
    assert desk.project["edits"] == []


def test_an_edit_stays_at_its_node_when_a_branch_before_it_goes():
    desk = Desk("weather_nominal.csv", algorithm="id3")
    desk.edit("outlook = rainy", {"feature": "temperature"})
    desk.project["settings"] |= {"validation_rows": [2, 6, 11, 12]}  # every overcast day
    assert "outlook = overcast" not in desk.nodes()
    assert desk.splits()["outlook = rainy"] == "temperature"
    assert desk.splits()["outlook = sunny"] == "humidity"


@pytest.mark.parametrize(
    "change",
    [
        {"settings": {"algorithm": "cart", "prune": "none"}},
        {"target": "windy"},
        {"target": "temperature"},
        {"changes": [{"op": "remove_column", "column": "outlook"}]},
        {"changes": [{"op": "remove_column", "column": "temperature"}]},
    ],
    ids=["algorithm", "target", "target is its column", "way gone", "column gone"],
)
def test_an_edit_that_no_longer_fits_lies_dormant_and_comes_back(change):
    desk = Desk("weather_nominal.csv", algorithm="id3")
    untouched = desk.project
    desk.edit("outlook = rainy", {"feature": "temperature"})
    edited = desk.project
    desk.project = {**untouched, **change}
    usual = desk.splits()
    desk.project = {**edited, **change}
    assert desk.splits() == usual
    assert desk.ask("own_edits") == {"n_in_force": 0, "n_dormant": 1, "is_bare": False}
    desk.project = edited
    assert desk.ask("own_edits") == {"n_in_force": 1, "n_dormant": 0, "is_bare": False}


def test_a_dormant_edit_holds_no_split_above_it():
    desk = Desk("contact_lenses.csv", algorithm="id3")
    desk.edit(list(desk.splits())[2], "leaf")
    desk.project["settings"] = {"algorithm": "cart", "prune": "cost-complexity", "alpha": 1}
    assert desk.splits() == {}


def test_an_edit_too_deep_is_refused():
    desk = Desk(("x,y" + "".join(f"\n{x}.5,c{x % 2}" for x in range(60))).encode(), algorithm="id3")
    deepest = max(desk.nodes().values())[0]
    asked = json.dumps({"project": desk.project, "node": deepest, "choice": "leaf"})
    assert "depth 50 at most" in finish(desk.workspace.call("edit_node", asked))


def test_settling_a_tie_is_a_setting_unless_it_would_change_a_split_above():
    # All three columns tie at the root, and b and c tie below it.
    rows = [",".join([*row, str(row.count("q") > 1)]) for row in product("pq", repeat=3)]
    table = "\n".join(["a,b,c,y", *rows]).encode()
    desk = Desk(table, algorithm="id3")
    desk.settle("a = p", "c")
    assert (desk.splits()[""], desk.splits()["a = p"], desk.splits()["a = q"]) == ("a", "c", "b")
    desk = Desk(table, algorithm="id3")
    desk.settle("", "c")
    assert (desk.splits()[""], desk.project["edits"]) == ("c", [])

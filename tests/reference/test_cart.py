"""rpart's and scikit-learn's trees and pruning sequences.

Each run is compared twice: as we grow it, down to the ties that we settle differently, and then
whole, with the peer's choice put in at each tie.
"""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from dtree_core import routing
from dtree_core.prune import METHODS
from dtree_core.prune.subtrees import Subtrees
from tests.support.peers import assert_matches, cut_to, pairs, put_first_level_first, settling_ties
from tests.support.tables import fitted
from tests.support.trees import NOWHERE, branch_of

NUMERIC = ["cpu", "iris", "kyphosis", "letter", "lihang_ex5_2"]
OTHERS = ["adult", "auto_mpg", "contact_lenses", "credit_g", "cu_summary", "labor", "loan"]
OTHERS += ["penguins", "vote", "watermelon_2", "watermelon_2_alpha", "watermelon_3"]
OTHERS += ["weather_nominal", "weather_numeric"]
# Nodes of the full trees below a split where rpart lost rows or discarded a perfect surrogate.
BELOW_DEPARTURES = {"adult": 60, "cu_summary": 42, "labor": 6, "vote": 8}


def with_peers_ties(data, run, settings):
    result = fitted(data, edits=settling_ties(run["tree"]), **settings)
    return replace(result.tree, by_user=np.zeros_like(result.tree.by_user)), result.rules


def sequence(tree, rules, cost):
    return Subtrees.of(tree, METHODS["cost-complexity"], replace(rules, cost=cost))


@pytest.mark.parametrize("table", NUMERIC)
def test_scikit_learn(expected, table):
    data, runs = expected(table, "sklearn")
    for run in runs.values():
        settings = {name: run["options"][name] for name in ("criterion", "max_depth")}
        settings["min_gain"] = 0
        assert list(pairs(fitted(data, **settings).tree, data, run["tree"])) or run["tied_nodes"]
        tree, rules = with_peers_ties(data, run, settings)
        for node, theirs, _ in assert_matches(tree, data, run["tree"]):
            assert tree.summary.impurity[node] == approx(theirs["impurity"], abs=1e-9)
        subtrees, path = sequence(tree, rules, "impurity"), run["derived_distinct_path"]
        assert subtrees.n_leaves.tolist() == [step["leaves"] for step in path]
        assert subtrees.alphas == approx([step["alpha"] for step in path])
        impurities = [step["impurity"] for step in path]
        assert subtrees.sum_leaves(subtrees.cost) == approx(impurities, abs=1e-9)
        for alpha in run["ccp_path"]["ccp_alphas"]:
            assert abs(subtrees.alphas - alpha).min() <= 1e-6 * alpha + 1e-12


class RpartComparison:
    """Follows both trees down, as far as rpart keeps all rows and all good surrogates."""

    def __init__(self, tree, data, run):
        self.tree, self.data, self.departures = tree, data, 0
        self.found = list(pairs(tree, data, run["tree"], go_on=self.check_split))

    def check_split(self, node, theirs, rows):
        tree, split = self.tree, theirs["split"]
        scale = tree.weight[node] if self.data.n_classes else 1 / tree.summary.impurity[node]
        assert tree.score[node] * scale == approx(split["improve"], rel=1e-6)
        tests = tree.forks.surrogates.of(node)
        kept = [test for test in tests if not self.rpart_discards(node, test, rows)]
        wanted = split.get("surrogates", [])
        for test, other in zip(
            kept, wanted[: len(kept)] if len(tests) == 5 else wanted, strict=True
        ):
            self.check_surrogate(test, other)
        if "surrogates" in split and split["majority_child"] is not None:
            assert tree.forks.majority[node] == split["majority_child"]
        counts = [child.get("counts") or [child["mean"]] for child in theirs["children"]]
        differs = not np.allclose(tree.summary.value[tree.children(node)], counts)
        departs = bool(theirs.get("rows_stopped")) or (differs and len(kept) < len(tests))
        self.departures += departs
        return not departs

    def rpart_discards(self, node, test, rows):
        own, others = self.tree.forks.splits, self.tree.forks.surrogates.splits
        one = branch_of(own, node, self.data.cells[own.feature[node], rows])
        other = branch_of(others, test, self.data.cells[others.feature[test], rows])
        n_disagreeing = ((one != other) & (one != NOWHERE) & (other != NOWHERE)).sum()
        return np.isnan(others.threshold[test]) and n_disagreeing < 2

    def check_surrogate(self, test, theirs):
        surrogates = self.tree.forks.surrogates
        assert self.data.features[surrogates.splits.feature[test]].name == theirs["feature"]
        assert surrogates.agreement[test] == approx(theirs["agree"])
        assert surrogates.adjusted[test] == approx(theirs["adj"])
        if "threshold" in theirs:
            assert surrogates.splits.threshold[test] == approx(theirs["threshold"])
            assert surrogates.reverse[test] == theirs["below_goes_to"]


def compare_with_rpart(data, run):
    """Returns the number of nodes that could be compared."""
    put_first_level_first(run["tree"])
    options = run["options"]
    settings = {"min_samples_split": options["minsplit"], "min_samples_leaf": options["minbucket"]}
    settings["max_depth"] = run["depth"] + 3  # what lies deeper is never compared
    used = np.setdiff1d(np.arange(data.n_rows), run["rows_dropped"])
    data = data.take(used)
    assert RpartComparison(fitted(data, **settings).tree, data, run).found or run["tied_nodes"]
    tree, rules = with_peers_ties(data, run, settings)
    whole = RpartComparison(tree, data, run)
    if whole.departures:
        return len(whole.found)
    assert len(whole.found) == run["nodes"]
    subtrees = sequence(cut_to(tree, whole.found), rules, "errors")
    table = run["derived_exact_cptable"][::-1]
    assert subtrees.n_leaves.tolist() == [row["nsplit"] + 1 for row in table]
    assert subtrees.alphas[1:] / subtrees.cost[0] == approx([row["cp"] for row in table[1:]])
    if run["cptable_is_exact"]:
        ours = sequence(tree, rules, "errors")
        pruned = ours.subtree(ours.step_at(options["cp"] * ours.cost[0]))
        assert pruned.n_leaves == run["leaves"]
        if "predictions" in run:
            assert_same_predictions(pruned, data, [run["predictions"][row] for row in used])
    return run["nodes"]


def assert_same_predictions(tree, data, theirs):
    ours = routing.predict(tree, data.cells)
    if not data.n_classes:
        assert ours == approx(theirs)
        return
    answers = routing.answers(tree, data.cells)  # rounding settles rpart's tied classes
    assert answers[range(data.n_rows), data.classes(theirs)] == approx(answers.max(axis=1))


@pytest.mark.parametrize("table", NUMERIC + OTHERS)
@pytest.mark.parametrize("name", ["default", "full"])
def test_rpart(expected, table, name):
    data, runs = expected(table, "rpart")
    n_below_departures = BELOW_DEPARTURES.get(table, 0) if name == "full" else 0
    assert compare_with_rpart(data, runs[name]) == runs[name]["nodes"] - n_below_departures

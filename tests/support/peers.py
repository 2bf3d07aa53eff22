"""Compare a tree with one that a peer or a book gives as nested JSON."""

import numpy as np
from pytest import approx

from dtree_core.tree import Stop
from tests.support.trees import branch_of, divide_rows


def same_test(tree, node, data, rows, split):
    """Whether our test at a node sends its rows where the peer's `split` does."""
    feature = tree.forks.splits.feature[node]
    spec, values = data.features[feature], data.cells[feature, rows]
    if feature < 0 or spec.name != split["feature"]:
        return False
    values = np.unique(values[~np.isnan(values)])
    ours = branch_of(tree.forks.splits, node, values).tolist()
    if spec.has_order:
        return ours == (values > split.get("between", [split.get("threshold")])[0]).tolist()
    if "branches" not in split:
        return True
    theirs = {level: b for b, levels in enumerate(split["branches"]) for level in levels}
    theirs = [theirs[spec.levels[int(value)]] for value in values]
    return ours == theirs or ours == [1 - branch for branch in theirs]


def pairs(tree, data, peer, rows=None, go_on=lambda node, theirs, rows: True):
    """(node, the peer's node, rows) from the root down, having checked their counts and tests.

    Below a tie that we settle differently, or where `go_on` says no, nothing is compared.
    """
    flow = data.flow(rows)
    waiting = [(0, peer, flow.rows, flow.amounts)]
    while waiting:
        node, theirs, rows, weights = waiting.pop()
        assert tree.weight[node] == approx(theirs["n"], abs=1e-6)
        value = theirs.get("counts") or [theirs["mean"]]
        assert tree.summary.value[node].tolist() == approx(value, abs=1e-6)
        split = theirs.get("split")
        if split and not same_test(tree, node, data, rows, split):
            rivals = split.get("tied_with", [])
            assert any(same_test(tree, node, data, rows, rival) for rival in rivals), split
            continue
        yield node, theirs, rows
        if split and go_on(node, theirs, rows):
            parts = divide_rows(tree, node, data.cells, rows, weights)
            children = zip(tree.children(node), theirs["children"], parts, strict=True)
            waiting += [(child, nested, *part) for child, nested, part in children]


def assert_matches(tree, data, peer, rows=None):
    """The same tree, node for node. Returns the pairs of nodes."""
    found = list(pairs(tree, data, peer, rows))
    assert len(found) == tree.n_nodes == len(list(peer_nodes(peer)))
    return found


def peer_nodes(peer):
    """Each node with the turns that lead to it."""
    waiting = [([], peer)]
    while waiting:
        yield waiting[-1]
        path, node = waiting.pop()
        for branch, child in enumerate(node.get("children", [])):
            split = node["split"]
            turn = {"level": split["branches"][branch][0]} if "branches" in split else {}
            waiting.append(([*path, {"feature": split["feature"], "branch": branch} | turn], child))


def put_first_level_first(peer):
    """Swap rpart's children where needed: our first branch has the first of the levels."""
    for _, node in peer_nodes(peer):
        split = node.get("split", {})
        if split.get("kind") == "subset" and split["branches"][0] > split["branches"][1]:
            node["children"].reverse()
            split["branches"].reverse()
            for test in [split, *split.get("surrogates", [])]:
                for side in ("majority_child", "below_goes_to"):
                    if test.get(side) is not None:
                        test[side] = 1 - test[side]


def settling_ties(peer):
    """Edits that take the peer's choice at each of its ties."""
    edits = []
    for path, node in peer_nodes(peer):
        if (split := node.get("split", {})).get("tied"):
            if "between" in split:
                test = {"threshold": sum(split["between"]) / 2}
            else:
                test = {"levels": split["branches"][0]}
            edits.append({"path": path, "action": "split", "feature": split["feature"], **test})
    return edits


def cut_to(tree, found):
    """Our tree, ending wherever the peer's does."""
    folded = np.zeros(tree.n_nodes, dtype=bool)
    folded[[node for node, theirs, _ in found if "split" not in theirs]] = True
    return tree.fold(folded, Stop.PRUNED)

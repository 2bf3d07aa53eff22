"""What holds of every grown tree, on tables that Hypothesis makes up."""

import copy
from dataclasses import replace

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from dtree_core import routing
from dtree_core.prune import METHODS
from tests.support.brute_force import audit
from tests.support.strategies import WHOLE_WEIGHTS, problems, seeded
from tests.support.tables import fitted
from tests.support.trees import answer, assert_same_tree, likeliest, visit

prunings = st.sampled_from(list(METHODS))


def pruned(data, chosen, prune):
    assume(data.task in METHODS[prune].tasks)
    folds = {"folds": 3} if METHODS[prune].validation == "chooses alpha" else {}
    return fitted(data, **chosen | folds | {"prune": prune})


@settings(seeded, max_examples=5 * seeded.max_examples)
@given(problems())
def test_each_split_is_the_best_and_each_limit_holds(problem):
    data, chosen = problem
    audit(fitted(data, **chosen))


@seeded
@given(problems(), prunings)
def test_children_add_up_to_their_parent(problem, prune):
    result = pruned(*problem, prune)
    tree, data = result.tree, result.data
    for node, _, rows, weights in visit(tree, data, result.training):
        assert tree.weight[node] == approx(weights.sum())
        listed = result.rows_at(node)
        assert dict(zip(listed.rows, listed.amounts, strict=True)) == approx(
            dict(zip(rows, weights, strict=True))
        )
        if children := tree.children(node):
            assert tree.weight[children].sum() == approx(tree.weight[node])
            parts = 1 if data.n_classes else tree.share[children, None]
            total = (tree.summary.value[children] * parts).sum(axis=0)
            assert total == approx(tree.summary.value[node])


@seeded
@given(problems(), prunings, st.integers(0, 99))
def test_row_order_changes_nothing(problem, prune, seed):
    data, chosen = problem
    order = np.random.default_rng(seed).permutation(data.n_rows)
    one, other = pruned(data, chosen, prune), pruned(data.take(order), chosen, prune)
    assert_same_tree(one.tree, other.tree)
    if one.curve:
        assert one.curve.error == approx(other.curve.error)


@seeded
@given(problems(("cart", "id3", "c45"), weights=[WHOLE_WEIGHTS]))
def test_a_weight_equals_repeated_rows(problem):
    data, chosen = problem
    copies = np.repeat(np.arange(data.n_rows), data.flow().amounts.astype(int))
    repeated = replace(data.take(copies), weights=None)
    assert_same_tree(fitted(data, **chosen).tree, fitted(repeated, **chosen).tree)


@seeded
@given(problems(), prunings, st.integers(0, 99))
def test_every_row_gets_the_answer_that_following_the_tree_by_hand_gives(problem, prune, seed):
    data, chosen = problem
    tree = pruned(data, chosen, prune).tree
    cells = np.random.default_rng(seed).permuted(data.cells, axis=1)
    cells[:, 0] = np.nan
    cells[[not spec.has_order for spec in data.features], 1] = np.inf  # a value never seen
    expected = np.array([answer(tree, cells, row) for row in range(data.n_rows)])
    assert routing.answers(tree, cells) == approx(expected)
    decided = [likeliest(each) for each in expected] if data.n_classes else expected[:, 0]
    assert routing.predict(tree, cells) == approx(decided)


@seeded
@given(problems(), prunings)
def test_inputs_are_never_changed(problem, prune):
    data, chosen = problem
    for array in (data.cells, data.y, data.flow().amounts, data.weights):
        if array is not None:
            array.flags.writeable = False
    before = copy.deepcopy(chosen)
    result = pruned(data, chosen, prune)
    assert chosen == before
    held_out = {"validation": "share"} if result.validation else {}
    assert_same_tree(result.grown, fitted(data, **chosen | held_out).tree)


@seeded
@given(problems(), st.integers(1, 8))
def test_a_limit_on_leaves_takes_the_largest_saving_next(problem, max_leaves):
    data, chosen = problem
    full = fitted(data, **chosen).tree
    cost, leaves = full.weight * full.summary.impurity, [0]
    while fitting := [n for n in leaves if 0 < full.n_children[n] <= max_leaves - len(leaves) + 1]:
        best = max(sorted(fitting), key=lambda n: round(cost[n] - cost[full.children(n)].sum(), 7))
        leaves = [*(leaf for leaf in leaves if leaf != best), *full.children(best)]
    limited = fitted(data, **chosen, max_leaves=max_leaves).tree
    assert limited.n_leaves == len(leaves)
    assert limited.weight[limited.is_leaf] == approx(full.weight[sorted(leaves)])

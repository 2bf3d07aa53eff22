"""Each pruning method against a slow and obvious version of itself."""

import itertools
import math

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from dtree_core import routing
from dtree_core.folds import assign_folds
from tests.support import slow_pruning as slow
from tests.support.slow_pruning import leaves, shape
from tests.support.strategies import CLASSES, problems, seeded
from tests.support.tables import fitted

classifying = problems(targets=CLASSES)
costs = st.sampled_from(["errors", "impurity"])


@st.composite
def pricings(draw):
    """A table, and settings with a method that has an α."""
    data, chosen = draw(problems())
    if data.n_classes and draw(st.booleans()):
        return data, chosen | {"prune": "loss"}
    return data, chosen | {"prune": "cost-complexity", "cost": draw(costs)}


def around(alphas):
    """Each α at which the tree changes, and a value inside each range."""
    return [*alphas, *(alphas + np.append(alphas[1:], alphas[-1] + 1)) / 2]


@seeded
@given(pricings())
def test_as_alpha_rises_each_tree_lies_inside_the_one_before(problem):
    data, chosen = problem
    subtrees = fitted(data, **chosen, alpha=0).subtrees
    trees = [fitted(data, **chosen, alpha=alpha).tree for alpha in subtrees.alphas]
    assert (np.diff(subtrees.alphas) > 0).all()
    assert all(set(b.origin) < set(a.origin) for a, b in itertools.pairwise(trees))
    assert [tree.n_leaves for tree in trees] == subtrees.n_leaves.tolist()
    assert trees[-1].n_nodes == 1


@seeded
@given(problems(most_rows=16), costs)
def test_cost_complexity_gives_the_smallest_of_the_best_subtrees(problem, cost):
    data, chosen = problem
    chosen |= {"prune": "cost-complexity", "cost": cost}
    result = fitted(data, **chosen, alpha=0)
    grown, measure = result.grown, "errors" if cost == "errors" else result.rules.criterion
    assume(grown.n_nodes < 30)
    share = [slow.node_cost(grown, n, measure) / grown.weight[0] for n in range(grown.n_nodes)]
    rivals = [leaves(subtree) for subtree in slow.all_subtrees(grown)]
    for alpha in around(result.subtrees.alphas):
        totals = [sum(share[leaf] + alpha for leaf in rival) for rival in rivals]
        limit = min(totals) * (1 + 1e-11) + 1e-14
        best = [rival for rival, total in zip(rivals, totals, strict=True) if total <= limit]
        tree = fitted(data, **chosen, alpha=alpha, previous=result).tree
        assert leaves(shape(tree)) == min(best, key=len)


@seeded
@given(classifying)
def test_loss_follows_li_hangs_algorithm(problem):
    data, chosen = problem
    chosen |= {"prune": "loss"}
    result = fitted(data, **chosen, alpha=0)
    for alpha in around(result.subtrees.alphas):
        tree = fitted(data, **chosen, alpha=alpha, previous=result).tree
        assert shape(tree) == slow.by_loss(result.grown, alpha)


@seeded
@given(problems(targets=CLASSES, most_rows=60), st.sampled_from([0.25, 0.125, 0.5]), st.booleans())
def test_error_based_follows_quinlans_rules(problem, confidence, raising):
    data, chosen = problem
    chosen |= {"prune": "error-based", "confidence": confidence, "subtree_raising": raising}
    result = fitted(data, **chosen)
    assert shape(result.tree) == slow.by_estimated_errors(result)


@seeded
@given(problems(), st.sampled_from([{"fold_ties": False}, {}, {"prune": "pre-pruning"}]))
def test_validation_rows_judge_each_node(problem, variant):
    data, chosen = problem
    result = fitted(data, **chosen | {"prune": "reduced-error"} | variant)
    assert shape(result.tree) == slow.by_validation(result.grown, result.validation, result.rules)


@seeded
@given(pricings(), st.booleans(), st.integers(0, 3))
def test_cross_validation_equals_a_plain_loop(problem, by_likelihood, seed):
    data, chosen = problem
    loss = "cross-entropy" if by_likelihood and data.n_classes else "errors"
    result = fitted(data, **chosen, folds=3, validation_loss=loss, random_state=seed)
    alphas, weights = result.subtrees.alphas, data.flow().amounts
    middles = [math.sqrt(a * b) for a, b in itertools.pairwise(alphas)] + [1e99]
    fold_of = assign_folds(data, min(3, data.n_rows), seed)
    losses = np.zeros((len(alphas), data.n_rows))
    for fold in set(fold_of):
        rest, held = data.take(np.flatnonzero(fold_of != fold)), np.flatnonzero(fold_of == fold)
        scale = rest.flow().amounts.sum() / weights.sum() if chosen["prune"] == "loss" else 1
        theirs = None
        for step, alpha in enumerate(middles):
            theirs = fitted(rest, **chosen, alpha=alpha * scale, previous=theirs)
            losses[step, held] = slow.row_losses(theirs.tree, data, held, loss)
    error = losses @ weights / weights.sum()
    assert result.curve.error == approx(error, abs=1e-9)
    assert result.step == np.flatnonzero(error <= error.min() + 1e-9)[-1]
    if data.weights is None:
        spread = losses.std(axis=1) / math.sqrt(data.n_rows)
        assert result.curve.standard_error == approx(spread, abs=1e-4)


@seeded
@given(pricings(), st.sampled_from(["min", "1se"]))
def test_held_out_rows_pick_the_subtree(problem, selection):
    data, chosen = problem
    result = fitted(data, **chosen, validation="share", selection=selection)
    held, steps = result.validation, range(len(result.subtrees.alphas))
    losses = [
        slow.row_losses(result.subtrees.subtree(step), held, range(held.n_rows), "errors")
        for step in steps
    ]
    error = np.average(losses, axis=1, weights=held.weights)
    lowest = np.flatnonzero(error <= error.min() + 1e-9)[-1]
    limit = error[lowest] + result.curve.standard_error[lowest] * (selection == "1se")
    assert result.curve.error == approx(error, abs=1e-9)
    assert result.step == np.flatnonzero(error <= limit + 1e-9)[-1]


@seeded
@given(classifying)
def test_folding_same_class_leaves_leaves_none_and_changes_no_complete_rows_class(problem):
    data, chosen = problem
    result = fitted(data, **chosen, fold_same_class=True)
    tree, complete = result.tree, data.cells[:, ~np.isnan(data.cells).any(axis=0)]
    assert (routing.predict(tree, complete) == routing.predict(result.grown, complete)).all()
    for node in np.flatnonzero(~tree.is_leaf):
        children = tree.children(node)
        assert not tree.is_leaf[children].all() or len(set(tree.prediction[children])) > 1

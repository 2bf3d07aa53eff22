"""Read a tree one node and one row at a time, with none of the core's routing."""

import numpy as np

NOWHERE = -1


def branch_of(splits, test, values):
    if not np.isnan(threshold := splits.threshold[test]):
        return np.where(np.isnan(values), NOWHERE, values > threshold)
    listed = {
        level: branch
        for branch in range(splits.n_branches[test])
        for level in splits.levels(test, branch)
    }
    others = splits.others[test]
    return np.array([NOWHERE if np.isnan(v) else listed.get(v, others) for v in values], dtype=int)


def divide_rows(tree, node, cells, rows, weights, shares=None):
    """(rows, weights) for each child. Without `shares`, gaps follow the rows that have none."""
    forks = tree.forks
    values = cells[forks.splits.feature[node], rows]
    branch = branch_of(forks.splits, node, values)
    if forks.majority[node] != NOWHERE:
        surrogates = forks.surrogates
        for test in surrogates.of(node):
            other = branch_of(surrogates.splits, test, cells[surrogates.splits.feature[test], rows])
            helps = (branch == NOWHERE) & (other != NOWHERE)
            branch[helps] = abs(other[helps] - surrogates.reverse[test])
        branch[branch == NOWHERE] = forks.majority[node]
    if shares is None:
        known = np.array([weights[branch == each].sum() for each in range(tree.n_children[node])])
        shares = known / known.sum() if known.any() else np.full(len(known), 1 / len(known))
    is_gap = (branch == NOWHERE) & np.isnan(values)
    parts = [weights * np.where(is_gap, share, branch == b) for b, share in enumerate(shares)]
    return [(rows[part > 0], part[part > 0]) for part in parts]


def visit(tree, data, rows):
    """Each node with its depth, its training rows and their weights."""
    waiting = [(0, 0, rows, data.flow(rows).amounts)]
    while waiting:
        yield waiting[-1]
        node, depth, rows, weights = waiting.pop()
        if not tree.is_leaf[node]:
            parts = divide_rows(tree, node, data.cells, rows, weights)
            for child, part in zip(tree.children(node), parts, strict=True):
                waiting.append((child, depth + 1, *part))


def answer(tree, cells, row, node=0, smoothing=0):
    """One row's class probabilities, or its mean as a list of one."""
    if not tree.is_leaf[node]:
        children = tree.children(node)
        shares = tree.weight[children] / tree.weight[node]
        parts = divide_rows(tree, node, cells, np.array([row]), np.ones(1), shares)
        taken = [(child, w[0]) for child, (_, w) in zip(children, parts, strict=True) if len(w)]
        if taken:
            return sum(share * answer(tree, cells, row, child, smoothing) for child, share in taken)
    while tree.weight[node] == 0:
        node = tree.parent[node]
    value = tree.summary.value[node] + smoothing
    return value if tree.class_order is None else value / value.sum()


def likeliest(probabilities):
    return int(np.flatnonzero(probabilities >= probabilities.max() - 1e-9)[0])


def outline(tree):
    """Every test and surrogate as plain values, so that trees can be compared with ==."""
    surrogates = tree.forks.surrogates
    return [
        (
            splits.feature.tolist(),
            list(map(repr, splits.threshold.tolist())),
            splits.listed.tolist(),
        )
        for splits in (tree.forks.splits, surrogates.splits)
    ] + [surrogates.node.tolist(), surrogates.reverse.tolist(), tree.forks.majority.tolist()]


def assert_same_tree(one, other):
    assert outline(one) == outline(other)
    np.testing.assert_allclose(one.weight, other.weight, rtol=1e-9)
    np.testing.assert_allclose(one.summary.value, other.summary.value, rtol=1e-9, atol=1e-12)

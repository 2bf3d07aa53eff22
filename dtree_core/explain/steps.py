"""A fit replayed one decision at a time: first each split, then each verdict of the pruning.

Step 0 is the bare root. Nodes are those of the grown tree.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from dtree_core import routing
from dtree_core.arrays import Ints, Mask, ranges
from dtree_core.fit import Fit
from dtree_core.prune import METHODS
from dtree_core.prune.method import Judging, Pricing
from dtree_core.prune.subtrees import Subtrees
from dtree_core.tree import Stop, Tree


@dataclass(frozen=True, eq=False)
class Steps:
    fit: Fit
    split: Ints  # the node of each step of growth
    judged: Ints  # the node of each step of pruning
    folded: Mask  # whether that step made it a leaf
    from_the_top: bool = False  # whether the verdicts are the growth, as in pre-pruning

    @staticmethod
    def of(fit: Fit) -> Steps:
        split, method = np.flatnonzero(~fit.grown.is_leaf), METHODS[fit.rules.prune]
        if isinstance(method, Judging) and fit.verdicts is not None:
            early = method.from_the_top
            return Steps(
                fit, split[:0] if early else split, fit.verdicts.node, fit.verdicts.folded, early
            )
        if isinstance(method, Pricing) and fit.subtrees is not None and fit.step is not None:
            in_order = _weakest_first if method.weakest_first else _from_the_bottom
            judged = in_order(fit.subtrees, fit.step)
            return Steps(fit, split, judged, fit.subtrees.fold_step[judged] <= fit.step)
        return Steps(fit, split, split[:0], np.zeros(0, dtype=bool))

    @property
    def last(self) -> int:
        """Folding leaves of one class, if it changed anything, is one more step."""
        tidied = bool((self.fit.tree.stop == Stop.SAME_CLASS).any())
        return len(self.split) + len(self.judged) + tidied

    def tree(self, step: int) -> Tree:
        """The tree after a step. A node that is still to be split is a leaf with no reason."""
        grown, n_judged = self.fit.grown, step - len(self.split)
        if step >= self.last:
            return self.fit.tree
        if self.from_the_top:
            waiting = _marked(grown, self.judged[n_judged:])
            return _waiting_at(self.fit.tree, waiting[self.fit.tree.origin])
        if n_judged < 0:
            return _waiting_at(grown, _marked(grown, self.split[step:]))
        folded = _marked(grown, self.judged[:n_judged][self.folded[:n_judged]])
        if self.fit.verdicts is not None and self.fit.verdicts.raised[:n_judged].any():
            return self._raised(n_judged, folded)
        return grown.fold(folded, Stop.PRUNED)

    def _raised(self, n_judged: int, folded: Mask) -> Tree:
        """Seat each raised subtree in its parent's place, and send the rows down again."""
        grown, verdicts = self.fit.grown, self.fit.verdicts
        assert verdicts is not None
        seated, seat = np.arange(grown.n_nodes), np.arange(grown.n_nodes)
        for at in np.flatnonzero(verdicts.raised[:n_judged]):
            node, heir = verdicts.node[at], verdicts.heir[at]
            seated[seat[node]], seat[heir] = heir, seat[node]
        levels = [seated[:1]]
        while len(levels[-1]):
            inner = levels[-1][~folded[levels[-1]]]
            levels.append(seated[ranges(grown.first_child[inner], grown.n_children[inner])])
        nodes = np.concatenate(levels)
        tree, data = grown.rebuild(nodes, folded[nodes], Stop.PRUNED), self.fit.data
        flows = [data.flow(self.fit.training)]
        router = routing.Router(tree.forks, tree.first_child, data.cells)
        for _ in tree.levels[1:]:
            onward = flows[-1].where(~tree.is_leaf[flows[-1].nodes])
            flows.append(router.step(onward).flow)
        summary = data.summarise(routing.Flow.join(flows), tree.n_nodes, self.fit.rules.measure)
        raised = ~np.isclose(summary.weight, tree.weight)
        stop = np.where(raised & tree.is_leaf & (summary.impurity > 0), Stop.PRUNED, tree.stop)
        return replace(tree, summary=summary, raised=raised, stop=stop)


def _marked(tree: Tree, nodes: Ints) -> Mask:
    return np.isin(np.arange(tree.n_nodes), nodes)


def _waiting_at(tree: Tree, waiting: Mask) -> Tree:
    nodes = np.flatnonzero(tree.remaining(waiting))
    return tree.rebuild(nodes, waiting[nodes], Stop.NONE)


def _from_the_bottom(subtrees: Subtrees, step: int) -> Ints:
    """Each node whose children are, or have become, leaves."""
    tree = subtrees.tree
    judged = np.flatnonzero(~tree.is_leaf & (tree.sum_children(subtrees.fold_step > step) == 0))
    return judged[np.argsort(-tree.depth[judged], kind="stable")]


def _weakest_first(subtrees: Subtrees, step: int) -> Ints:
    """The links that fold, and then the first that holds."""
    tree, fold_step = subtrees.tree, subtrees.fold_step
    before_its_parent = fold_step < np.append(len(subtrees.alphas), fold_step[tree.parent[1:]])
    links = np.flatnonzero(~tree.is_leaf & before_its_parent)
    links = links[np.argsort(fold_step[links], kind="stable")]
    return links[: np.count_nonzero(fold_step[links] <= step) + 1]

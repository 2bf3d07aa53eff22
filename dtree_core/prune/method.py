"""What a pruning method is. Pruning makes a new tree and never changes the grown one.

The working is laid out from what a method declares here, and worded from its texts in
`locales/*/choices.json`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.dataset import Dataset
from dtree_core.progress import Work
from dtree_core.rules import Rules, Task
from dtree_core.tree import Tree


class Verdicts(NamedTuple):
    """Nodes in the order in which they were judged, with the costs that were compared."""

    node: Ints  # of the grown tree
    as_subtree: Floats
    as_leaf: Floats
    as_heaviest_child: Floats  # ∞ where raising was not tried
    heir: Ints  # the heaviest child, or −1
    folded: Mask
    raised: Mask

    @staticmethod
    def of(judged: Ints, as_subtree: Floats, as_leaf: Floats, folded: Mask) -> Verdicts:
        """From figures for every node of the tree, for a method that raises no subtree."""
        untried, no_heir = np.full(len(judged), np.inf), np.full(len(judged), -1)
        costs = (as_subtree[judged], as_leaf[judged], untried)
        return Verdicts(judged, *costs, no_heir, folded[judged], np.zeros(len(judged), bool))


@dataclass(frozen=True, eq=False)
class Evidence:
    """The rows that a method may consult."""

    data: Dataset
    training: Ints  # the rows of `data` that grew the tree
    validation: Dataset | None


@dataclass(frozen=True)
class Method:
    settings: tuple[str, ...]  # those that it reads
    tasks: tuple[Task, ...] = ("classification", "regression")
    validation: Literal["optional", "required", "chooses alpha"] = "optional"


@dataclass(frozen=True, kw_only=True)
class Judging(Method):
    """A method that gives each node a verdict.

    If it requires validation rows, the costs in its verdicts are the errors on those rows.
    """

    prune: Callable[[Tree, Rules, Evidence], Work[tuple[Tree, Verdicts]]]
    allowance: float = 0  # the smaller tree wins even if it is charged this much more
    from_the_top: bool = False  # whether it judges each split as it is made


@dataclass(frozen=True, kw_only=True)
class Pricing(Method):
    """A method that charges α per leaf, so that each node has an α at which it folds."""

    costs: Callable[[Tree, Rules], Floats]  # of each node as a leaf
    alphas: Callable[[Tree, Floats], Floats]  # from those costs; 0 for a leaf
    per_row: bool  # whether costs are a share of all rows, so that α suits a table of any size
    weakest_first: bool  # whether a whole subtree may fold at once, and not only sibling leaves

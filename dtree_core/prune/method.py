"""What a pruning method is. Pruning makes a new tree and never changes the grown one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
    """A method that gives each node a verdict."""

    prune: Callable[[Tree, Rules, Evidence], Work[tuple[Tree, Verdicts]]]


@dataclass(frozen=True, kw_only=True)
class Pricing(Method):
    """A method that charges α per leaf, so that each node has an α at which it folds."""

    costs: Callable[[Tree, Rules], Floats]  # of each node as a leaf
    alphas: Callable[[Tree, Floats], Floats]  # from those costs; 0 for a leaf
    per_row: bool  # whether costs are a share of all rows, so that α suits a table of any size

"""The tree as the page shows it: finished or as of a step, with or without its ghosts.

A node's id is its index in the grown tree. Pruning only ever removes nodes, so the grown tree's
reading order serves every pruned tree, and the nodes below any one are a span of that order.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from dtree_core import describe
from dtree_core.arrays import Ints, Mask
from dtree_core.explain.steps import Steps
from dtree_core.messages import Text
from dtree_core.model import Model
from dtree_core.progress import Work
from dtree_core.tree import Tree
from dtree_core.workspace import Project, Workspace


@lru_cache(maxsize=1)
def _spans(tree: Tree) -> tuple[Ints, Ints]:
    """Each node's place when the tree is read from top to bottom, and the size of its subtree."""
    size = np.ones(tree.n_nodes, np.int64)
    for level in reversed(tree.levels[1:]):
        np.add.at(size, tree.parent[level], size[level])
    before = np.cumsum(size) - size
    start = np.zeros_like(size)
    for level in tree.levels[1:]:
        parents = tree.parent[level]
        in_elder_siblings = before[level] - before[tree.first_child[parents]]
        start[level] = start[parents] + 1 + in_elder_siblings
    return start.astype(np.intp), size.astype(np.intp)


@dataclass(frozen=True, eq=False)
class Shown:
    model: Model
    grown: Tree
    tree: Tree
    with_ghosts: bool

    @cached_property
    def index(self) -> Ints:
        """By id, the node's index in `tree`, or −1 if it is not there."""
        index = np.full(self.grown.n_nodes, -1)
        index[self.tree.origin] = np.arange(self.tree.n_nodes)
        return index

    @cached_property
    def present(self) -> Mask:
        """By id. The ghosts are the grown nodes below a leaf of `tree`."""
        kept: Mask = self.index >= 0
        if not self.with_ghosts:
            return kept
        return kept | (self.n_above(self.mask(self.tree.origin[self.tree.is_leaf])) > 0)

    @cached_property
    def depth(self) -> Ints:
        return self.n_above(self.present)

    def mask(self, ids: Ints | list[int]) -> Mask:
        return np.isin(np.arange(self.grown.n_nodes), ids)

    def n_above(self, marked: Mask) -> Ints:
        """By id, how many of the node's ancestors are marked."""
        start, size = _spans(self.grown)
        n_places = self.grown.n_nodes + 1
        entered = np.bincount(start[marked] + 1, minlength=n_places)
        left = np.bincount(start[marked] + size[marked], minlength=n_places)
        return np.cumsum(entered - left)[start]

    def in_reading_order(self, marked: Mask) -> Ints:
        ids = np.flatnonzero(marked)
        return ids[np.argsort(_spans(self.grown)[0][ids])]

    def path(self, id: int) -> list[int]:
        """The ids from the root down to this one, or to its nearest ancestor in sight."""
        on_the_way = self.grown.path(id if 0 <= id < self.grown.n_nodes else 0)
        return [above for above in on_the_way if self.present[above]] or [int(self.tree.origin[0])]

    def locate(self, id: int) -> tuple[Tree, int]:
        """The tree that holds a node, and its index there."""
        return (self.tree, int(self.index[id])) if self.index[id] >= 0 else (self.grown, id)

    def condition(self, id: int) -> str:
        tree, node = self.locate(id)
        return describe.condition(tree, self.model.features, node)

    def stop(self, id: int) -> Text | None:
        """Why the node is a leaf, if it is one for good."""
        tree, node = self.locate(id)
        return describe.stop_label(tree.stop[node]).texts() if tree.stop[node] else None


def shown_tree(
    workspace: Workspace, project: Project, *, ghosts: bool = False, step: int | None = None
) -> Work[Shown]:
    def show() -> Work[Shown]:
        if project["source"] == "model":
            model = yield from workspace.model(project)
            tree = replace(model.tree, origin=np.arange(model.tree.n_nodes))
            return Shown(model, tree, tree, with_ghosts=False)
        result = yield from workspace.fit(project)
        tree = result.tree if step is None else Steps.of(result).tree(step)
        return Shown(result.model, result.grown, tree, ghosts)

    return workspace.remember("shown", [project, ghosts, step], show)

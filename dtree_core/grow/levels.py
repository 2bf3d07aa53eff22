"""What the engine records of each level, and the trees that the records make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, places_of
from dtree_core.splits import Forks, Splits
from dtree_core.tree import Stop, Summary, Tree

_NO_FORKS = Forks.plain(Splits.none(0))


@dataclass(eq=False)
class Level:
    summary: Summary
    stop: Ints
    score: Floats
    by_user: Mask
    searched: Ints  # the nodes that were searched
    forks: Forks  # one for each of those

    @staticmethod
    def of_leaves(summary: Summary, stop: Ints) -> Level:
        no_score, nobody = np.full(len(stop), np.nan), np.zeros(len(stop), dtype=bool)
        return Level(summary, stop, no_score, nobody, np.empty(0, np.intp), _NO_FORKS)

    @property
    def is_last(self) -> bool:
        return bool(np.count_nonzero(self.stop) == len(self.stop))


def trees_of(levels: Sequence[Level], class_order: Ints | None) -> list[Tree]:
    """One tree for each node of the first level."""
    starts = np.cumsum([0] + [len(level.stop) for level in levels]).tolist()
    searched = np.concatenate([level.searched + starts[i] for i, level in enumerate(levels)])
    whole = Tree(
        forks=Forks.join([level.forks for level in levels]).take(places_of(searched, starts[-1])),
        summary=Summary.join([level.summary for level in levels]),
        score=np.concatenate([level.score for level in levels]),
        stop=np.concatenate([level.stop for level in levels]),
        by_user=np.concatenate([level.by_user for level in levels]),
        origin=np.arange(starts[-1]),
        raised=np.zeros(starts[-1], dtype=bool),
        class_order=class_order,
    )
    if starts[1] == 1:
        return [whole]
    roots = [np.arange(starts[1])]
    for start, stop in pairwise(starts[:-1]):
        roots.append(roots[-1].repeat(whole.n_children[start:stop]))
    root_of = np.concatenate(roots)
    members = ((root_of == root).nonzero()[0] for root in roots[0])
    return [whole.rebuild(nodes, np.zeros(len(nodes), dtype=bool), Stop.NONE) for nodes in members]

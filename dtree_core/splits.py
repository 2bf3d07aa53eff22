"""The tests that send a row down a branch, as flat arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.arrays import Floats, Ints, pick, ranges

NO_BRANCH = -1
_NOBODY = np.empty(0, np.intp)
_MOST_LOOKUP_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Splits:
    """A list of tests, each on one feature.

    A test with a threshold sends `value ≤ threshold` to branch 0 and the rest to branch 1.
    A test on a category lists a branch for each of its levels.
    """

    feature: Ints  # (tests,) −1 for no test
    threshold: Floats  # (tests,) NaN for a category
    others: Ints  # (tests,) the branch of a level that is not listed, or NO_BRANCH
    listed: Ints  # (n, 3) rows of (test, level, branch), sorted

    @staticmethod
    def of(feature: Ints, threshold: Floats, others: Ints, listed: Sequence[Ints]) -> Splits:
        """Build from pieces of `listed` in any order."""
        if not listed:
            return Splits(feature, threshold, others, np.empty((0, 3), np.intp))
        rows = np.concatenate(listed, dtype=np.intp)
        keys = (rows[:, 0].astype(np.int64) << 32) + rows[:, 1]
        return Splits(feature, threshold, others, pick(rows, keys.argsort(kind="stable")))

    @staticmethod
    def none(n_tests: int) -> Splits:
        nothing = np.full(n_tests, -1)
        return Splits(nothing, np.full(n_tests, np.nan), nothing, np.empty((0, 3), np.intp))

    @staticmethod
    def join(parts: Sequence[Splits]) -> Splits:
        offsets = np.cumsum([0] + [len(part) for part in parts])
        listed = np.concatenate([part.listed for part in parts])
        listed[:, 0] += offsets[:-1].repeat([len(part.listed) for part in parts])
        return Splits(
            np.concatenate([part.feature for part in parts]),
            np.concatenate([part.threshold for part in parts]),
            np.concatenate([part.others for part in parts]),
            listed,
        )

    def __len__(self) -> int:
        return len(self.feature)

    def take(self, tests: Ints) -> Splits:
        """These tests in this order, where −1 stands for no test."""
        sizes = np.append(np.diff(self._bounds), 0)[tests]
        listed = self.listed[ranges(self._bounds[tests], sizes)]
        listed[:, 0] = np.repeat(np.arange(len(tests)), sizes)
        return Splits(
            np.append(self.feature, -1)[tests],
            np.append(self.threshold, np.nan)[tests],
            np.append(self.others, NO_BRANCH)[tests],
            listed,
        )

    def levels(self, test: int, branch: int) -> list[int]:
        """The levels that a test lists for one of its branches."""
        rows = self.listed[self._bounds[test] : self._bounds[test + 1]]
        return [int(level) for level in rows[rows[:, 2] == branch, 1]]

    @cached_property
    def n_branches(self) -> Ints:
        last = np.where(np.isnan(self.threshold), self.others, 1)
        if len(self.listed):
            np.maximum.at(last, self.listed[:, 0], self.listed[:, 2])
        return last + 1

    def branches(self, tests: Ints, values: Floats) -> Ints:
        """The branch of each value under its test, or NO_BRANCH if the test cannot place it."""
        return self.place(tests, values, pick(self.threshold, tests))[0]

    def place(self, tests: Ints, values: Floats, thresholds: Floats) -> tuple[Ints, Ints]:
        """The branches, given each test's threshold, and where among them NO_BRANCH stands."""
        branch = (values > thresholds).astype(np.intp)
        known = np.isfinite(values)
        lost = _NOBODY if known.all() else (~known).nonzero()[0]
        if len(self.listed):
            on_category = np.isnan(thresholds)
            on_category[lost] = False
            levels = np.where(on_category, values, 0).astype(np.intp)
            branch = np.where(on_category, self._look_up(tests, levels), branch)
        if len(lost):
            branch[lost] = np.where(np.isnan(values[lost]), NO_BRANCH, self.others[tests[lost]])
        if len(lost) or len(self.listed):
            lost = (branch == NO_BRANCH).nonzero()[0]
        return branch, lost

    def _look_up(self, tests: Ints, levels: Ints) -> Ints:
        levels = np.minimum(levels, self._width - 1)
        if len(self) * self._width <= _MOST_LOOKUP_CELLS:
            return pick(self._lookup, tests * self._width + levels)
        keys = tests.astype(np.int64) * self._width + levels
        found = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[found] == keys, self.listed[found, 2], self.others[tests])

    @cached_property
    def _bounds(self) -> Ints:
        return np.searchsorted(self.listed[:, 0], np.arange(len(self) + 1))

    @cached_property
    def _width(self) -> int:
        return int(self.listed[:, 1].max()) + 2  # the last place stands for all later levels

    @cached_property
    def _keys(self) -> Ints:
        return self.listed[:, 0].astype(np.int64) * self._width + self.listed[:, 1]

    @cached_property
    def _lookup(self) -> Ints:
        lookup = np.repeat(self.others, self._width)
        lookup[self._keys] = self.listed[:, 2]
        return lookup


@dataclass(frozen=True, eq=False)
class Surrogates:
    """Tests that stand in for a node's own where it cannot place a row: by node, best first."""

    node: Ints
    splits: Splits
    reverse: Ints  # 1 where values at or below the threshold go to branch 1
    agreement: Floats  # the share of rows sent the same way as by the node's own test
    adjusted: Floats  # how much of the way from "follow the majority" to full agreement that is

    @staticmethod
    def join(parts: Sequence[Surrogates], offsets: Sequence[int]) -> Surrogates:
        if not any(len(part.node) for part in parts):
            return _NO_SURROGATES
        return Surrogates(
            np.concatenate([part.node + at for part, at in zip(parts, offsets, strict=True)]),
            Splits.join([part.splits for part in parts]),
            np.concatenate([part.reverse for part in parts]),
            np.concatenate([part.agreement for part in parts]),
            np.concatenate([part.adjusted for part in parts]),
        )

    def of(self, node: int) -> range:
        return range(*np.searchsorted(self.node, [node, node + 1]))

    def span(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The first surrogate of each node, and how many it has."""
        first = np.searchsorted(self.node, nodes)
        return first, np.searchsorted(self.node, nodes, side="right") - first

    def take(self, nodes: Ints) -> Surrogates:
        """The surrogates of these nodes, renumbered from 0, where −1 stands for none."""
        if not len(self.node):
            return self
        first, sizes = self.span(nodes)
        kept = ranges(first, sizes)
        return Surrogates(
            np.repeat(np.arange(len(nodes)), sizes),
            self.splits.take(kept),
            self.reverse[kept],
            self.agreement[kept],
            self.adjusted[kept],
        )


_NO_SURROGATES = Surrogates(_NOBODY, Splits.none(0), _NOBODY, np.empty(0), np.empty(0))


@dataclass(frozen=True, eq=False)
class Forks:
    """How each node sends rows on: by its test, else its surrogates, else its majority branch."""

    splits: Splits  # one test per node
    surrogates: Surrogates
    majority: Ints  # (nodes,) NO_BRANCH in a tree of fractional rows

    @staticmethod
    def plain(splits: Splits) -> Forks:
        return Forks(splits, _NO_SURROGATES, np.full(len(splits), NO_BRANCH))

    @staticmethod
    def join(parts: Sequence[Forks]) -> Forks:
        offsets = np.cumsum([0] + [len(part.splits) for part in parts[:-1]]).tolist()
        return Forks(
            Splits.join([part.splits for part in parts]),
            Surrogates.join([part.surrogates for part in parts], offsets),
            np.concatenate([part.majority for part in parts]),
        )

    def take(self, nodes: Ints) -> Forks:
        """The forks of these nodes, where −1 stands for a leaf."""
        majority = np.append(self.majority, NO_BRANCH)[nodes]
        return Forks(self.splits.take(nodes), self.surrogates.take(nodes), majority)

    def second_choice(self, cells: Floats, rows: Ints, nodes: Ints) -> Ints:
        """The branch of rows that their node's own test cannot place."""
        branch = self.majority[nodes]
        surrogates = self.surrogates
        if not len(surrogates.node):
            return branch
        test, n_left = surrogates.span(nodes)
        waiting = np.flatnonzero(n_left)
        while len(waiting):
            tests = test[waiting]
            values = cells[surrogates.splits.feature[tests], rows[waiting]]
            found = surrogates.splits.branches(tests, values)
            placed = found != NO_BRANCH
            branch[waiting[placed]] = (found ^ surrogates.reverse[tests])[placed]
            test += 1
            n_left -= 1
            waiting = waiting[~placed & (n_left[waiting] > 0)]
        return branch

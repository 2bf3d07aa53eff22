"""Work on many runs of an array in one call. The runs lie side by side along the last axis."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import IN_BROWSER, Array, Floats, Ints, pick, run_starts


class Segments:
    def __init__(self, sizes: Ints) -> None:
        """No size may be 0."""
        self.sizes = sizes.astype(np.intp, copy=False)
        self.stops = self.sizes.cumsum()
        self.starts = self.stops - self.sizes

    def spread(self, per_segment: Array) -> Array:
        """Each segment's figure at each of its places."""
        n_lines = per_segment.size // max(len(self.sizes), 1)
        if not IN_BROWSER or per_segment.dtype == bool or n_lines * self.sizes.sum() < 4096:
            return per_segment.repeat(self.sizes, axis=-1)
        # There `repeat` is slow, and summing the steps between the figures' bits is exact too.
        bits = per_segment.view(f"i{per_segment.itemsize}")
        steps = np.zeros((*bits.shape[:-1], self.stops[-1]), bits.dtype)
        steps[..., 0], steps[..., self.starts[1:]] = bits[..., 0], bits[..., 1:] - bits[..., :-1]
        return steps.cumsum(axis=-1, dtype=bits.dtype, out=steps).view(per_segment.dtype)

    def total(self, amounts: Array) -> Array:
        return np.add.reduceat(amounts, self.starts, axis=-1, dtype=amounts.dtype)

    def largest(self, amounts: Array) -> Array:
        return np.maximum.reduceat(amounts, self.starts, axis=-1)

    def accumulate(self, amounts: Ints, totals: Ints) -> Ints:
        """Turn whole numbers into running sums that start afresh in each segment, in place.

        Taking each total off the first amount of the next segment brings the sum back to 0.
        """
        amounts[..., self.starts[1:]] -= totals[..., :-1]
        return amounts.cumsum(axis=-1, dtype=amounts.dtype, out=amounts)


def first_best(scores: Floats, starts: Ints, sizes: Ints, best: Floats, tolerance: Floats) -> Ints:
    """The place of the winner in some runs of the flat `scores`, given the best score of each.

    From the left, a score wins only by beating the winner so far by more than the tolerance.
    """
    runs, bar = Segments(sizes), best - 2 * tolerance
    if sizes.sum() == len(scores) and np.array_equal(starts, runs.starts):
        looked_at = scores
    else:
        looked_at = pick(scores, runs.spread(starts - runs.starts) + np.arange(sizes.sum()))
    close = (looked_at >= runs.spread(bar)).nonzero()[0]
    winners: Ints = pick(close, close.searchsorted(runs.starts)) - runs.starts + starts
    # The first close score wins, unless it is too low to be tied with the best.
    for run in (scores[winners] < best - tolerance).nonzero()[0]:
        start = starts[run]
        winners[run] = start + _read_from_left(scores[start : start + sizes[run]], tolerance[run])
    return winners


def _read_from_left(scores: Floats, tolerance: float) -> int:
    records = run_starts(np.maximum.accumulate(scores))
    winner, to_beat = 0, -np.inf
    for place, score in zip(records.tolist(), scores[records].tolist(), strict=True):
        if score > to_beat:
            winner, to_beat = place, score + tolerance
    return winner

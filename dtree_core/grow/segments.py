"""Work on many runs of an array in one call. The runs lie side by side along the last axis."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import IN_BROWSER, Array, Floats, Ints, pick, run_starts

_FEW_PLACES = 4096
_SHORT = 24  # with segments this short, a pass over all places beats picking out their starts


class Segments:
    def __init__(self, sizes: Ints) -> None:
        """No size may be 0."""
        self.sizes = sizes.astype(np.intp, copy=False)
        self.stops = self.sizes.cumsum()
        self.starts = self.stops - self.sizes
        self.n_places = int(self.stops[-1]) if len(sizes) else 0

    def spread(self, per_segment: Array) -> Array:
        """Each segment's figure at each of its places."""
        n_more = (self.n_places - 2 * len(self.sizes)) * per_segment.size
        if not IN_BROWSER or n_more <= _FEW_PLACES * len(self.sizes) or per_segment.dtype == bool:
            return per_segment.repeat(self.sizes, axis=-1)
        # There `repeat` is slow, and summing the steps between the figures' bits is exact too.
        bits = per_segment.view(f"i{per_segment.itemsize}")
        steps = np.zeros((*bits.shape[:-1], self.n_places), bits.dtype)
        steps[..., 0], steps[..., self.starts[1:]] = bits[..., 0], bits[..., 1:] - bits[..., :-1]
        return steps.cumsum(axis=-1, dtype=bits.dtype, out=steps).view(per_segment.dtype)

    def total(self, amounts: Array) -> Array:
        return np.add.reduceat(amounts, self.starts, axis=-1, dtype=amounts.dtype)

    def largest(self, scores: Floats) -> Floats:
        """Of figures that are −∞ or at least 0. Their bits compare as they do, and far faster."""
        bits: Ints = np.maximum.reduceat(scores.view(np.int64), self.starts, axis=-1)
        return bits.view(np.float64)

    def accumulate(self, amounts: Ints, totals: Ints) -> Ints:
        """Turn whole numbers into running sums that start afresh in each segment, in place.

        Taking each total off the first amount of the next segment brings the sum back to 0.
        """
        if (
            totals.size == len(self.sizes) > self.n_places // _SHORT
            and amounts.size > self.n_places
        ):
            resets = np.zeros(self.n_places, amounts.dtype)  # the same for all lines
            resets[self.starts[1:]] = totals.ravel()[:-1]
            amounts -= resets
        elif len(self.sizes) > 1:
            amounts[..., self.starts[1:]] -= totals[..., :-1]
        return amounts.cumsum(axis=-1, dtype=amounts.dtype, out=amounts)


def first_best(scores: Floats, starts: Ints, sizes: Ints, best: Floats, tolerance: Floats) -> Ints:
    """The place of the winner in some runs of the flat `scores`, given the best score of each.

    From the left, a score wins only by beating the winner so far by more than the tolerance.
    """
    runs, tied = Segments(sizes), best - tolerance
    shifts = starts - runs.starts
    looked_at = scores
    if runs.n_places != len(scores) or np.count_nonzero(shifts):
        looked_at = pick(scores, runs.spread(shifts) + np.arange(runs.n_places))
    close = (looked_at >= runs.spread(tied - tolerance)).nonzero()[0]
    winners: Ints = pick(close, close.searchsorted(runs.starts)) + shifts
    # The first close score wins, unless it is too low to be tied with the best.
    for run in (pick(scores, winners) < tied).nonzero()[0].tolist():
        start = starts[run]
        winners[run] = start + _read_from_left(scores[start : start + sizes[run]], tolerance[run])
    return winners


def first_best_line(scores: Floats, best: Floats, tolerance: Floats) -> Ints:
    """Likewise, the line of the winner in each column of a table."""
    tied = best - tolerance
    winners: Ints = (scores >= tied - tolerance).argmax(axis=0)
    for column in (scores[winners, np.arange(len(best))] < tied).nonzero()[0].tolist():
        winners[column] = _read_from_left(scores[:, column], tolerance[column])
    return winners


def _read_from_left(scores: Floats, tolerance: float) -> int:
    records = run_starts(np.maximum.accumulate(scores))
    winner, to_beat = 0, -np.inf
    for place, score in zip(records.tolist(), scores[records].tolist(), strict=True):
        if score > to_beat:
            winner, to_beat = place, score + tolerance
    return winner

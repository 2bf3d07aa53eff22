"""Work on many runs of an array in one call. The runs lie side by side along the last axis."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Array, Floats, Ints, Mask, ranges, run_starts


class Segments:
    def __init__(self, sizes: Ints) -> None:
        """No size may be 0."""
        self.sizes = sizes.astype(np.intp, copy=False)
        self.stops = np.cumsum(self.sizes)
        self.starts = self.stops - self.sizes

    @staticmethod
    def of_runs(keys: Array) -> Segments:
        return Segments(np.diff(run_starts(keys), append=len(keys)))

    def spread(self, per_segment: Array) -> Array:
        return np.repeat(per_segment, self.sizes, axis=-1)

    def total(self, amounts: Array) -> Array:
        return np.add.reduceat(amounts, self.starts, axis=-1, dtype=amounts.dtype)

    def largest(self, amounts: Array) -> Array:
        return np.maximum.reduceat(amounts, self.starts, axis=-1)

    def accumulate(self, amounts: Ints, totals: Ints) -> Ints:
        """Turn whole numbers into running sums that start afresh in each segment, in place.

        Taking each total off the first amount of the next segment brings the sum back to 0.
        """
        amounts[..., self.starts[1:]] -= totals[..., :-1]
        return np.cumsum(amounts, axis=-1, dtype=amounts.dtype, out=amounts)

    def first_best(self, scores: Floats, best: Floats, tolerance: Floats, wanted: Mask) -> Ints:
        """The winner of each wanted segment, as an index into the flattened `scores`.

        Reading from the left, a score wins only by beating the winner so far by more than the
        tolerance. `scores` is (lines, places), and the other arrays are (lines, segments).
        """
        flat, (lines, segments) = scores.ravel(), np.nonzero(wanted)
        starts, sizes = lines * scores.shape[1] + self.starts[segments], self.sizes[segments]
        bar = best - 2 * tolerance
        if 3 * sizes.sum() > len(flat):
            close = np.flatnonzero(scores >= self.spread(np.where(wanted, bar, np.inf)))
        else:
            places = ranges(starts, sizes)
            close = places[flat[places] >= np.repeat(bar[wanted], sizes)]
        winners = close[np.searchsorted(close, starts)]
        # The first close score wins, unless it is too low to be tied with the best.
        for doubt in np.flatnonzero(flat[winners] < (best - tolerance)[wanted]):
            start, margin = starts[doubt], tolerance[lines[doubt], segments[doubt]]
            winners[doubt] = start + _read_from_left(flat[start : start + sizes[doubt]], margin)
        return winners


def _read_from_left(scores: Floats, tolerance: float) -> int:
    records = run_starts(np.maximum.accumulate(scores))
    winner, to_beat = 0, -np.inf
    for place, score in zip(records.tolist(), scores[records].tolist(), strict=True):
        if score > to_beat:
            winner, to_beat = place, score + tolerance
    return winner

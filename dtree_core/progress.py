"""Long work is a generator: it yields its progress, and whoever drives it may stop at any yield."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Literal, NamedTuple, TypeAlias, TypeVar

Result = TypeVar("Result")
Stage = Literal["reading", "growing", "pruning", "validating", "predicting", "searching", "writing"]


class Progress(NamedTuple):
    stage: Stage
    done: float  # from 0 to 1


Work: TypeAlias = Generator[Progress, None, Result]


def finish(work: Work[Result], report: Callable[[Progress], None] | None = None) -> Result:
    """Run the work to its end and return its result."""
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        if report:
            report(progress)


def as_part(work: Work[Result], stage: Stage, part: int, n_parts: int) -> Work[Result]:
    """Run the work as one of several equal parts of a larger stage."""
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        yield Progress(stage, (part + progress.done) / n_parts)

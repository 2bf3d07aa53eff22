"""What a suite is given, how it times things, and what it hands back."""

from __future__ import annotations

import re
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

Cell: TypeAlias = str | int | float | None


@dataclass(frozen=True)
class Options:
    only: str = ""  # a regular expression that picks cases by name
    seed: int = 0
    rounds: int = 3
    quick: bool = False  # tiny inputs: shows that the suite works, and measures nothing

    def wants(self, case: str) -> bool:
        return re.search(self.only, case) is not None

    def rows(self, n_rows: int) -> int:
        return min(n_rows, max(n_rows // 200, 200)) if self.quick else n_rows


@dataclass(frozen=True)
class Sheet:
    """One table of results. Column names carry the unit; None is a figure that was not measured."""

    name: str
    rows: list[dict[str, Cell]]

    def markdown(self) -> str:
        names = list(dict.fromkeys(name for row in self.rows for name in row))
        is_text = [any(isinstance(row.get(name), str) for row in self.rows) for name in names]
        lines = [names, ["---" if text else "--:" for text in is_text]]
        lines += [[shown(row.get(name)) for name in names] for row in self.rows]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def shown(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None:
        return "–"
    return f"{cell:,.0f}" if isinstance(cell, int) or abs(cell) >= 100 else f"{cell:#.3g}"


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def medians(jobs: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Seconds for each job. They take turns, so that a busy moment slows all of them alike."""
    times = [{name: seconds(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: statistics.median(each[name] for each in times) for name in jobs}

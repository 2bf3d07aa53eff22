"""Each learner is a process of its own, started once, that answers one line with one line.

It first prints its name and version. Then it takes these requests:

    load ROWS LEVELS...     read table.bin: float64 columns, then the target, then each row's fold.
                            LEVELS has a number per column and for the target: 0 for numbers.
    tidy                    give unused memory back
    grow CRITERION DEPTH    -> seconds, leaves. Depth 0 is no limit.
    score FOLD              fit at its defaults on the other folds -> leaves, predictions...
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.kit.results import ROOT
from dtree_core.arrays import Ints
from dtree_core.dataset import Dataset

PEERS = Path(__file__).with_name("peers")
WEKA_JAR = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
IN_PYTHON = [sys.executable, "-m", "benchmarks.kit.peers.in_python"]
COMMANDS = {
    "ours": [*IN_PYTHON, "dtree_core"],
    "scikit-learn": [*IN_PYTHON, "scikit-learn"],
    "rpart": ["Rscript", str(PEERS / "rpart.R")],
    "YDF": [*IN_PYTHON, "ydf"],
    "J48": ["java", "-XX:+UseSerialGC", "-Xss64m", "-cp", WEKA_JAR, str(PEERS / "Weka.java")],
}


class Growth(NamedTuple):
    seconds: float
    leaves: int
    megabytes: float | None = None  # the most that the process held, less what it held before


class Learner:
    def __init__(self, process: subprocess.Popen[str], folder: Path) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies, self._folder = process.stdin, process.stdout, folder
        self._status = Path(f"/proc/{process.pid}/statm")
        self.version = self._replies.readline().strip()

    def ask(self, *words: object) -> list[float]:
        print(*words, file=self._requests, flush=True)
        if not (reply := self._replies.readline()):
            raise RuntimeError(f"{self.version} stopped at the request {words[0]}")
        return [float(word) for word in reply.split()]

    def load(self, data: Dataset, folds: Ints | None = None) -> None:
        with (self._folder / "table.bin").open("wb") as file:
            for part in (data.cells, data.y, np.zeros(data.n_rows) if folds is None else folds):
                np.asarray(part, dtype=np.float64).tofile(file)
        levels = [0 if spec.has_order else len(spec.levels) for spec in data.features]
        self.ask("load", data.n_rows, *levels, data.n_classes)

    def grow(self, criterion: str, depth: int) -> Growth:
        self.ask("tidy")
        with ThreadPoolExecutor(1) as pool:
            held = [self._megabytes()]
            reply = pool.submit(self.ask, "grow", criterion, depth)
            while not wait([reply], timeout=0.003).done:
                held.append(self._megabytes())
        seconds, leaves = reply.result()
        return Growth(seconds, int(leaves), max(held) - held[0] if held[0] else None)

    def _megabytes(self) -> float:
        """Resident memory, which only Linux tells this way."""
        if not self._status.exists():
            return 0
        return int(self._status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


@contextmanager
def learners(names: Iterable[str]) -> Iterator[dict[str, Learner]]:
    """Those of the named learners that are installed."""
    started = {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name in names:
            with suppress(FileNotFoundError):
                process = subprocess.Popen(
                    COMMANDS[name],
                    cwd=folder,
                    env=os.environ | {"PYTHONPATH": str(ROOT)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
                if (learner := Learner(stack.enter_context(process), folder)).version:
                    started[name] = learner
            if name not in started:
                print(f"{name} is missing", flush=True)
        yield started

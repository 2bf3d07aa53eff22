"""Growing a tree, in Chromium and in CPython, beside scikit-learn, rpart, YDF and J48."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import geometric_mean, median
from typing import Any

from benchmarks.kit.frame import Cell, Options, Sheet, shown
from benchmarks.kit.learners import COMMANDS, Growth, Learner, learners
from benchmarks.kit.results import ROOT
from benchmarks.kit.tables import from_file, made_up, reference_file
from web.tooling.chromium import chromium
from web.tooling.in_pyodide import files_under, in_pyodide

CART_PEERS = ("scikit-learn", "rpart", "YDF")
FILES = ("letter", "adult")
K, M = 1000, 1_000_000


@dataclass(frozen=True)
class Case:
    n_rows: int
    kind: str = "continuous"  # or the name of a reference table
    n_classes: int = 2
    criterion: str = "gini"  # "j48" stands for the whole algorithm, pruning included
    depth: int = 0
    n_columns: int = 20
    gaps: float = 0

    @property
    def is_too_much_for_rpart(self) -> bool:
        """Its time grows with the square of the leaves, to minutes for 100,000 of them."""
        return not self.depth and self.n_rows >= (M if self.n_classes else 100 * K)

    @property
    def name(self) -> str:
        table = f"{self.n_rows:,} × {self.n_columns} {self.kind}"
        parts = [
            f"{self.kind}.csv" if self.kind in FILES else table,
            f"{self.gaps:.0%} gaps" if self.gaps else "",
            f"{self.n_classes} classes, {self.criterion}" if self.n_classes else "regression",
            f"depth {self.depth}" if self.depth else "",
        ]
        return ", ".join(filter(None, parts))


REGRESSION = (0, "squared_error")
SCALING = [Case(n_rows, depth=6) for n_rows in (10 * K, 100 * K, M)]
CASES = [
    Case(10 * K),
    Case(10 * K, "continuous", 5, "entropy"),
    Case(10 * K, "continuous", 26),
    Case(10 * K, "continuous", *REGRESSION),
    Case(10 * K, "16 values", 2, "entropy", depth=6),
    Case(10 * K, "16 values", 26),
    Case(10 * K, "categories"),
    Case(10 * K, "categories", 5, depth=6),
    Case(25 * K, "categories", 4, "entropy", n_columns=15),
    Case(10 * K, "mixed", 5, "entropy"),
    Case(10 * K, "mixed", gaps=0.1),
    Case(10 * K, depth=6, n_columns=500),
    Case(10 * K, "16 values", n_columns=500),
    Case(100 * K),
    Case(100 * K, "continuous", 5, "entropy"),
    Case(100 * K, "continuous", 26, depth=6),
    Case(100 * K, "continuous", *REGRESSION),
    Case(100 * K, "continuous", *REGRESSION, depth=6),
    Case(100 * K, depth=6, gaps=0.1),
    Case(100 * K, "16 values"),
    Case(100 * K, "16 values", 26, "entropy", depth=6),
    Case(100 * K, "16 values", *REGRESSION),
    Case(100 * K, "categories", 2, "entropy"),
    Case(100 * K, "categories", *REGRESSION, depth=6),
    Case(100 * K, "mixed", 5),
    Case(100 * K, "mixed", 2, "entropy", depth=6),
    Case(20 * K, "letter", 26),
    Case(20 * K, "letter", 26, "entropy", depth=6),
    Case(32_561, "adult"),
    Case(32_561, "adult", 2, "entropy", depth=6),
    Case(10 * K, "mixed", 5, "j48"),
    Case(100 * K, "continuous", 2, "j48"),
    Case(20 * K, "letter", 26, "j48"),
    Case(32_561, "adult", 2, "j48"),
    *SCALING,
    Case(M, "16 values", 5, "entropy", depth=6),
    Case(M, "mixed"),
]

IN_BROWSER = """
from pathlib import Path
from benchmarks.kit.peers.in_python import Ours
from benchmarks.kit.tables import from_file, made_up
"""

Found = dict[str, Growth]


class Bench:
    def __init__(self, started: dict[str, Learner], browser: Callable[[str], Any], seed: int):
        self.started, self.browser, self.seed = started, browser, seed
        browser(IN_BROWSER)

    def measure(self, case: Case, rounds: int) -> Found:
        """Medians over the rounds, in each of which every learner has one turn."""
        names = ["ours", *(["J48"] if case.criterion == "j48" else CART_PEERS)]
        if case.is_too_much_for_rpart:
            names.remove("rpart")
        taking_part = {name: self.started[name] for name in names if name in self.started}
        self.browser("learner = None")
        if case.kind in FILES:
            data = from_file(reference_file(case.kind) or b"")
            self.browser(f"learner = Ours(from_file(Path('{case.kind}').read_bytes()))")
        else:
            shape = (self.seed, case.n_rows, case.kind, case.n_classes, case.n_columns, case.gaps)
            data = made_up(*shape)
            self.browser(f"learner = Ours(made_up{shape})")
        for learner in taking_part.values():
            learner.load(data)
        job = (case.criterion, case.depth)
        turns: list[Found] = []
        for _ in range(rounds):
            turns.append({"browser": Growth(*self.browser(f"learner.grow{job}"))})
            turns[-1] |= {name: learner.grow(*job) for name, learner in taking_part.items()}
        if turns[0]["browser"].leaves != turns[0]["ours"].leaves:
            raise RuntimeError(f"The browser and CPython grew different trees: {case.name}")
        return {
            name: growth._replace(seconds=median(turn[name].seconds for turn in turns))
            for name, growth in turns[0].items()
        }


def run(options: Options) -> list[Sheet]:
    files = {name: content for name in FILES if (content := reference_file(name))}
    cases = [
        case
        for case in CASES
        if options.wants(case.name)
        and (case.kind not in FILES or (case.kind in files and not options.quick))
    ]
    files |= files_under(ROOT / "benchmarks", "benchmarks")
    found: dict[Case, Found] = {}
    with learners(COMMANDS) as started, chromium() as browser, in_pyodide(browser, files) as page:
        bench = Bench(started, page, options.seed)
        for criterion in ("gini", "j48"):  # lets each load its code, and Java and wasm compile it
            bench.measure(Case(options.rows(10 * K), "mixed", criterion=criterion), 2)
        for case in cases:
            shrunk = replace(case, n_rows=options.rows(case.n_rows))
            found[case] = bench.measure(shrunk, options.rounds)
            times = (f"{name} {shown(each.seconds)}" for name, each in found[case].items())
            print(f"{case.name}: {', '.join(times)}", flush=True)
        versions = {
            name: started[name].version if name in started else "missing" for name in COMMANDS
        }
        versions["ours"] = f"Chromium {browser.version}"
    rows = [timings(case, each) for case, each in found.items()]
    return [
        Sheet("Against the targets", targets(rows) + scaling(found)),
        Sheet("Seconds to grow a tree", rows),
        Sheet("Leaves, and peak memory in MB", [sizes(case, each) for case, each in found.items()]),
        Sheet("Versions", [{"Browser" if n == "ours" else n: v for n, v in versions.items()}]),
    ]


def timings(case: Case, found: Found) -> dict[str, Cell]:
    seconds = {name: growth.seconds for name, growth in found.items()}
    browser, native = seconds.pop("browser"), seconds.pop("ours")
    row: dict[str, Cell] = {"Case": case.name, "Browser": browser, "CPython": native}
    row |= {name: seconds.get(name) for name in (*CART_PEERS, "J48")}
    if "scikit-learn" in seconds:
        row["scikit-learn ÷ browser"] = seconds["scikit-learn"] / browser
    if "J48" in seconds:
        row["J48 ÷ browser"] = seconds["J48"] / browser
    elif seconds:
        row["Fastest peer ÷ CPython"] = min(seconds.values()) / native
    return row


def targets(rows: list[dict[str, Cell]]) -> list[dict[str, Cell]]:
    found: list[dict[str, Cell]] = []
    floors = {"scikit-learn ÷ browser": 0.7, "Fastest peer ÷ CPython": 0.7, "J48 ÷ browser": 2}
    for name, floor in floors.items():
        ratios = {row["Case"]: ratio for row in rows if isinstance(ratio := row.get(name), float)}
        if ratios:
            worst = min(ratios, key=ratios.__getitem__)
            mean = geometric_mean(ratios.values())
            found.append({"Ratio": f"{name}, geometric mean", "Target": "≥ 2", "Measured": mean})
            lowest = f"{name}, lowest ({worst})"
            found.append({"Ratio": lowest, "Target": f"≥ {floor}", "Measured": ratios[worst]})
    return found


def scaling(found: dict[Case, Found]) -> list[dict[str, Cell]]:
    if not all(case in found for case in SCALING[1:]):
        return []
    small, large = (found[case] for case in SCALING[1:])
    memory = (large["ours"].megabytes, small["ours"].megabytes)
    figures = {
        "time in the browser": (14, large["browser"].seconds / small["browser"].seconds),
        "time in CPython": (14, large["ours"].seconds / small["ours"].seconds),
        "memory in CPython": (11, memory[0] / memory[1] if memory[0] and memory[1] else None),
    }
    return [
        {
            "Ratio": f"Ten times the rows at depth 6, {what}",
            "Target": f"≤ {most}",
            "Measured": ratio,
        }
        for what, (most, ratio) in figures.items()
    ]


def sizes(case: Case, found: Found) -> dict[str, Cell]:
    row: dict[str, Cell] = {"Case": case.name}
    row |= {f"{name}, leaves": found[name].leaves for name in COMMANDS if name in found}
    for name in COMMANDS:
        if name in found and (megabytes := found[name].megabytes) is not None:
            row[f"{name}, MB"] = round(megabytes)
    return row

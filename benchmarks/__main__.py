"""Run the benchmarks: `python3 build.py bench [SUITE ...]`. docs/performance.md has the method."""

from __future__ import annotations

import argparse
import importlib
import os
import pkgutil

import benchmarks
from benchmarks.kit.frame import Options

SUITES = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if not module.ispkg and not module.name.startswith("_")
]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)")
    add("--only", default="", metavar="REGEX", help="run the cases whose names match")
    add("--seed", type=int, default=Options.seed, help="of the made-up tables and the folds")
    add("--rounds", type=int, default=Options.rounds, help="times are medians of this many")
    add("--quick", action="store_true", help="tiny inputs, to see that the suites work")
    add("--publish", action="store_true", help="put the results into docs/performance.md")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no suite {', '.join(sorted(unknown))}; choose from {', '.join(SUITES)}")
    if arguments.publish and (arguments.quick or arguments.only):
        parser.error("only whole runs are published: leave out --quick and --only")
    return arguments


def main() -> None:
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # before NumPy loads
    from benchmarks.kit import results

    arguments = parse()
    rounds = 1 if arguments.quick else max(arguments.rounds, 1)
    options = Options(arguments.only, arguments.seed, rounds, arguments.quick)
    folder = results.PUBLISHED if arguments.publish else results.ROOT / "dist" / "benchmarks"
    for name in arguments.suites or SUITES:
        print(f"\n# {name}", flush=True)
        sheets = [s for s in importlib.import_module(f"benchmarks.{name}").run(options) if s.rows]
        for sheet in sheets:
            print(f"\n{sheet.name}\n\n{sheet.markdown()}", flush=True)
        results.save(folder / f"{name}.json", sheets, options)
        if arguments.publish:
            results.write_page()
    print(f"\nSaved in {folder}")


if __name__ == "__main__":
    main()

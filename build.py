"""Build, serve and test Decision Tree Lab. Needs only Python 3.11+ and Node 20+.

serve [PORT]            build the site and serve it on this computer
site                    write dist/site/ and dist/decision-tree-lab.html
test [--slow] [ARGS]    run the tests natively, inside Pyodide and in browsers; ARGS go to pytest
check                   run the linters and type checkers
bench [ARGS]            run the benchmarks
lock                    pin the Python dependencies again (needs uv)
"""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable

from web.tooling.environment import (
    NODE_MODULES,
    PYTHON,
    ROOT,
    install,
    lock,
    program,
    run_side_by_side,
)

END_A_HUNG_TEST = ("-o", "faulthandler_timeout=600", "-o", "faulthandler_exit_on_timeout=true")


def run_module(module: str, *arguments: str) -> int:
    return subprocess.run([PYTHON, "-m", module, *arguments], cwd=ROOT, check=False).returncode


def site() -> int:
    install("build")
    return run_module("web.tooling.site")


def serve(*arguments: str) -> int:
    return site() or run_module("web.tooling.server", *arguments)


def test(*arguments: str) -> int:
    install("dev")
    if set(arguments) - {"--slow"}:
        return run_module("pytest", *arguments)
    pytest = [str(PYTHON), "-m", "pytest", "-q", *arguments]
    return site() or run_side_by_side(
        {
            "browsers": [*pytest, "tests/e2e", *END_A_HUNG_TEST],
            "CPython and Pyodide": [*pytest, "tests", "--ignore=tests/e2e"],
        }
    )


def check() -> int:
    install("dev")
    python, node = [str(PYTHON), "-m"], program("node")
    tsc = [node, str(NODE_MODULES / "typescript/bin/tsc")]
    return run_module("web.tooling.command_types") or run_side_by_side(
        {
            "ruff check": [*python, "ruff", "check"],
            "ruff format": [*python, "ruff", "format", "--check"],
            "mypy": [*python, "mypy"],
            "import order": [str(PYTHON.with_name("lint-imports")), "--no-cache", "--no-logo"],
            "Biome": [node, str(NODE_MODULES / "@biomejs/biome/bin/biome"), "ci", "."],
            "tsc": tsc,
            "tsc on the service worker": [*tsc, "--project", "web/src/offline"],
        }
    )


def bench(*arguments: str) -> int:
    install("bench")
    return site() or run_module("benchmarks", *arguments)


def main(name: str = "", *arguments: str) -> int:
    tasks: dict[str, Callable[..., int]] = {"serve": serve, "test": test, "bench": bench}
    if not arguments:
        tasks |= {"site": site, "check": check, "lock": lock}
    if name in tasks:
        return tasks[name](*arguments)
    print(__doc__)
    return 0 if name in ("-h", "--help") else 2


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError as failure:
        sys.exit(f"Stopped: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)

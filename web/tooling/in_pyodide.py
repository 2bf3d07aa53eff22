"""Run Python against the built wheel inside Pyodide, for tests, benchmarks and profiling.

    with chromium() as browser, in_pyodide(browser, {"table.csv": data}) as run:
        run("import dtree_core; table = dtree_core.read_table('table.csv')")
        n_rows = run("table.n_rows")

From a shell: python -m web.tooling.in_pyodide [--node] SCRIPT [FILE_OR_FOLDER ...]
"""

from __future__ import annotations

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from web.tooling.archives import Files, store, unzip
from web.tooling.assets import assets
from web.tooling.chromium import chromium
from web.tooling.environment import TOOLING, program
from web.tooling.page import bundle
from web.tooling.server import serving

START_WORKER = """new Promise((resolve) => {
    window.runner = new Worker("runner.js", { type: "module" });
    runner.onmessage = () => resolve();
})"""


def files_under(path: Path, name: str) -> dict[str, bytes]:
    """The file, or everything in the folder, as it should be named inside Pyodide."""
    if path.is_file():
        return {name: path.read_bytes()}
    return {
        f"{name}/{file.relative_to(path).as_posix()}": file.read_bytes()
        for file in path.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


@contextmanager
def in_pyodide(browser: Browser, files: Files | None = None) -> Iterator[Callable[[str], Any]]:
    """Give `run(code)`, which returns the value of the code's last expression by way of JSON.

    Names last from one run to the next, and what is printed is printed here. The files are in the
    working folder, where they can also be imported.
    """
    served = {asset.name: asset.gzipped for asset in assets()}
    names = list(served)
    served["files.zip"] = store(files or {})
    served["runner.js"] = bundle("web/tooling/runner.ts").script.encode()
    served["index.html"] = b'<link rel="icon" href="data:,">'
    with _folder_of(served) as folder, serving(folder) as address, browser.new_page() as page:
        page.on("console", lambda line: print(line.text, flush=True))
        page.goto(address)
        with page.expect_worker() as started:
            page.evaluate(START_WORKER)
        worker = started.value
        worker.evaluate("(names) => start(names)", names)
        yield lambda code: json.loads(worker.evaluate("(code) => run(code)", code))


def under_node(script: str, files: Files) -> int:
    """Run a script with no browser. Node's engine is older than Chromium's, so times differ."""
    contents = {asset.name: gzip.decompress(asset.gzipped) for asset in assets()}
    importable = dict(files)
    for name, content in contents.items():
        if name.endswith((".whl", "site-packages.zip")):
            importable |= unzip(content)
    needed = {
        "python_stdlib.zip": contents["python_stdlib.zip"],
        "files.zip": store(importable),
        "script.py": script.encode(),
    }
    with _folder_of(needed) as folder:
        command = [program("node"), str(TOOLING / "runner.mjs"), str(folder)]
        return subprocess.run(command, check=False).returncode


@contextmanager
def _folder_of(files: Files) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        yield Path(folder)


def main() -> int:
    parser = argparse.ArgumentParser(description="Run a Python script inside Pyodide.")
    parser.add_argument("--node", action="store_true", help="under Node instead of in Chromium")
    parser.add_argument("script", type=Path)
    parser.add_argument("files", type=Path, nargs="*", help="copied into the working folder")
    options = parser.parse_args()
    script = options.script.read_text(encoding="utf-8")
    files: dict[str, bytes] = {}
    for path in options.files:
        files |= files_under(path, path.name)
    if options.node:
        return under_node(script, files)
    with chromium() as browser, in_pyodide(browser, files) as run:
        run(f"{script}\nNone")
    return 0


if __name__ == "__main__":
    sys.exit(main())

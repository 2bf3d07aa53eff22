"""Seconds from navigation to the first tree, on the loan table, each time in a new browser profile.
The stock recipe is `loadPyodide`, then `micropip.install` of NumPy and the wheel, in a worker. It
is told the encoding and stops at the core's answer. Our times include drawing the page and, for a
file, finding its encoding. The server is on loopback, so the processor is the limit; the megabytes
are all that a first visit fetches before the tree, from a server that compresses nothing.
"""

from __future__ import annotations

import json
import shutil
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.kit.frame import Options, Sheet
from dtree_core.samples import sample_path
from web.tooling.assets import PYODIDE, core_wheel
from web.tooling.chromium import chromium
from web.tooling.environment import pyodide_wheel
from web.tooling.server import serving
from web.tooling.site import SINGLE_FILE, build

TABLE = sample_path("loan.csv")
STOCK = "Stock recipe"

STOCK_PAGE = """<link rel="icon" href="data:,"><body><script>
new Worker("worker.js", { type: "module" }).onmessage = () => {
  document.body.innerHTML = "<li role=treeitem>";
};
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const [micropip, ...wheels] = %s.map((name) => new URL(name, location).href);
const pyodide = await loadPyodide();
await pyodide.loadPackage(micropip);
await pyodide.pyimport("micropip").install.callKwargs(pyodide.toPy(wheels), { deps: false });
pyodide.globals.set("table", await (await fetch("loan.csv")).text());
postMessage(pyodide.runPython(`
import json
from dtree_core.progress import finish
from dtree_core.workspace import Workspace
from dtree_core.workspace.project import new_project
workspace = Workspace()
workspace.add_file("1", table.encode())
project = new_project("1", "loan.csv") | {"read": {"encoding": "utf-8"}}
finish(workspace.call("tree_summary", json.dumps({"project": project})))
`));"""

# Seconds since navigation at which the first tree item appears.
WATCH = """window.firstTree = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector("[role=treeitem]")) resolve(performance.now() / 1000);
  }).observe(document, { childList: true, subtree: true });
})"""


def write_stock_site(folder: Path) -> None:
    shutil.copytree(PYODIDE, folder)
    core_name, core = core_wheel()
    (folder / core_name).write_bytes(core)
    wheels = [pyodide_wheel(name) for name in ("micropip", "numpy")]
    for path in (*wheels, TABLE):
        shutil.copy(path, folder)
    names = json.dumps([*(wheel.name for wheel in wheels), core_name])
    (folder / "worker.js").write_text(STOCK_WORKER % names)
    (folder / "index.html").write_text(STOCK_PAGE)


def choose_sample(page: Page) -> None:
    page.click("[data-sample=loan]")


def choose_table(page: Page) -> None:
    page.set_input_files("input[type=file]", TABLE)


def first_visit(browser: Browser, address: str, act: Callable[[Page], None]) -> tuple[float, float]:
    """Seconds and megabytes up to the first tree."""
    sizes: list[int] = []
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.on("response", lambda reply: sizes.append(size_of(reply.url, reply.headers)))
        page.goto(address)
        act(page)
        page.wait_for_selector("[role=treeitem]", state="attached", timeout=120_000)
        return page.evaluate("firstTree"), sum(sizes) / 1e6


def size_of(url: str, headers: dict[str, str]) -> int:
    return int(headers.get("content-length", 0)) if url.startswith("http") else 0


def run(options: Options) -> list[Sheet]:
    with tempfile.TemporaryDirectory() as name, serving(Path(name)) as root, chromium() as browser:
        folder = Path(name)
        build(folder)
        write_stock_site(folder / "stock")
        ways: dict[str, tuple[str, Callable[[Page], None]]] = {
            STOCK: (f"{root}stock/", lambda page: None),
            "Hosted page, the sample": (f"{root}site/", choose_sample),
            "Hosted page, a file": (f"{root}site/", choose_table),
            "Single file, the sample": ((folder / SINGLE_FILE).as_uri(), choose_sample),
            "Single file, a file": ((folder / SINGLE_FILE).as_uri(), choose_table),
        }
        rounds = [
            {case: first_visit(browser, *way) for case, way in ways.items()}
            for _ in range(options.rounds)
        ]
    return [
        Sheet(
            "From navigation to the first tree",
            [
                {
                    "Case": case,
                    "Seconds": statistics.median(each[case][0] for each in rounds),
                    "Ratio to stock": statistics.median(
                        each[case][0] / each[STOCK][0] for each in rounds
                    ),
                    "MB fetched": rounds[0][case][1] or None,
                }
                for case in ways
                if options.wants(case)
            ],
        )
    ]

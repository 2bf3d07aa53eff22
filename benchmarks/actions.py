"""Everything else that a user does, on the 15-row loan table and on 100,000 rows."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.kit.frame import Cell, Options, Sheet, seconds
from benchmarks.kit.page import TREE, Visit, visits
from benchmarks.kit.tables import as_csv, made_up
from dtree_core import TreeClassifier, load, read_table
from dtree_core.export import FORMATS
from dtree_core.prune import METHODS
from dtree_core.samples import sample_path

# Each action's name, and a function that does it and returns its seconds. They run in this order.
Actions = Iterator[tuple[str, Callable[[], float]]]

DOWNLOAD = "download"  # no such element: the clock stops when the file is made


def press(page: Page, name: str, role: str = "button") -> None:
    page.locator(f"role={role}[name='{name}']").first.click()


def on_the_page(visit: Visit, table: Path) -> Actions:
    page = visit.page

    def timed(region: str, act: Callable[..., object], *arguments: object) -> Callable[[], float]:
        return partial(visit.seconds, partial(act, *arguments), region)

    def download(menu: str, item: str) -> None:
        press(page, menu)
        with page.expect_download(timeout=120_000) as started:
            page.get_by_role("menuitem", name=item).click()
        started.value.save_as(table.with_name("saved.json"))

    def predict_file() -> None:
        page.get_by_text("A file", exact=True).first.click()
        page.locator(".predict input[type=file]").first.set_input_files(table)

    pruning = page.get_by_role("combobox", name="Pruning", exact=True)
    second_item = page.locator("[role=treeitem] [role=treeitem] > .line")
    yield "Open the file", timed(TREE, visit.open, table)
    yield "The working at a node", timed(".node-panel", second_item.first.click)
    yield "The working at the root", timed(".node-panel", page.locator(f"{TREE} .line").first.click)
    yield "Close a node", timed(TREE, page.keyboard.press, "ArrowLeft")
    yield "Open a node", timed(TREE, page.keyboard.press, "ArrowRight")
    for view in ("Diagram", "Regions", "Rules", "List"):
        yield f"{view} view", timed(".tree-view", press, page, view, "tab")
    yield "Evaluate", timed(".workbench", press, page, "Evaluate", "tab")
    yield "Predict a row", timed(".predict", press, page, "Predict", "tab")
    yield "Predict the file", timed(".predict", predict_file)
    press(page, "Tree", "tab")
    for item in ("Web page", "Python function", "SQL expression"):
        yield f"Export: {item}", timed(DOWNLOAD, download, "Export", item)
    yield "Save with the table", timed(DOWNLOAD, download, "Save", "with the table")
    for method in (
        "none",
        "error-based",
        "reduced-error",
        "pre-pruning",
        "loss",
        "cost-complexity",
    ):
        yield f"Prune: {method}", timed(".tree-panel", pruning.select_option, method)
    for name, key in (("Move α", "ArrowRight"), ("Move α back", "ArrowLeft")):
        yield name, timed(".tree-panel", page.locator(".lab-slider").press, key)
    chooser = page.locator("input[type=file]").first
    yield "Open the saved file", timed(TREE, chooser.set_input_files, table.with_name("saved.json"))


def in_the_shell(table: Path) -> Actions:
    model, name = str(table.with_name("model.json")), str(table)
    commands = {
        "--version": [],
        "inspect": [name],
        "fit": [name, "--save", model],
        "explain": [name],
        "evaluate": [name],
        "predict": [model, name],
        "export": [model, "--format", "sql"],
    }
    for command, arguments in commands.items():
        words = [sys.executable, "-m", "dtree_core", command, *arguments]
        job = partial(subprocess.run, words, capture_output=True, check=True)
        yield f"dtree {command}", partial(seconds, job)


def in_python(path: Path) -> Actions:
    table, saved = read_table(path), path.with_name("model.json")
    model = TreeClassifier().fit(table)
    jobs: dict[str, Callable[[], object]] = {
        "read_table": partial(read_table, path),
        "fit, defaults": partial(model.fit, table),
    }
    for method in METHODS:
        jobs[f"fit, cart with {method}"] = partial(
            TreeClassifier(algorithm="cart", prune=method).fit, table
        )
    by_folds = TreeClassifier(algorithm="cart", prune="cost-complexity", folds=10)
    jobs["fit, cart with 10 folds"] = partial(by_folds.fit, table)
    jobs["predict"] = partial(model.predict, table)
    jobs["predict_proba"] = partial(model.predict_proba, table)
    jobs |= {f"export {name}": partial(model.export, name) for name in FORMATS}
    jobs |= {"save": partial(model.save, saved), "load": partial(load, saved)}
    for name, job in jobs.items():
        yield name, partial(seconds, job)


def run(options: Options) -> list[Sheet]:
    n_rows = options.rows(100_000)
    contents = {
        "15 rows": sample_path("loan.csv").read_bytes(),
        f"{n_rows:,} rows": as_csv(made_up(options.seed, n_rows)),
    }
    sheets = []
    with visits() as (folder, new_visit):
        fronts: dict[str, Callable[[Path], Actions]] = {
            "On the page": lambda table: on_the_page(new_visit(), table),
            "In the shell": in_the_shell,
            "In Python": in_python,
        }
        for front, actions in fronts.items():
            rows: dict[str, dict[str, Cell]] = {}
            for size, content in contents.items():
                if options.wants(f"{front}, {size}"):
                    (table := folder / "table.csv").write_bytes(content)
                    for name, action in actions(table):
                        rows.setdefault(name, {"Action": name})[f"{size}, ms"] = 1000 * action()
            sheets.append(Sheet(front, list(rows.values())))
    return sheets

"""Drive the built page, and time it by its own clock."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from dtree_core.samples import sample_path
from web.tooling.chromium import chromium
from web.tooling.server import serving
from web.tooling.site import build

TREE = "[role=tree]"

# Notes the user's last input, and the last change inside a region or the making of a download.
STOPWATCH = """{
  const watch = (window.stopwatch = { region: "body", start: 0, end: 0 });
  for (const type of ["click", "change", "keydown"])
    addEventListener(type, (event) => (watch.start = event.timeStamp), true);
  const touches = ({ target, addedNodes }) =>
    (target.closest ? target : target.parentElement)?.closest(watch.region) ||
    [...addedNodes].some((n) => n.matches?.(watch.region) || n.querySelector?.(watch.region));
  new MutationObserver((changes) => {
    if (changes.some(touches)) watch.end = performance.now();
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => ((watch.end = performance.now()), createObjectURL(blob));
}"""

UNTIL_IDLE = """async () => {
  for (let calm = 0; calm < 5; ) {
    await new Promise((done) => setTimeout(done, 30));
    calm = document.querySelector("[aria-busy=true], .toast.opening") ? 0 : calm + 1;
  }
}"""

# WebAssembly's memory only ever grows, so its last size is its peak.
WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    globalThis.heap = this;
    return grow.call(this, pages);
  };
}"""


class Visit:
    """A page on which Python has started."""

    def __init__(self, page: Page) -> None:
        self.page = page
        page.add_init_script(STOPWATCH)

    def start(self, address: str) -> None:
        self.page.goto(address)
        self.open(sample_path("weather_nominal.csv"))
        self.page.workers[0].evaluate(WATCH_HEAP)

    def open(self, path: Path) -> None:
        self.page.locator("input[type=file]").first.set_input_files(path)
        self.page.get_by_role("heading", name=path.name).wait_for(timeout=300_000)
        self.page.wait_for_selector(TREE, timeout=300_000)
        self.page.evaluate(UNTIL_IDLE)

    def seconds(self, act: Callable[[], object], region: str) -> float:
        """From the last click or key of `act` until the region stops changing."""
        self.page.evaluate("(region) => Object.assign(stopwatch, { region, end: 0 })", region)
        act()
        self.page.evaluate(UNTIL_IDLE)
        elapsed: float = self.page.evaluate("stopwatch.end - stopwatch.start") / 1000
        if elapsed < 0:
            raise RuntimeError(f"Nothing changed in {region}")
        return elapsed

    def heap_megabytes(self) -> float | None:
        """None if it has not grown since the start."""
        size = self.page.workers[0].evaluate("globalThis.heap?.buffer.byteLength")
        return size / 1e6 if size else None


@contextmanager
def visits() -> Iterator[tuple[Path, Callable[[], Visit]]]:
    """A folder for files, and a way to open the page afresh, which closes the one before."""
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        build(folder)
        with serving(folder / "site") as address:

            def visit() -> Visit:
                for context in browser.contexts:
                    context.close()
                fresh = Visit(browser.new_page(locale="en-US", service_workers="block"))
                fresh.start(address)
                return fresh

            yield folder, visit

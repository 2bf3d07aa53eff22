"""Headless Chromium, for the tests and the benchmarks."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=_executable(playwright)) as browser,
    ):
        yield browser


def _executable(playwright: Playwright) -> str:
    """The one that DTREE_CHROMIUM names, else the one on PATH, else Playwright's own."""
    if found := os.environ.get("DTREE_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), ""
    ):
        return found
    own = playwright.chromium.executable_path
    download = [sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"]
    if not Path(own).exists() and subprocess.run(download, check=False).returncode:
        raise RuntimeError(
            "Chromium was not found and could not be downloaded. Install it, or set"
            " DTREE_CHROMIUM to the path of Chrome, Chromium or Edge."
        )
    return own

"""Keep a run's results as JSON, and copy them into docs/performance.md."""

from __future__ import annotations

import json
import os
import platform
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np

from benchmarks.kit.chart import chart
from benchmarks.kit.frame import Options, Sheet

ROOT = Path(__file__).resolve().parents[2]
PUBLISHED = ROOT / "benchmarks" / "results"
PAGE = ROOT / "docs" / "performance.md"


def save(path: Path, sheets: list[Sheet], options: Options) -> None:
    record = {"options": asdict(options), "sheets": {sheet.name: sheet.rows for sheet in sheets}}
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"machine": machine(), **record}, ensure_ascii=False, indent=2)
    path.write_text(text + "\n", encoding="utf-8")


def machine() -> str:
    processor = platform.processor() or platform.machine()
    if (info := Path("/proc/cpuinfo")).exists():
        processor = next(iter(re.findall(r"model name\s*: (.*)", info.read_text())), processor)
    python = f"CPython {platform.python_version()} with NumPy {np.__version__}"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}"


def write_page() -> None:
    """Fill each `<!-- suite -->` … `<!-- end -->` of the page with that suite's saved sheets."""
    page = PAGE.read_text(encoding="utf-8")
    for path in sorted(PUBLISHED.glob("*.json")):
        record = json.loads(path.read_text(encoding="utf-8"))
        sheets = [Sheet(name, rows) for name, rows in record["sheets"].items()]
        parts = [f"**{sheet.name}**\n\n{sheet.markdown()}" for sheet in sheets]
        parts.append(f"Measured on {record['machine']}; seed {record['options']['seed']}.")
        if timings := record["sheets"].get("Seconds to grow a tree"):
            PAGE.with_name("growth.svg").write_text(chart(timings), encoding="utf-8")
            parts.insert(1, "![The ratios of the next table, as a chart](growth.svg)")
        before, mark, rest = page.partition(f"<!-- {path.stem} -->")
        if mark:
            page = "\n\n".join([before + mark, *parts, rest[rest.index("<!-- end -->") :]])
    PAGE.write_text(page, encoding="utf-8")

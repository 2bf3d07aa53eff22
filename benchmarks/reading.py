"""`read_table` in Chromium against native `pandas.read_csv`, both from bytes in memory.

The two take turns, after one round to warm up, and the median is given. pandas is told the
separator, the decimal mark and the title rows; `read_table` finds them and the encoding, and
rounds every number correctly. adult.csv is read from the folder that `DTREE_REFERENCE` names.
"""

from __future__ import annotations

import gzip
import io
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.kit.frame import Cell, Options, Sheet, medians
from web.tooling.chromium import chromium
from web.tooling.in_pyodide import in_pyodide


def files(options: Options) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    """Each case's name, its bytes, and what pandas must be told."""
    rng, n_rows = np.random.default_rng(options.seed), options.rows(100_000)
    frame = pd.DataFrame(rng.normal(size=(n_rows, 20))).add_prefix("x")
    frame["y"] = rng.integers(0, 2, n_rows)

    def written(frame: pd.DataFrame, **style: Any) -> bytes:
        return str(frame.to_csv(index=False, **style)).encode()

    clean = written(frame, float_format="%.6f")
    middle = clean.index(b"\n", len(clean) // 2) + 1
    european = {"sep": ";", "decimal": ","}
    gaps = frame.mask(rng.random(frame.shape) < 0.01)
    yield f"{n_rows:,} × 21, 6 decimals", clean, {}
    yield "with a title row", b"Measurements\n" + clean, {"skiprows": 1}
    yield "with one gap", clean[:middle] + clean[clean.index(b",", middle) :], {}
    yield "with 1% gaps", written(gaps, float_format="%.6f"), {}
    yield "with decimal commas", clean.translate(bytes.maketrans(b",.", b";,")), european
    yield "with 17 digits", written(frame), {}
    if folder := os.environ.get("DTREE_REFERENCE"):
        yield "adult.csv", gzip.decompress(Path(folder, "data", "adult.csv.gz").read_bytes()), {}


def read_with_pandas(data: bytes, hints: dict[str, Any]) -> None:
    pd.read_csv(io.BytesIO(data), **hints)


def run(options: Options) -> list[Sheet]:
    cases = [case for case in files(options) if options.wants(case[0])]
    rows: list[dict[str, Cell]] = []
    served = {f"{i}.csv": data for i, (_, data, _) in enumerate(cases)}
    with chromium() as browser, in_pyodide(browser, served) as python:
        python("from pathlib import Path; from dtree_core.table import read_table")
        for i, (name, data, hints) in enumerate(cases):
            python(f"data = Path('{i}.csv').read_bytes()")
            jobs = {
                "ours": partial(python, "read_table(data).n_rows"),
                "pandas": partial(read_with_pandas, data, hints),
            }
            medians(jobs, 1)
            times = medians(jobs, options.rounds)
            rows.append(
                {
                    "File": name,
                    "MB": len(data) / 1e6,
                    "In the browser, s": times["ours"],
                    "pandas, native, s": times["pandas"],
                    "Ratio": times["ours"] / times["pandas"],
                }
            )
    return [Sheet("Reading a file", rows)]

"""Write dist/site/ and the single file."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

from web.tooling.assets import assets
from web.tooling.command_types import write_types
from web.tooling.environment import DIST
from web.tooling.page import bundle, page

SINGLE_FILE = "decision-tree-lab.html"


def build(folder: Path = DIST) -> None:
    write_types()
    code, parts = bundle("web/src/main.tsx"), assets()
    single_file = page(code, parts, hosted=False)
    files = {"index.html": page(code, parts, hosted=True), SINGLE_FILE: single_file}
    files |= {asset.url: asset.gzipped for asset in parts}

    shutil.rmtree(folder / "site", ignore_errors=True)
    for name, content in files.items():
        path = folder / "site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    (folder / SINGLE_FILE).write_bytes(single_file)
    print(f"Wrote {folder / 'site'} and {folder / SINGLE_FILE} ({len(single_file) / 1e6:.1f} MB)")


if __name__ == "__main__":
    try:
        build()
    except subprocess.CalledProcessError:
        sys.exit("The build failed.")

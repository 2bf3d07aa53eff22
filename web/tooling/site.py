"""Write dist/site/ and the single file."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from pathlib import Path

from web.tooling.archives import Files
from web.tooling.assets import assets
from web.tooling.command_types import write_types
from web.tooling.environment import DIST, digest
from web.tooling.licences import licences
from web.tooling.page import WEB, bundle, integrity, page

SINGLE_FILE = "decision-tree-lab.html"


def build(folder: Path = DIST) -> None:
    write_types()
    code, parts = bundle("web/src/main.tsx"), assets()
    terms = licences(code.inputs)
    single_file = page(code, parts, terms, hosted=False)
    release = {
        "index.html": page(code, parts, terms, hosted=True),
        "licences.txt": terms.encode(),
        **{path.name: path.read_bytes() for path in (WEB / "public").iterdir()},
        **{asset.url: asset.gzipped for asset in parts},
    }
    write_site(folder / "site", release)
    for copy in (folder / SINGLE_FILE, folder / "site" / SINGLE_FILE):
        copy.write_bytes(single_file)
    print(f"Wrote {folder / 'site'} and {folder / SINGLE_FILE} ({len(single_file) / 1e6:.1f} MB)")


def write_site(folder: Path, release: Files) -> None:
    """Replace the folder by the release and a service worker that knows each file's hash."""
    hashes = {name: integrity(release[name]) for name in sorted(release)}
    listing = json.dumps({"id": digest(json.dumps(hashes).encode()), "files": hashes})
    worker = f"const RELEASE = {listing};\n{bundle('web/src/offline/service-worker.ts').script}"
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in {**release, "sw.js": worker.encode()}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    try:
        build()
    except subprocess.CalledProcessError:
        sys.exit("The build failed.")

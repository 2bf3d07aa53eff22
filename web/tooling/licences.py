"""One text with the licence of everything that the page bundles."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator

from dtree_core.samples import samples
from web.tooling.archives import unzip
from web.tooling.assets import ON_FIRST_USE
from web.tooling.environment import ROOT, pyodide_wheel

LICENCE_FILE = re.compile(r"\.dist-info/licenses/|/LICENSE(\.\w+)?$")


def licences(bundled_files: Iterable[str]) -> str:
    kept = ROOT / "web" / "licences"
    credits = (f"{sample['title']['en']}: {sample['credit']['en']}" for sample in samples())
    sections = [
        ("Decision Tree Lab", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        ("Sample tables", "\n".join(credits)),
        ("Pyodide", (kept / "runtime.txt").read_text(encoding="utf-8")),
        ("Python", (kept / "python.txt").read_text(encoding="utf-8")),
        *(section for name in ("micropip", "numpy", *ON_FIRST_USE) for section in _of_wheel(name)),
        *_of_npm_packages(bundled_files),
    ]
    return "\n".join(f"{'=' * 80}\n{title}\n\n{text.strip()}\n" for title, text in sections)


def _of_wheel(name: str) -> Iterator[tuple[str, str]]:
    seen = set()
    for path, content in sorted(unzip(pyodide_wheel(name).read_bytes()).items()):
        if LICENCE_FILE.search(path) and content not in seen:
            seen.add(content)
            yield path, content.decode()
        elif path.endswith(".cyclonedx.json"):
            yield f"Libraries compiled into {name}", _components(json.loads(content)["components"])


def _components(components: Iterable[dict[str, object]]) -> str:
    def terms(component: dict[str, object]) -> str:
        listed = component.get("licenses")
        return ", ".join(each["expression"] for each in listed) if isinstance(listed, list) else ""

    return "\n".join(
        f"{each['name']} {each['version']}: {terms(each)}. {each.get('author', '')}"
        for each in components
    )


def _of_npm_packages(bundled_files: Iterable[str]) -> Iterator[tuple[str, str]]:
    matches = (re.match(r".*node_modules/(@[^/]+/)?[^/]+", file) for file in bundled_files)
    for folder in sorted({match[0] for match in matches if match}):
        package = json.loads((ROOT / folder / "package.json").read_bytes())
        text = min((ROOT / folder).glob("LICEN[CS]E*")).read_text(encoding="utf-8")
        yield f"{package['name']} {package['version']}", text

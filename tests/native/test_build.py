"""What the build promises: the same bytes each time, its sizes, its licences and its types."""

import ast
from typing import Literal, NotRequired, TypedDict

import pytest

from dtree_core.progress import Work
from web.tooling import assets, site
from web.tooling.command_types import typescript
from web.tooling.environment import ROOT
from web.tooling.in_pyodide import files_under


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    site.build(folder)
    return files_under(folder, "dist")


def test_a_build_from_nothing_gives_the_same_bytes(built, tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "CACHE", tmp_path / "cache")
    site.build(tmp_path / "dist")
    again = files_under(tmp_path / "dist", "dist")
    assert [name for name in built | again if built.get(name) != again.get(name)] == []


def test_the_single_file_is_at_most_16_mb(built):
    assert len(built[f"dist/{site.SINGLE_FILE}"]) <= 16e6


def test_the_licences_cover_what_is_bundled(built):
    text = built["dist/site/licences.txt"].decode()
    packages = ["numpy-", "micropip-", "chardet-", "python_calamine-", "preact ", "d3-flextree "]
    terms = ["Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE"]
    assert [name for name in packages + terms if f"\n{name}" not in text] == []


def test_the_core_imports_nothing_that_the_page_leaves_out():
    """The tests inside Pyodide cannot tell, since pytest brings some of those modules back."""
    imported = set()
    for path in (ROOT / "dtree_core").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    paths = [name.replace(".", "/") + ending for name in imported for ending in ("/", ".py")]
    left_out = (assets.UNUSED_STANDARD_LIBRARY, assets.UNUSED_NUMPY)
    assert [path for path in paths if any(unused.match(path) for unused in left_out)] == []


class Leaf(TypedDict):
    kind: Literal["pure", "small"]
    counts: dict[str, list[float | None]]
    parent: "NotRequired[Leaf]"


def test_annotations_become_typescript():
    def find(workspace, *, node: int, span: tuple[int, str] = (0, "")) -> Work[list[Leaf]]: ...

    text = " ".join(typescript({"find": find}).split())
    assert (
        'export type Leaf = { "kind": "pure" | "small"; '
        '"counts": Record<string, Array<number | null>>; "parent"?: Leaf; };'
    ) in text
    assert (
        'find: { args: { "node": number; "span"?: [number, string]; }; reply: Array<Leaf> }' in text
    )


def test_a_type_that_json_cannot_carry_stops_the_build():
    def dump(workspace) -> bytes: ...

    with pytest.raises(TypeError, match="cannot travel as JSON"):
        typescript({"dump": dump})

"""The tests of tests/core again, inside Pyodide in Chromium, against the built wheel."""

import os
from pathlib import Path

from web.tooling.archives import unzip
from web.tooling.assets import left_out
from web.tooling.chromium import chromium
from web.tooling.environment import ROOT, pyodide_wheel
from web.tooling.in_pyodide import files_under, in_pyodide

PYTEST = ("pytest", "iniconfig", "packaging", "pluggy", "pygments")

RUN = """
import os, shutil, site, sys
shutil.move("tools/numpy/testing", site.getsitepackages()[0] + "/numpy")
shutil.rmtree("tools/numpy")
sys.path.append(os.path.abspath("tools"))
if os.path.exists("reference"):
    os.environ["DTREE_REFERENCE"] = "reference"
import pytest
int(pytest.main(arguments))
"""


def test_the_core_tests_pass_inside_pyodide(request):
    tools = dict(left_out())
    for package in PYTEST:
        tools |= unzip(pyodide_wheel(package).read_bytes())
    files = {f"tools/{name}": content for name, content in tools.items()}
    for name in ("tests", "pyproject.toml"):
        files |= files_under(ROOT / name, name)
    if reference := os.environ.get("DTREE_REFERENCE"):
        files |= files_under(Path(reference), "reference")
    arguments = ["tests/core", "-q", "--tb=short", "--capture=sys", "-p", "no:cacheprovider"]
    arguments += ["--slow"] * request.config.getoption("--slow")

    with chromium() as browser, in_pyodide(browser, files) as run:
        run(f"arguments = {arguments!r}")
        assert run(RUN) == 0, "see the captured output"

import os
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="slow: run with --slow"))


@pytest.fixture(scope="session")
def reference():
    """The folder of tables that may not be copied into the project, and the peers' trees."""
    if not os.environ.get("DTREE_REFERENCE"):
        pytest.skip("DTREE_REFERENCE is not set")
    folder = Path(os.environ["DTREE_REFERENCE"]).resolve()
    assert folder.is_dir(), f"DTREE_REFERENCE names no folder: {folder}"
    return folder

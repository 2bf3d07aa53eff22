"""The command that hands a sample table to the page."""

from __future__ import annotations

from dtree_core.samples import sample_path
from dtree_core.workspace import Workspace, command


@command
def sample_text(workspace: Workspace, *, file: str) -> str:
    return sample_path(file).read_text(encoding="utf-8")

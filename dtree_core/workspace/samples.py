"""Commands that hand the sample tables to the page."""

from __future__ import annotations

from dtree_core.samples import Sample, sample_path, samples
from dtree_core.workspace import Workspace, command


@command
def list_samples(workspace: Workspace) -> list[Sample]:
    """The page bundles this list, to show it before Python is up. Its type comes from here."""
    return samples()


@command
def sample_text(workspace: Workspace, *, file: str) -> str:
    return sample_path(file).read_text(encoding="utf-8")

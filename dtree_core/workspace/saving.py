"""Commands that take the tree away, and that bring a saved one back."""

from __future__ import annotations

from typing import TypedDict

from dtree_core.export import FORMATS, export
from dtree_core.messages import InputError, Language, Text, has_text, message
from dtree_core.model import Model
from dtree_core.progress import Progress, Work
from dtree_core.saved import FORMAT, Saved, Source, document_text, pack, read_saved, to_document
from dtree_core.saved.writing import plain_tests
from dtree_core.workspace import Project, Workspace, command


class ExportFormat(TypedDict):
    name: str
    label: Text
    suffix: str
    media_type: str


@command
def export_formats(workspace: Workspace) -> list[ExportFormat]:
    return [
        {
            "name": name,
            "label": _label(name),
            "suffix": each.suffix,
            "media_type": each.media_type,
        }
        for name, each in FORMATS.items()
    ]


def _label(format: str) -> Text:
    key = f"export.label_{format}"
    return message(key).texts() if has_text(key) else {"en": format, "zh": format}


@command
def export_tree(
    workspace: Workspace, *, project: Project, format: str, language: Language
) -> Work[str]:
    model = yield from workspace.model(project)
    yield Progress("writing", 0)
    return export(model, format, language)


@command
def save_with_table(workspace: Workspace, *, project: Project) -> Work[str]:
    """The user's work is saved even while its settings give no tree."""
    try:
        document = to_document((yield from workspace.model(project)))
    except InputError:
        document = {"format": FORMAT}
    yield Progress("writing", 0)
    second = project["validation"]
    source: Source = {
        "table": pack(project["name"], workspace.file(project["file"])),
        "read": project["read"],
        "changes": project["changes"],
        "target": project["target"],
        "task": project["task"],
        "weights": project["weights"],
        "settings": project["settings"],
        "edits": project["edits"],
        "validation": second and pack(second["name"], workspace.file(second["file"])),
    }
    return document_text(document | {"source": source})


@command
def saved_source(workspace: Workspace, *, file: str) -> Work[Source | None]:
    """Check a saved file. None if it holds a model alone."""
    return (yield from _saved(workspace, file)).source


@command
def grows_as_saved(workspace: Workspace, *, project: Project, file: str) -> Work[bool]:
    """Whether the project gives the tree in the saved file, as another version might not."""
    saved, model = (yield from _saved(workspace, file)), (yield from workspace.model(project))
    return saved.model is None or _tests(saved.model) == _tests(model)


def _saved(workspace: Workspace, file: str) -> Work[Saved]:
    return workspace.remember("saved", file, lambda: read_saved(workspace.file(file)))


def _tests(model: Model) -> object:
    return plain_tests(model.tree.forks.splits, model.features)

"""The worker's memory: the user's files, and the last result of each step from file to tree."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Mapping
from typing import Any, NamedTuple, TypeVar, overload

from dtree_core.dataset import Dataset
from dtree_core.fit import Fit, fit
from dtree_core.messages import InputError
from dtree_core.model import Model
from dtree_core.progress import Work
from dtree_core.saved import read_model
from dtree_core.settings import Settings, defined
from dtree_core.table import Table, apply_changes, reading_table
from dtree_core.workspace.project import Project
from dtree_core.workspace.registry import find_command

Made = TypeVar("Made")

# The parts of a project on which each step depends.
_FILE = ("file", "read")
_TABLE = (*_FILE, "changes")
_DATASET = (*_TABLE, "target", "task", "weights")
_VALIDATION = (*_DATASET, "validation")
_FIT = (*_VALIDATION, "settings", "edits")


class _Memo(NamedTuple):
    key: str
    value: Any


class Workspace:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._memos: dict[str, _Memo] = {}

    def add_file(self, id: str, data: bytes) -> None:
        self.drop_file(id)
        self._files[id] = data

    def drop_file(self, id: str) -> None:
        """Forget a file, and whatever was made from it."""
        self._files.pop(id, None)
        quoted = json.dumps(id)
        self._memos = {slot: memo for slot, memo in self._memos.items() if quoted not in memo.key}

    def file(self, id: str) -> bytes:
        if id not in self._files:
            raise InputError("workspace.file_gone")
        return self._files[id]

    def call(self, name: str, arguments_json: str) -> Work[str]:
        """Run a command. The answer is `{"result": ...}`, or `{"error": Text}` for bad input."""
        try:
            result = yield from _as_work(find_command(name)(self, **json.loads(arguments_json)))
        except InputError as error:
            return json.dumps({"error": error.message.texts()})
        return json.dumps({"result": result}, allow_nan=False)

    @overload
    def remember(self, slot: str, key: object, make: Callable[[], Work[Made]]) -> Work[Made]: ...
    @overload
    def remember(self, slot: str, key: object, make: Callable[[], Made]) -> Work[Made]: ...
    def remember(self, slot: str, key: object, make: Callable[[], object]) -> Work[Any]:
        """What `make` gives, made again only if the key, any JSON value, differs from last time.

        Work that fails or is cancelled leaves the slot as it was.
        """
        text = json.dumps(key, sort_keys=True)
        if slot not in self._memos or self._memos[slot].key != text:
            self._memos[slot] = _Memo(text, (yield from _as_work(make())))
        return self._memos[slot].value

    def last(self, slot: str) -> Any:
        """What a slot holds, whatever it was made from, for new work to borrow from."""
        return self._memos[slot].value if slot in self._memos else None

    def _table_as_read(self, project: Project) -> Work[Table]:
        """The table before the user's changes."""
        if project["source"] == "model":
            raise InputError("workspace.no_table")
        data, key = self.file(project["file"]), _parts(project, _FILE)
        return self.remember("file", key, lambda: reading_table(data, **project["read"]))

    def table(self, project: Project) -> Work[Table]:
        def changed() -> Work[Table]:
            return apply_changes((yield from self._table_as_read(project)), project["changes"])

        return self.remember("table", _parts(project, _TABLE), changed)

    def dataset(self, project: Project) -> Work[Dataset]:
        def gathered() -> Work[Dataset]:
            table = yield from self.table(project)
            return Dataset.from_table(table, project["target"], project["task"], project["weights"])

        return self.remember("dataset", _parts(project, _DATASET), gathered)

    def read_like(self, project: Project, file: str, trained: Dataset | Model) -> Work[Table]:
        """Another file, read as the training columns were."""
        like, language = [*trained.features, trained.target], project["read"].get("language", "en")
        return reading_table(self.file(file), like=like, language=language)

    def validation(self, project: Project) -> Work[Dataset | None]:
        """The rows of the second file, if the settings ask for one."""

        def read() -> Work[Dataset | None]:
            second = project["validation"]
            if second is None:
                return None
            data = yield from self.dataset(project)
            return data.like((yield from self.read_like(project, second["file"], data)))

        return self.remember("validation", _parts(project, _VALIDATION), read)

    def settings(self, project: Project) -> Work[Settings]:
        """The project's settings, less those that its task or its methods have no use for."""
        data = yield from self.dataset(project)
        return defined(project["settings"], data.task, data.n_rows)

    def fit(self, project: Project) -> Work[Fit]:
        # The user's own tree is shown beside the algorithm's, so one of each is kept.
        slot = "own fit" if project["edits"] else "fit"

        def fitted() -> Work[Fit]:
            data = yield from self.dataset(project)
            settings = yield from self.settings(project)
            validation = yield from self.validation(project)
            edits, last = project["edits"], self.last(slot)
            return (
                yield from fit(data, settings, edits=edits, validation=validation, previous=last)
            )

        return self.remember(slot, _parts(project, _FIT), fitted)

    def model(self, project: Project) -> Work[Model]:
        if project["source"] != "model":
            return (yield from self.fit(project)).model
        file = project["file"]
        return (yield from self.remember("model", file, lambda: read_model(self.file(file))))


def _parts(project: Mapping[str, object], names: tuple[str, ...]) -> list[object]:
    return [project[name] for name in names]


def _as_work(outcome: object) -> Work[object]:
    return (yield from outcome) if isinstance(outcome, Generator) else outcome

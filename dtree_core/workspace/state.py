"""The worker's memory: the user's files, and the last results computed from them."""

from __future__ import annotations

import json
from collections.abc import Generator

from dtree_core.messages import InputError
from dtree_core.progress import Work
from dtree_core.workspace.registry import commands


class Workspace:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def add_file(self, id: str, data: bytes) -> None:
        self._files[id] = data

    def drop_file(self, id: str) -> None:
        self._files.pop(id, None)

    def file(self, id: str) -> bytes:
        if id not in self._files:
            raise InputError("workspace.file_gone")
        return self._files[id]

    def call(self, name: str, arguments_json: str) -> Work[str]:
        """Run a command. The answer is `{"result": ...}`, or `{"error": Text}` for bad input."""
        try:
            result = commands()[name](self, **json.loads(arguments_json))
            if isinstance(result, Generator):
                result = yield from result
        except InputError as error:
            return json.dumps({"error": error.message.texts()})
        return json.dumps({"result": result}, allow_nan=False)

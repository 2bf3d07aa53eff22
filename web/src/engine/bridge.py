"""The worker's Python side: runs one command at a time, in slices short enough to cancel."""

from __future__ import annotations

import json
import time
import traceback
from typing import Any

from dtree_core.progress import Work
from dtree_core.workspace import Workspace

SLICE_SECONDS = 0.025


class Bridge:
    work: Work[str]

    def __init__(self) -> None:
        self.workspace = Workspace()

    def add_file(self, file_id: str, buffer: Any) -> None:
        self.workspace.add_file(file_id, buffer.to_bytes())

    def drop_file(self, file_id: str) -> None:
        self.workspace.drop_file(file_id)

    def begin(self, name: str, arguments_json: str) -> None:
        self.work = self.workspace.call(name, arguments_json)

    def advance(self) -> str:
        """Work for one slice, and return the message for the page (see protocol.ts)."""
        return json.dumps(self._advance(), ensure_ascii=False)

    def _advance(self) -> dict[str, object]:
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            while True:
                progress = next(self.work)
                if time.monotonic() >= deadline:
                    return {"kind": "progress", "stage": progress.stage, "done": progress.done}
        except StopIteration as stop:
            return {"kind": "done", "json": stop.value}
        except ModuleNotFoundError as error:
            return {"kind": "needs", "module": error.name}
        except MemoryError:
            return {"kind": "lost", "reason": "memory", "detail": "MemoryError"}
        except Exception:
            return {"kind": "bug", "detail": traceback.format_exc()}

    def cancel(self) -> None:
        self.work.close()

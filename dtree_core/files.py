"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from dtree_core.messages import InputError


def write_whole(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    """Write UTF-8 text beside the file, and swap it in only when it is complete."""
    try:
        place = Path(path).expanduser()
        if place.exists() and not place.is_file():  # a pipe or a device cannot be swapped
            with place.open("w", encoding="utf-8", newline="") as stream:
                stream.writelines(pieces)
        else:
            _swap_in(place.resolve(), pieces)
    except OSError as error:
        raise InputError("saved.cannot_write", path=str(path), reason=error.strerror) from None


def _swap_in(place: Path, pieces: Iterable[str]) -> None:
    draft = place.with_name(f".dtree-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if place.exists():
                shutil.copymode(place, draft)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(place)
    finally:
        draft.unlink(missing_ok=True)

"""Zip and gzip files that come out the same, byte for byte, on every build."""

from __future__ import annotations

import gzip
import io
import zipfile
from collections.abc import Mapping

Files = Mapping[str, bytes]


def unzip(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def store(files: Files) -> bytes:
    """A zip without compression: gzip over the whole is smaller, and the browser undoes it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # otherwise Windows writes a different byte
            entry.external_attr = 0o644 << 16
            opened.writestr(entry, files[name])
    return archive.getvalue()


def compress(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)

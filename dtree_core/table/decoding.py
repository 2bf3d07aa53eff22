"""From a file's bytes to UTF-8."""

from __future__ import annotations

import codecs
import gzip
import io
import zlib
from itertools import filterfalse, islice

from dtree_core.messages import InputError, Language
from dtree_core.table import options

_EAST_ASIAN = ["gb18030", "big5", "cp932", "cp949"]
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CANDIDATES = {"zh": _UNICODE + _EAST_ASIAN, "en": [*_UNICODE, *_EAST_ASIAN, "cp1252"]}
_TELLING_LINES = 2000
_PIECE = 1 << 20


def unzip(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    unzipped = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            while piece := stream.read(_PIECE):
                unzipped.write(piece)
                options.check_bytes(unzipped.tell())
    except (OSError, EOFError, zlib.error):
        raise InputError("table.damaged_gzip") from None
    return unzipped.getvalue()


def to_utf8(data: bytes, encoding: str | None, language: Language) -> tuple[bytes, str]:
    """The text in UTF-8, and the name of the encoding that it had."""
    encoding = encoding or _detect(data, language)
    try:
        text, name = data.decode(encoding), codecs.lookup(encoding).name
        name = "utf-8" if name == "utf-8-sig" else name
        utf8 = (data if name == "utf-8" else text.encode()).removeprefix(codecs.BOM_UTF8)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("table.wrong_encoding", encoding=encoding, line=line) from None
    except (LookupError, ValueError):
        raise InputError("table.unknown_encoding", encoding=encoding) from None
    if b"\0" in utf8:
        raise InputError("table.nul", line=utf8.count(b"\n", 0, utf8.index(0)) + 1)
    return utf8, name


def _detect(data: bytes, language: Language) -> str:
    import chardet

    # Lines in ASCII tell nothing, and their digits would outvote a Chinese header above them.
    # NUL bytes mean UTF-16, whose lines cannot be told apart yet.
    telling = filterfalse(bytes.isascii, () if data.isascii() else io.BytesIO(data))
    found = chardet.detect(
        data if b"\0" in data else b"".join(islice(telling, _TELLING_LINES)),
        include_encodings=_CANDIDATES[language],
        no_match_encoding="gb18030" if language == "zh" else "cp1252",
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError("table.not_text")
    return found

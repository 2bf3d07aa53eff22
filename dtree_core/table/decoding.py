"""From a file's bytes to UTF-8."""

from __future__ import annotations

import codecs
import gzip
import io
import zlib

from dtree_core.messages import InputError, Language
from dtree_core.table import options

_EAST_ASIAN = ["gb18030", "big5", "cp932", "cp949"]
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CANDIDATES = {"zh": _UNICODE + _EAST_ASIAN, "en": [*_UNICODE, *_EAST_ASIAN, "cp1252"]}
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
    """The text in UTF-8, which most files are already, and the name of the encoding it had."""
    if encoding in (None, "utf-8"):
        trouble = _first_not_utf8(data)
        if trouble is None:
            return data.removeprefix(codecs.BOM_UTF8), "utf-8"
        encoding = encoding or _detect(data, trouble, language)
    try:
        text = data.decode(encoding)
        utf8 = text.removeprefix("\ufeff").encode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("table.wrong_encoding", encoding=encoding, line=line) from None
    except (LookupError, ValueError):
        raise InputError("table.unknown_encoding", encoding=encoding) from None
    _refuse_nul(utf8)
    return utf8, codecs.lookup(encoding).name


def _first_not_utf8(data: bytes) -> int | None:
    if b"\0" in data:
        return 0
    if data.isascii():
        return None
    decoder = codecs.getincrementaldecoder("utf-8")()
    for start in range(0, len(data), _PIECE):  # in pieces, since a whole copy may be huge
        try:
            decoder.decode(data[start : start + _PIECE], final=start + _PIECE >= len(data))
        except UnicodeDecodeError as error:
            return start + error.start
    return None


def _detect(data: bytes, trouble: int, language: Language) -> str:
    import chardet

    start = data.rfind(b"\n", 0, max(trouble - 1000, 0)) + 1  # a long ASCII start tells nothing
    candidates = _CANDIDATES[language]
    found = chardet.detect(
        data[start : start + _PIECE],
        include_encodings=candidates,
        no_match_encoding="gb18030" if language == "zh" else "cp1252",
        compat_names=False,
    )["encoding"]
    if found is None:
        _refuse_nul(data)
        raise InputError("table.not_text")
    return found


def _refuse_nul(data: bytes) -> None:
    if b"\0" in data:
        raise InputError("table.nul", line=data.count(b"\n", 0, data.index(0)) + 1)

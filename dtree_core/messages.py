"""Notes and errors: a key and its values, put into words only when the language is known."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, TypedDict

Language = Literal["en", "zh"]


class Text(TypedDict):
    """One message in every language, so that the page can switch without asking again."""

    en: str
    zh: str


@cache
def catalogue(language: Language, area: str) -> dict[str, str]:
    path = Path(__file__).parent / "locales" / language / f"{area}.json"
    texts: dict[str, str] = json.loads(path.read_text(encoding="utf-8"))
    return texts


@dataclass(frozen=True)
class Message:
    """The key `area.name` stands for the entry `name` in `locales/<language>/<area>.json`."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)

    def text(self, language: Language = "en") -> str:
        area, name = self.key.split(".", 1)
        words = {slot: _in_words(value, language) for slot, value in self.values.items()}
        return catalogue(language, area)[name].format_map(words)

    def texts(self) -> Text:
        return {"en": self.text("en"), "zh": self.text("zh")}

    def __str__(self) -> str:
        return self.text()


def message(key: str, /, **values: object) -> Message:
    return Message(key, values)


def has_text(key: str) -> bool:
    area, name = key.split(".", 1)
    return name in catalogue("en", area)


def _in_words(value: object, language: Language) -> object:
    if isinstance(value, Message):
        return value.text(language)
    if isinstance(value, list | tuple):
        comma = "、" if language == "zh" else ", "
        return comma.join(str(_in_words(item, language)) for item in value)
    return value


class InputError(ValueError):
    """Bad input. The message names the cause, where it is, and what to do."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Message(key, values)

    def __str__(self) -> str:
        return self.message.text()

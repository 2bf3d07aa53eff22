"""The words for a setting's choice, such as a criterion, from `locales/*/choices.json`.

A choice with no text of its own gets the general one under `*`, so a new one needs no words.
"""

from __future__ import annotations

from dtree_core.messages import Message, has_text, message


def choice_name(setting: str, choice: str) -> Message:
    key = f"choices.{setting}.{choice}.name"
    return message(key) if has_text(key) else message("choices.*.name", key=choice.capitalize())


def choice_text(setting: str, choice: str, part: str, /, **values: object) -> Message:
    """Besides the values, the text may use `{choice}`, the name."""
    key = f"choices.{setting}.{choice}.{part}"
    key = key if has_text(key) else f"choices.{setting}.*.{part}"
    return message(key, choice=choice_name(setting, choice), **values)

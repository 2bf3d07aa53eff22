"""Write the page's TypeScript message types from the annotations of the workspace commands."""

from __future__ import annotations

import inspect
import json
import types
import typing
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, Literal, NotRequired, Required, get_args, get_origin, get_type_hints

from dtree_core.messages import Text
from dtree_core.progress import Stage
from dtree_core.samples import Sample
from dtree_core.workspace import commands
from web.tooling.environment import ROOT

OUTPUT = ROOT / "web" / "src" / "engine" / "commands.ts"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    None: "null",
    types.NoneType: "null",
    object: "unknown",
    Any: "unknown",
}


class Translator:
    """Translates annotations, and keeps a declaration for each TypedDict that it meets."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.declarations: dict[str, str] = {}

    def translate(self, annotation: Any) -> str:
        origin, parts = get_origin(annotation), get_args(annotation)
        if typing.is_typeddict(annotation):
            return self.declare(annotation)
        if origin is Literal:
            return " | ".join(json.dumps(value) for value in parts)
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.translate, parts)))
        if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
            return f"Array<{self.translate(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.translate, parts))}]"
        if origin in (dict, Mapping):
            record = f"Record<{self.translate(parts[0])}, {self.translate(parts[1])}>"
            return f"Partial<{record}>" if get_origin(parts[0]) is Literal else record
        if origin in (Required, NotRequired):
            return self.translate(parts[0])
        if origin is Generator:  # long work: the page sees only its result
            return self.translate(parts[2])
        if annotation in PLAIN:
            return PLAIN[annotation]
        raise TypeError(f"{annotation!r} cannot travel as JSON")

    def declare(self, typed_dict: Any) -> str:
        name: str = typed_dict.__name__
        if name not in self.classes:
            self.classes[name] = typed_dict
            hints = get_type_hints(typed_dict, include_extras=True)
            # Postponed annotations hide Required and NotRequired from __optional_keys__.
            optional = {
                key
                for key, hint in hints.items()
                if get_origin(hint) is NotRequired
                or (key in typed_dict.__optional_keys__ and get_origin(hint) is not Required)
            }
            self.declarations[name] = f"export type {name} = {self.fields(hints, optional)};"
        elif self.classes[name] is not typed_dict:
            modules = f"{self.classes[name].__module__} and {typed_dict.__module__}"
            raise TypeError(f"{modules} both define a message type named {name}")
        return name

    def fields(self, hints: Mapping[str, object], optional: set[str]) -> str:
        lines = [
            f"  {json.dumps(key)}{'?' if key in optional else ''}: {self.translate(hint)};\n"
            for key, hint in hints.items()
        ]
        return "{\n" + "".join(lines) + "}" if lines else "Record<string, never>"

    def signature(self, command: Callable[..., object]) -> str:
        _workspace, *parameters = inspect.signature(command).parameters.values()
        hints = get_type_hints(command, {**command.__globals__, "Workspace": object})
        optional = {each.name for each in parameters if each.default is not each.empty}
        arguments = self.fields({each.name: hints[each.name] for each in parameters}, optional)
        return f"{{ args: {arguments}; reply: {self.translate(hints['return'])} }}"


def typescript(offered: Mapping[str, Callable[..., object]]) -> str:
    translator = Translator()
    translator.declare(Text)
    translator.declare(Sample)  # the page bundles their list, to show it before Python is up
    signatures = [f"{name}: {translator.signature(offered[name])};" for name in sorted(offered)]
    return "\n".join(
        [
            "// Written by web/tooling/command_types.py. Change the Python annotations instead.",
            f"export type Stage = {translator.translate(Stage)};",
            *sorted(translator.declarations.values()),
            "export interface Commands {",
            *signatures,
            "}\n",
        ]
    )


def write_types() -> None:
    OUTPUT.write_text(typescript(commands()), encoding="utf-8")


if __name__ == "__main__":
    write_types()

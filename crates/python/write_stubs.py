"""Writes each game's type stubs from the schemas of the installed package.

Usage: python write_stubs.py FOLDER
"""

import json
import re
import sys
import textwrap
from pathlib import Path
from typing import Any

from luckwright import schema
from luckwright._functions import by_game, docstring, python_name
from luckwright._requests import FILE_ENDING

Schema = dict[str, Any]

NOTICE = "# Written by write_stubs.py from the operations' schemas. Do not edit.\n"
IMPORTS = """
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

"""
SCALARS = {"integer": "int", "number": "float", "string": "str", "boolean": "bool", "null": "None"}


def union(types: list[str]) -> str:
    return "Any" if "Any" in types or not types else " | ".join(dict.fromkeys(types))


def choices(node: Schema) -> list[Any]:
    return [node["const"]] if "const" in node else list(node.get("enum", []))


class Stub:
    """One game's stub. A reply is typed in full; a request's nested keys may be any mapping."""

    def __init__(self) -> None:
        self.names_by_keys: dict[tuple[str, str], str] = {}
        self.functions: list[str] = []

    def type_of(self, node: Schema | bool, root: Schema, name: str | None, depth: int = 0) -> str:
        """`name` is what to call a reply's object, and None within a request."""
        if isinstance(node, bool) or depth > 16:
            return "Any"
        if reference := node.get("$ref"):
            defined = reference.split("/")[-1]
            target = root.get("definitions", {}).get(defined, True)
            return self.type_of(target, root, name and defined, depth + 1)
        if "properties" in node and name:
            return self.typed_dict(node, root, name, depth)
        if parts := node.get("anyOf") or node.get("oneOf") or node.get("allOf"):
            return union([self.type_of(part, root, name, depth + 1) for part in parts])
        if name and choices(node):
            return f"Literal[{', '.join(map(repr, choices(node)))}]"
        kinds = node.get("type", [])
        kinds = [kinds] if isinstance(kinds, str) else kinds
        return union([self.of_kind(kind, node, root, name, depth + 1) for kind in kinds])

    def of_kind(self, kind: str, node: Schema, root: Schema, name: str | None, depth: int) -> str:
        if kind == "array":
            items = node.get("items", True)
            item = "Any" if isinstance(items, list) else self.type_of(items, root, name, depth)
            return f"list[{item}]" if name else f"Sequence[{item}]"
        if kind == "object":
            value = self.type_of(node.get("additionalProperties", True), root, name, depth)
            return f"dict[str, {value}]" if name else "Mapping[Any, Any]"
        return SCALARS[kind]

    def typed_dict(self, node: Schema, root: Schema, name: str, depth: int) -> str:
        if "oneOf" in node or "anyOf" in node:
            return "dict[str, Any]"
        types = {
            key: self.type_of(value, root, name + key.title(), depth + 1)
            for key, value in node["properties"].items()
        }
        keys = "".join(f"    {json.dumps(key)}: {kind},\n" for key, kind in types.items())
        plain = "_" + re.sub(r"[\W_]", "", name)
        namesakes = sum(known == plain for known, _ in self.names_by_keys)
        return self.names_by_keys.setdefault(
            (plain, keys), f"{plain}_{namesakes}".removesuffix("_0")
        )

    def add(self, name: str, op: str) -> None:
        request, reply = schema(op), schema(op, reply=True)
        lines = [f"def {name}(", "    request: Mapping[str, Any] | None = None,", "    /,"]
        keys = request.get("properties", {})
        lines += ["    *,"] if keys else []
        for key, node in keys.items():
            kind = "FileInput" if key.endswith(FILE_ENDING) else self.type_of(node, request, None)
            lines.append(
                f"    {python_name(key)}: {union([kind.removesuffix(' | None'), 'None'])} = None,"
            )
        lines.append(f") -> {self.type_of(reply, reply, name.title() + 'Reply')}:")
        text = docstring(op).replace("\\", "\\\\").replace('"""', "'''")
        lines.append(textwrap.indent(f'"""{text}\n"""\n', "    "))
        self.functions.append("\n".join(lines))

    def text(self) -> str:
        replies = [
            f'{name} = TypedDict("{name}", {{\n{keys}}})\n'
            for (_, keys), name in self.names_by_keys.items()
        ]
        return NOTICE + IMPORTS + "\n".join(replies + self.functions)


def main(folder: Path) -> None:
    games = by_game()
    for game, ops in games.items():
        stub = Stub()
        for name, op in ops.items():
            stub.add(name, op)
        (folder / f"{game}.pyi").write_text(stub.text(), encoding="utf-8", newline="\n")
    imports = "".join(f"from . import {game} as {game}\n" for game in games)
    (folder / "_games.pyi").write_text(NOTICE + imports, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

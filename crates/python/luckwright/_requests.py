"""Asking an operation by name, and the errors that it raises."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from . import _engine, _files
from ._files import FileInput

FILE_ENDING = "_base64"


class Error(ValueError):
    """A request that was refused. A valid question with no answer is a reply, not an error."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        super().__init__(fields)
        self.message: str = fields["message"]
        self.key: str | None = fields.get("key")
        """The path to the value at fault, such as ``party[1].speed``."""
        self.problem: str = fields["problem"]
        self.help: str | None = fields.get("help")
        self.cause: str = fields["cause"]
        """Such as ``unknown_key``, ``unknown_name`` or ``out_of_range``."""
        self.suggestions: list[str] = fields.get("suggestions", [])
        if missing := fields.get("missing_key"):
            self.key = missing if self.key in (None, missing) else f"{self.key}.{missing}"

    def __str__(self) -> str:
        return self.message


class LimitError(Error):
    """A request that is past one of the stated limits."""


def _error(refusal: _engine.Refusal) -> Error:
    fields = json.loads(refusal.args[0])["error"]
    return LimitError(fields) if fields["cause"] == "past_limit" else Error(fields)


def _plain(value: object) -> object:
    """Lets NumPy's and pandas' numbers and arrays, ranges and sets stand in a request."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range | set | frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a request cannot hold a {type(value).__name__}")


_to_json = json.JSONEncoder(default=_plain, allow_nan=False, check_circular=False).encode


def operations() -> list[str]:
    """The name of every operation, such as ``ff6.plan``."""
    return _engine.operations()


def schema(op: str, *, reply: bool = False) -> dict[str, Any]:
    """The JSON Schema of an operation's request, or of its reply."""
    try:
        return dict(json.loads(_engine.schema(op, reply)))
    except _engine.Refusal as refusal:
        raise _error(refusal) from None


@cache
def _file_names(op: str) -> list[str]:
    keys = schema(op).get("properties", {})
    return [key.removesuffix(FILE_ENDING) for key in keys if key.endswith(FILE_ENDING)]


def ask(op: str, request: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Answers a request, as a line of ``luckwright batch`` would be.

    In place of a key such as ``rom_base64``, give ``rom`` with the file's bytes or path.
    """
    keys = dict(request or {})
    files = []
    for name in _file_names(op):
        if (file := keys.pop(name, None)) is not None:
            read = _files.read_rom if name == "rom" else _files.read
            keys.pop(name + FILE_ENDING, None)
            files.append((name + FILE_ENDING, read(file)))
    try:
        reply: dict[str, Any] = json.loads(_engine.answer(op, _to_json(keys), files))
    except _engine.Refusal as refusal:
        raise _error(refusal) from None
    return reply


def load(kind: str, file: FileInput) -> dict[str, Any]:
    """Reads a TOML file of a kind such as ``ff6-route`` into the keys of a request."""
    try:
        return dict(json.loads(_engine.read_toml(kind, _files.read(file))))
    except _engine.Refusal as refusal:
        raise _error(refusal) from None

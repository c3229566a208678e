"""A module for each game, with a function for each operation, made from the schemas."""

import inspect
import keyword
import textwrap
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from ._requests import FILE_ENDING, ask, operations, schema

Function = Callable[..., dict[str, Any]]


def python_name(name: str) -> str:
    """What a key or a verb is called in Python: ``rom``, ``new_game``, ``class_``."""
    plain = name.removesuffix(FILE_ENDING).replace("-", "_")
    return plain + "_" if keyword.iskeyword(plain) else plain


def docstring(op: str) -> str:
    request, reply = schema(op), schema(op, reply=True)
    summary = textwrap.fill(request.get("description", f"Asks `{op}`."), 92)
    lines = [summary, "", "Keys, as keywords or in `request`:"]
    for key, about in request.get("properties", {}).items():
        line = f"{python_name(key)}: {about.get('description', '')}".strip()
        lines.append(textwrap.fill(line, 92, initial_indent=" " * 4, subsequent_indent=" " * 8))
    returned = "Returns a dict of: " + ", ".join(reply.get("properties", {})) + "."
    return "\n".join([*lines, "", textwrap.fill(returned, 92)])


def _function(op: str, module: str, name: str) -> Function:
    def function(request: Mapping[str, Any] | None = None, /, **keys: Any) -> dict[str, Any]:
        given = {key.removesuffix("_"): value for key, value in keys.items() if value is not None}
        return ask(op, {**request, **given} if request else given)

    kinds = inspect.Parameter
    names = map(python_name, schema(op).get("properties", {}))
    keywords = [kinds(name, kinds.KEYWORD_ONLY, default=None) for name in names]
    request = kinds("request", kinds.POSITIONAL_ONLY, default=None)
    vars(function)["__signature__"] = inspect.Signature([request, *keywords])
    function.__module__ = module
    function.__name__ = function.__qualname__ = name
    function.__doc__ = docstring(op)
    return function


class _Game(ModuleType):
    """Makes each function when it is first used, which keeps importing quick."""

    def __init__(self, game: str, ops: dict[str, str]) -> None:
        super().__init__(f"luckwright.{game}", f"The `{game}` operations.")
        self._ops = ops
        self.__all__ = list(ops)

    def __getattr__(self, name: str) -> Function:
        if name not in self._ops:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        function = _function(self._ops[name], self.__name__, name)
        setattr(self, name, function)
        return function

    def __dir__(self) -> list[str]:
        return self.__all__


def by_game() -> dict[str, dict[str, str]]:
    """For each game, its operations by the names of their functions."""
    games: dict[str, dict[str, str]] = {}
    for op in operations():
        game, verb = op.split(".")
        games.setdefault(game, {})[python_name(verb)] = op
    return games


def modules() -> dict[str, ModuleType]:
    return {game: _Game(game, ops) for game, ops in by_game().items()}

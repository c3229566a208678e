"""Predict, explain, recover and plan the luck of classic games.

Every operation is a function: ``ff6.battle-recover`` is ``luckwright.ff6.battle_recover``.

>>> import luckwright
>>> luckwright.ff6.rng(index=4, count=1)["draws"][0]["byte"]
91
"""

import sys
from typing import TYPE_CHECKING

from . import _engine, _functions
from ._files import FileInput
from ._requests import Error, LimitError, ask, load, operations, schema

if TYPE_CHECKING:
    from ._games import *  # noqa: F403

__all__ = ["Error", "FileInput", "LimitError", "ask", "load", "operations", "schema"]
__version__ = _engine.VERSION

for _game, _module in _functions.modules().items():
    globals()[_game] = sys.modules[_module.__name__] = _module

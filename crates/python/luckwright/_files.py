"""Files as bytes or paths."""

import os
from functools import lru_cache

from . import _engine

FileInput = bytes | bytearray | memoryview | str | os.PathLike[str]
"""A file's contents, or its path."""

# The largest file that any operation takes. Each applies its own limit to what is read.
MAX_FILE_BYTES = 256 << 20


def read(file: FileInput) -> _engine.File:
    if isinstance(file, bytes | bytearray | memoryview):
        return _engine.File(bytes(file))
    with open(os.fspath(file), "rb") as opened:
        size = os.fstat(opened.fileno()).st_size
        return _engine.File(opened.read(min(size or MAX_FILE_BYTES, MAX_FILE_BYTES) + 1))


def read_rom(file: FileInput) -> _engine.File:
    """As `read`, but a ROM that has not changed is read and parsed only once."""
    if isinstance(file, bytes):
        return _remembered(file, ())
    if isinstance(file, bytearray | memoryview):
        return read(file)
    status = os.stat(os.fspath(file))
    version = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)
    return _remembered(os.fspath(file), version)


@lru_cache(maxsize=4)
def _remembered(file: bytes | str, _version: tuple[int, ...]) -> _engine.File:
    return read(file)

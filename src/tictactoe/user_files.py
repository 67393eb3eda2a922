"""Finding and reading the user's files, with a plain message on any failure.

The configuration and `storage` both read through this module. It stands outside `storage` so that
a command that stores nothing, such as `solve`, starts without loading that package.
"""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from tictactoe.errors import GameError, StorageError
from tictactoe.plaintext import open_text

MAX_BYTES = 1_000_000
RETRY_SECONDS = 0.005
_BUSY_FILE_PATIENCE_SECONDS = 1.0 if sys.platform == "win32" else 0.0
_Value = TypeVar("_Value")


def data_home() -> Path:
    """Return the folder for the user's data: `$TICTACTOE_HOME`, or else `~/.tictactoe`."""
    # `Path.expanduser` would raise an error for a user who has no home folder.
    return Path(os.path.expanduser(os.environ.get("TICTACTOE_HOME") or "~/.tictactoe"))  # noqa: PTH111


@contextmanager
def explaining_os_errors(verb: str, path: Path) -> Iterator[None]:
    """Turn an `OSError` in the block into a `StorageError`: "Cannot <verb> <path>: <cause>"."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot {verb} {path}: {error.strerror or error}.") from None
    except UnicodeEncodeError:
        raise StorageError(f"Cannot {verb} {path}: this locale cannot spell its name.") from None


def read_text(path: Path, any_size: bool = False) -> str:
    """Return a file's text, with LF for every kind of line end.

    A file of more than `MAX_BYTES` is refused, unless `any_size` is true.
    """
    with explaining_os_errors("read", path), retry_while_busy(lambda: path.open("rb")) as file:
        data = file.read() if any_size else _read_small_file(file, path)
    try:
        return open_text(io.BytesIO(data)).read()
    except UnicodeError:
        raise StorageError(f"{path} is not UTF-8 or UTF-16 text: save it as UTF-8.") from None


def _read_small_file(file: IO[bytes], path: Path) -> bytes:
    """Return all the bytes of an open file, or refuse it if it has more than `MAX_BYTES`."""
    if os.fstat(file.fileno()).st_size <= MAX_BYTES:
        data = file.read(MAX_BYTES + 1)  # A pipe gives its size as 0, so the read is limited too.
        if len(data) <= MAX_BYTES:
            return data
    raise StorageError(f"{path} is over 1 MB, too large to be one of this program's files.")


def read_file(path: Path, parse: Callable[[str], _Value], any_size: bool = False) -> _Value:
    """Read a file as `read_text` does, and return `parse(text)`. Any error names the file."""
    text = read_text(path, any_size)
    try:
        return parse(text)
    except GameError as error:
        raise StorageError(f"Cannot load {path}: {error}") from None


def retry_while_busy(action: Callable[[], _Value]) -> _Value:
    """Call `action`, which opens, replaces or deletes a file. On Windows, retry for a second.

    Windows refuses to replace or delete a file that another program has open, and to open one that
    is being replaced.
    """
    until = time.monotonic() + _BUSY_FILE_PATIENCE_SECONDS
    while time.monotonic() < until:
        with suppress(PermissionError):
            return action()
        time.sleep(RETRY_SECONDS)
    return action()

"""Reading and writing files so that nothing is lost and every failure has a plain message."""

import codecs
import errno
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from tictactoe.engine import GameError

MAX_BYTES = 1_000_000
_BUSY_FILE_PATIENCE_SECONDS = 1.0 if sys.platform == "win32" else 0.0
_RETRY_SECONDS = 0.005
_Value = TypeVar("_Value")


class StorageError(GameError):
    """A file cannot be read, understood or written."""


def data_home() -> Path:
    """The folder for the user's data: `$TICTACTOE_HOME`, or `~/.tictactoe`."""
    # Not `Path.expanduser`, which raises where there is no home folder.
    return Path(os.path.expanduser(os.environ.get("TICTACTOE_HOME") or "~/.tictactoe"))  # noqa: PTH111


@contextmanager
def explaining_os_errors(verb: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into "Cannot <verb> <path>: <cause>"."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot {verb} {path}: {error.strerror or error}.") from None


def detect_encoding(start: bytes) -> str:
    """The encoding of a file that begins with these bytes, as editors save it."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8-sig"


def read_text(path: Path) -> str:
    """A small text file, with its line ends made `\\n`."""
    with explaining_os_errors("read", path), when_free(lambda: path.open("rb")) as file:
        # A pipe has no size to ask for, so the read is capped as well.
        too_large = os.fstat(file.fileno()).st_size > MAX_BYTES
        data = b"" if too_large else file.read(MAX_BYTES + 1)
    if too_large or len(data) > MAX_BYTES:
        raise StorageError(f"{path} is over 1 MB, too large to be one of this program's files.")
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeError:
        raise StorageError(f"{path} is not UTF-8 or UTF-16 text: save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_file(path: Path, parse: Callable[[str], _Value]) -> _Value:
    """What a small text file holds. An error names the file."""
    text = read_text(path)
    try:
        return parse(text)
    except GameError as error:
        raise StorageError(f"Cannot load {path}: {error}") from None


def write_atomically(path: Path, pieces: Iterable[str]) -> None:
    """Replace a file in one step, so that a failure at any point leaves the old one whole."""
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    with explaining_os_errors("write", path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("x", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            when_free(lambda: temporary.replace(path))
        finally:
            with suppress(OSError):
                temporary.unlink()


def when_free(action: Callable[[], _Value]) -> _Value:
    """Open, replace or delete a file, waiting a little if another program is using it.

    Windows refuses to replace or delete a file that is open, and to open one in mid-replacement.
    """
    until = time.monotonic() + _BUSY_FILE_PATIENCE_SECONDS
    while time.monotonic() < until:
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


@contextmanager
def try_lock(lock_file: Path, until: float) -> Iterator[bool]:
    """Keep other processes out of the block. Gives False if one still has the lock at `until`.

    Where the system or the folder allows no lock, the block goes ahead without.
    """
    with ExitStack() as stack:
        is_free = True
        with suppress(OSError, ImportError):
            file = stack.enter_context(lock_file.open("ab"))
            while not (is_free := _lock(file, stack)) and time.monotonic() < until:
                time.sleep(_RETRY_SECONDS)
        yield is_free


def _lock(file: IO[bytes], stack: ExitStack) -> bool:
    """Take the lock, unless it is taken, until `stack` closes."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)  # Windows locks a range of bytes, which need not exist.
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:
            if error.errno == errno.EINVAL:  # This drive has no locks.
                raise
            return False
        stack.callback(msvcrt.locking, file.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Closing the file frees it.
        except BlockingIOError:
            return False
    return True

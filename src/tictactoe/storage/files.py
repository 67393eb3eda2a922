"""Safe access to files: limited reads, atomic writes and locks, with a plain message on failure."""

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


def detect_encoding(start: bytes) -> str:
    """The encoding of a file that begins with these bytes, as editors save it."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8-sig"


def read_text(path: Path, any_size: bool = False) -> str:
    """Return a file's text, with LF for every kind of line end.

    A file of more than `MAX_BYTES` is refused, unless `any_size` is true.
    """
    with explaining_os_errors("read", path), retry_while_busy(lambda: path.open("rb")) as file:
        data = file.read() if any_size else _read_small_file(file, path)
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeError:
        raise StorageError(f"{path} is not UTF-8 or UTF-16 text: save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def write_atomically(path: Path, pieces: Iterable[str]) -> None:
    """Replace a file with these pieces of text, so that a failure leaves the old file whole.

    The text goes into a temporary file, which is then renamed in one step.
    """
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    with explaining_os_errors("write", path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("x", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            retry_while_busy(lambda: temporary.replace(path))
        finally:
            with suppress(OSError):
                temporary.unlink()


def retry_while_busy(action: Callable[[], _Value]) -> _Value:
    """Call `action`, which opens, replaces or deletes a file. On Windows, retry for a second.

    Windows refuses to replace or delete a file that another program has open, and to open one that
    is being replaced.
    """
    until = time.monotonic() + _BUSY_FILE_PATIENCE_SECONDS
    while time.monotonic() < until:
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


@contextmanager
def try_lock(lock_file: Path, until: float) -> Iterator[bool]:
    """Hold a lock on `lock_file` during the block, and yield whether the block may go ahead.

    Yields False if another process still holds the lock when `time.monotonic()` reaches `until`.
    Where the system or the folder cannot lock files, yields True without a lock.
    """
    with ExitStack() as stack:
        is_free = True
        with suppress(OSError, ImportError):
            file = stack.enter_context(lock_file.open("ab"))
            while not (is_free := _lock(file, stack)) and time.monotonic() < until:
                time.sleep(_RETRY_SECONDS)
        yield is_free


def _lock(file: IO[bytes], stack: ExitStack) -> bool:
    """Lock `file` until `stack` closes. Return False at once if another process holds the lock."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)  # Windows locks a range of bytes, which need not exist.
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:
            if error.errno == errno.EINVAL:  # This drive cannot lock files.
                raise
            return False
        stack.callback(msvcrt.locking, file.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Closing the file releases the lock.
        except BlockingIOError:
            return False
    return True

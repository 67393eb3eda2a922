"""How files are stored: with a format version, replaced in one step, and under a lock if shared.

`JsonFile` puts these together, to keep one value in one small file.
"""

import errno
import json
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, ClassVar, Generic, TypeVar

from tictactoe.errors import StorageError
from tictactoe.fields import Fields, FormatError
from tictactoe.plaintext import encoding_of
from tictactoe.user_files import RETRY_SECONDS, explaining_os_errors, read_file, retry_while_busy

FORMAT_VERSION = 1
_LOCK_PATIENCE_SECONDS = 1.0
_Value = TypeVar("_Value")


def parse_json(text: str | bytes) -> Fields:
    """Return the fields of a stored JSON object. Refuse one whose format version is too new."""
    try:
        if isinstance(text, bytes):
            text = text.decode(encoding_of(text))
        fields = Fields(json.loads(text))
    except json.JSONDecodeError as error:
        raise FormatError(f"it is not valid JSON (line {error.lineno}: {error.msg}).") from None
    except (ValueError, RecursionError):
        raise FormatError("it is not JSON that can be read.") from None
    if (version := fields.integer("version", least=1)) > FORMAT_VERSION:
        raise FormatError(f"its format, version {version}, is newer: upgrade tictactoe.")
    return fields


def visible_files(folder: Path, suffix: str) -> list[Path]:
    """Return the files in `folder` that end in `suffix`, sorted by name.

    Hidden files are left out: macOS puts a `._a.json` beside each `a.json` on some drives.
    """
    return sorted(folder.glob(f"[!.]*{suffix}"))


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
                time.sleep(RETRY_SECONDS)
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


@dataclass(frozen=True)
class JsonFile(Generic[_Value]):
    """A file that holds one value as a JSON object with a format version.

    Every failure raises `StorageError`, and leaves the file as it was.

    Attributes:
        path: Where the file is.
        empty: Builds the value that a missing file stands for.
        load: Builds the value from the fields of the stored object.
        dump: Turns the value into the object to store.
    """

    path: Path
    empty: Callable[[], _Value]
    load: Callable[[Fields], _Value]
    dump: Callable[[_Value], dict[str, Any]]

    _ANY_SIZE: ClassVar[bool] = False

    def read(self) -> _Value:
        """Return the stored value, or the empty value if there is no file."""
        if not os.path.exists(self.path):  # noqa: PTH110 - `Path.exists` raises in an unreadable folder.
            return self.empty()
        return read_file(self.path, lambda text: self.load(self._parse(text)), self._ANY_SIZE)

    def write(self, value: _Value) -> None:
        """Store `value` in place of whatever the file holds."""
        write_atomically(self.path, [self._format({"version": FORMAT_VERSION, **self.dump(value)})])

    def update(self, change: Callable[[_Value], _Value]) -> None:
        """Replace the stored value with `change(value)`.

        The file is locked from the read to the write, so no other program's change is lost.
        """
        with explaining_os_errors("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        until = time.monotonic() + _LOCK_PATIENCE_SECONDS
        with try_lock(self.path.with_suffix(".lock"), until) as is_locked:
            if not is_locked:
                raise StorageError(f"Cannot write {self.path}: a stopped tictactoe holds its lock.")
            self.write(change(self.read()))

    def _parse(self, text: str) -> Fields:
        return parse_json(text)

    def _format(self, document: dict[str, Any]) -> str:
        return json.dumps(document, indent=1) + "\n"


class CacheFile(JsonFile[_Value]):
    """A `JsonFile` whose value can be worked out again, so that no failure is worth reporting.

    A file that is damaged or was edited reads as the empty value. A checksum detects any change,
    so `load` may trust `fields.unchecked`.
    """

    _ANY_SIZE = True

    def read(self) -> _Value:
        """Return the stored value, or the empty value if the file cannot be used."""
        # An earlier release's file has a good checksum, but may have other keys.
        with suppress(StorageError, KeyError, TypeError, RecursionError):
            return super().read()
        return self.empty()

    def write(self, value: _Value) -> None:
        """Store `value`, or do nothing if the file cannot be written."""
        with suppress(StorageError):
            super().write(value)

    def _parse(self, text: str) -> Fields:
        fields = parse_json(text)
        document = dict(fields.unchecked)
        if document.pop("checksum") != _checksum(document) or document["version"] != FORMAT_VERSION:
            raise FormatError("it was edited, or is in an older format.")
        return fields

    def _format(self, document: dict[str, Any]) -> str:
        return json.dumps({**document, "checksum": _checksum(document)})


def _checksum(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())

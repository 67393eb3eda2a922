"""How files are stored: with a format version, replaced in one step, and under a lock if shared.

`JsonFile` puts these together, to keep one value in one small file.
"""

import errno
import json
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

from tictactoe.errors import StorageError
from tictactoe.fields import Fields, FormatError
from tictactoe.user_files import RETRY_SECONDS, explaining_os_errors, read_file, retry_while_busy

FORMAT_VERSION = 1
# Unless it is suspended, a program holds a lock for far less time than this.
_LOCK_PATIENCE_SECONDS = 0.5

_Value = TypeVar("_Value")


class NewerFormatError(FormatError):
    """A later release of this program wrote the data."""


def parse_json(text: str | bytes) -> Fields:
    """Return the fields of a stored JSON object. Refuse one whose format version is too new."""
    try:
        fields = Fields(json.loads(text))
    except json.JSONDecodeError as error:
        raise FormatError(f"it is not valid JSON (line {error.lineno}: {error.msg}).") from None
    except (ValueError, RecursionError):
        raise FormatError("it is not JSON that can be read.") from None
    if (version := fields.integer("version", least=1)) > FORMAT_VERSION:
        raise NewerFormatError(f"its format, version {version}, is newer: upgrade tictactoe.")
    return fields


def visible_files(folder: Path, suffix: str) -> list[Path]:
    """Return the files in `folder` that end in `suffix`, sorted by name.

    Hidden files are left out: macOS puts a `._a.json` beside each `a.json` on some drives.
    """
    with explaining_os_errors("read", folder):
        return sorted(folder.glob(f"[!.]*{suffix}"))


def write_atomically(path: Path, text: str) -> None:
    """Replace a file's text, so that a failure leaves the old file whole.

    The text goes into a temporary file, which is then renamed in one step. The file keeps its
    permissions, and a symbolic link to it stays a link.
    """
    with explaining_os_errors("write", path):
        target = Path(os.path.realpath(path))
        temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("x", encoding="utf-8", newline="") as file:
                with suppress(OSError):  # The file may be new, or on a drive with no permissions.
                    temporary.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            retry_while_busy(lambda: temporary.replace(target))
        finally:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns with other programs that change `path`, for the length of the block.

    The block goes ahead without the lock if its holder seems to be suspended, or if the folder
    cannot lock files: to wait or to give up would lose more than a clash is likely to.
    """
    until = time.monotonic() + _LOCK_PATIENCE_SECONDS
    with ExitStack() as stack:
        with suppress(OSError, ImportError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # The lock has a file of its own, because replacing a locked file would undo the lock.
            file = stack.enter_context(path.with_suffix(".lock").open("ab"))
            while not try_lock(file, stack) and time.monotonic() < until:
                time.sleep(RETRY_SECONDS)
        yield


def try_lock(file: IO[bytes], stack: ExitStack) -> bool:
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
        empty: Builds the value that a missing file stands for.
    """

    path: Path
    empty: Callable[[], _Value]
    load: Callable[[Fields], _Value]
    dump: Callable[[_Value], dict[str, Any]]

    def read(self) -> _Value:
        """Return the stored value, or the empty value if there is no file."""
        if not os.path.exists(self.path):  # noqa: PTH110 - `Path.exists` raises in an unreadable folder.
            return self.empty()
        return read_file(self.path, lambda text: self.load(parse_json(text)))

    def write(self, value: _Value) -> None:
        """Store `value` in place of whatever the file holds."""
        document = {"version": FORMAT_VERSION, **self.dump(value)}
        write_atomically(self.path, json.dumps(document, indent=1) + "\n")

    def update(self, change: Callable[[_Value], _Value]) -> None:
        """Replace the stored value with `change(value)`, and lose no other program's change."""
        with locked(self.path):
            self.write(change(self.read()))


class CacheFile(JsonFile[_Value]):
    """A `JsonFile` whose value can be worked out again, so that no failure is worth reporting.

    A file that is damaged or was edited reads as the empty value. A checksum detects any change,
    so `load` may trust `fields.unchecked`.
    """

    def read(self) -> _Value:
        """Return the stored value, or the empty value if the file cannot be used."""
        # Another release's file has a good checksum, but may have other keys.
        with suppress(OSError, FormatError, KeyError, TypeError, RecursionError):
            document = parse_json(self.path.read_bytes()).unchecked
            if document.pop("checksum") == _checksum(document):
                return self.load(Fields(document))
        return self.empty()

    def write(self, value: _Value) -> None:
        """Store `value`, or do nothing if the file cannot be written."""
        document = {"version": FORMAT_VERSION, **self.dump(value)}
        with suppress(StorageError):
            write_atomically(self.path, json.dumps({**document, "checksum": _checksum(document)}))


def _checksum(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())

"""What every stored format shares: a version number, checked fields, and a way to keep a value.

`Fields` checks each value that is read from a file. `JsonFile` keeps one value in one small file.
"""

from __future__ import annotations

import json
import os
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from tictactoe.engine import GameError
from tictactoe.errors import did_you_mean
from tictactoe.plaintext import is_one_line, one_line
from tictactoe.storage.files import (
    StorageError,
    explaining_os_errors,
    read_file,
    try_lock,
    write_atomically,
)

FORMAT_VERSION = 1
_LARGEST_NUMBER = 10**12
_LOCK_PATIENCE_SECONDS = 1.0
_Text = TypeVar("_Text", bound=str)
_Value = TypeVar("_Value")


class FormatError(GameError):
    """Stored data has the wrong shape. The code that catches this adds the name of the file."""


def parse_json(text: str | bytes) -> Fields:
    """Return the fields of a stored JSON object. Refuse one whose format version is too new."""
    try:
        fields = Fields(json.loads(text))
    except json.JSONDecodeError as error:
        raise FormatError(f"it is not valid JSON (line {error.lineno}: {error.msg}).") from None
    except (ValueError, RecursionError):
        raise FormatError("it is not JSON that can be read.") from None
    if (version := fields.integer("version", least=1)) > FORMAT_VERSION:
        raise FormatError(f"its format, version {version}, is newer: upgrade tictactoe.")
    return fields


class Fields:
    """A parsed JSON or TOML object whose values are checked as they are read.

    The file may spell a key in any letter case. A value that is missing or wrong raises a
    `FormatError` that names the key and says what is allowed.

    >>> Fields({"Size": 4}).integer("size")
    4

    Attributes:
        unchecked: The object exactly as it was parsed.
    """

    def __init__(self, value: object, path: str = "") -> None:
        """Wrap `value`. For a nested object, `path` is its key, as error messages should say it."""
        if not isinstance(value, dict):
            raise FormatError(
                f"{path or 'it'} must be a set of keys and values, not {_describe(value)}."
            )
        self.unchecked: dict[str, Any] = value
        self._values = {key.lower(): item for key, item in value.items()}
        self._prefix = f"{path}." if path else ""

    def __contains__(self, key: str) -> bool:
        """Tell whether `key` is present with a value other than null."""
        return self._values.get(key) is not None

    def names(self) -> list[str]:
        """Return every key, in lower case."""
        return list(self._values)

    def integer(self, key: str, least: int = 0, most: int = _LARGEST_NUMBER) -> int:
        """Return the value of `key`, which must be a whole number from `least` to `most`."""
        value = self._values.get(key)
        if isinstance(value, float) and value.is_integer():  # Some JSON tools write 3 as 3.0.
            value = int(value)
        if type(value) is int and least <= value <= most:
            return value
        upto = f" to {most}" if most < _LARGEST_NUMBER else " up"
        raise self._error(key, f"a whole number from {least}{upto}")

    def seconds(self, key: str) -> float:
        """Return the value of `key`, which must be a finite number that is not negative."""
        value = self._values.get(key)
        # NaN is refused too, because every comparison with it is false.
        if (type(value) is int or type(value) is float) and 0 <= value < _LARGEST_NUMBER:
            return float(value)
        raise self._error(key, "a number of seconds")

    def boolean(self, key: str) -> bool:
        """Return the value of `key`, which must be true or false."""
        value = self._values.get(key)
        if isinstance(value, bool):
            return value
        raise self._error(key, "true or false")

    def text(self, key: str, longest: int = 1000) -> str:
        """Return the value of `key`, which must be one line of at most `longest` characters."""
        value = self._values.get(key)
        if isinstance(value, str) and len(value) <= longest and is_one_line(value):
            return value
        raise self._error(key, "a line of text")

    def text_or_path(self, key: str) -> str:
        """Return the value of `key`, which must be a line of text or the path of a Python file.

        A path may be of any length. Each control character in it is replaced with a space.
        """
        value = self._values.get(key)
        return one_line(value) if isinstance(value, str) and ".py" in value else self.text(key)

    def choice(self, key: str, options: Iterable[_Text]) -> _Text:
        """Return the option that the value of `key` names, in any letter case."""
        value, options = self._values.get(key), list(options)
        given = value.strip().lower() if isinstance(value, str) else ""
        for option in options:
            if option.lower() == given:
                return option
        raise self._error(key, f"one of {', '.join(options)}", did_you_mean(given[:40], options))

    def section(self, key: str) -> Fields:
        """Return the fields of the object that is nested under `key`."""
        if key not in self:
            raise self._error(key, "a set of keys and values")
        return Fields(self._values[key], self._prefix + key)

    def sections(self, key: str) -> list[Fields]:
        """Return the fields of each object in the list under `key`."""
        items = self._values.get(key)
        if not isinstance(items, list):
            raise self._error(key, "a list")
        return [Fields(item, f"{self._prefix}{key}[{n}]") for n, item in enumerate(items)]

    def _error(self, key: str, allowed: str, advice: str = "") -> FormatError:
        """Build the error for a key whose value is missing, or is not what is `allowed`."""
        if key not in self._values:
            return FormatError(f"{self._prefix}{key} is missing; it must be {allowed}.")
        found = _describe(self._values[key])
        return FormatError(f"{self._prefix}{key} must be {allowed}, not {found}.{advice}")


def _describe(value: object) -> str:
    """Describe a wrong value briefly enough for an error message."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a set of keys"
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        return "a huge number"
    return repr(value[:40]) if isinstance(value, str) else json.dumps(value, default=str)[:40]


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

    A file that is damaged or was edited reads as the empty value. A checksum tells, so `load` may
    trust `fields.unchecked`.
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

"""Checking the values in a parsed JSON or TOML file, with errors that say what is allowed."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from tictactoe.errors import GameError, did_you_mean
from tictactoe.plaintext import is_one_line, one_line

_LARGEST_NUMBER = 10**12
_Text = TypeVar("_Text", bound=str)


class FormatError(GameError):
    """A file's content has the wrong shape. The code that catches this adds the file's name."""


class Fields:
    """A parsed JSON or TOML object whose values are checked as they are read.

    The file may spell a key in any letter case. A value that is missing or wrong raises a
    `FormatError` that names the key and says what is allowed.

    >>> Fields({"Size": 4}).integer("size")
    4
    """

    def __init__(self, value: object, path: str = "") -> None:
        """Wrap `value`. For a nested object, `path` is its key, as error messages should say it."""
        if not isinstance(value, dict):
            raise FormatError(
                f"{path or 'it'} must be a set of keys and values, not {_describe(value)}."
            )
        self.unchecked: dict[str, Any] = value  # Its keys keep their letter case.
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

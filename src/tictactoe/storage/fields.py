"""Typed, checked access to a parsed JSON or TOML object."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TypeVar

from tictactoe.engine import GameError
from tictactoe.errors import did_you_mean
from tictactoe.plaintext import is_one_line, one_line

FORMAT_VERSION = 1
_LARGEST_NUMBER = 10**12
_Text = TypeVar("_Text", bound=str)


class FormatError(GameError):
    """Stored data of the wrong shape. The caller adds which file."""


def parse_json(text: str | bytes) -> Fields:
    """The fields of one stored object, in a format version that this program knows."""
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
    """An object's values, by key in any letter case. A wrong one raises `FormatError`."""

    def __init__(self, value: object, path: str = "") -> None:
        if not isinstance(value, dict):
            raise FormatError(
                f"{path or 'it'} must be a set of keys and values, not {_show(value)}."
            )
        self._values = {key.lower(): item for key, item in value.items()}
        self._prefix = f"{path}." if path else ""

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def names(self) -> list[str]:
        """Every key."""
        return list(self._values)

    def integer(self, key: str, least: int = 0, most: int = _LARGEST_NUMBER) -> int:
        value = self._values.get(key)
        if isinstance(value, float) and value.is_integer():  # Some JSON tools write 3 as 3.0.
            value = int(value)
        if type(value) is int and least <= value <= most:
            return value
        upto = f" to {most}" if most < _LARGEST_NUMBER else " up"
        raise self._wrong(key, f"a whole number from {least}{upto}")

    def seconds(self, key: str) -> float:
        value = self._values.get(key)
        # NaN fails both comparisons.
        if (
            isinstance(value, int | float)
            and type(value) is not bool
            and 0 <= value < _LARGEST_NUMBER
        ):
            return float(value)
        raise self._wrong(key, "a number of seconds")

    def boolean(self, key: str) -> bool:
        value = self._values.get(key)
        if isinstance(value, bool):
            return value
        raise self._wrong(key, "true or false")

    def text(self, key: str, longest: int = 1000) -> str:
        value = self._values.get(key)
        if isinstance(value, str) and len(value) <= longest and is_one_line(value):
            return value
        raise self._wrong(key, "a line of text")

    def text_or_path(self, key: str) -> str:
        """As `text`, but a bot's path can be long and hold anything: that is made into text."""
        value = self._values.get(key)
        return one_line(value) if isinstance(value, str) and ".py" in value else self.text(key)

    def choice(self, key: str, options: Iterable[_Text]) -> _Text:
        value, options = self._values.get(key), list(options)
        given = value.strip().lower() if isinstance(value, str) else ""
        for option in options:
            if option.lower() == given:
                return option
        raise self._wrong(key, f"one of {', '.join(options)}", did_you_mean(given[:40], options))

    def section(self, key: str) -> Fields:
        if key not in self:
            raise self._wrong(key, "a set of keys and values")
        return Fields(self._values[key], self._prefix + key)

    def sections(self, key: str) -> list[Fields]:
        items = self._values.get(key)
        if not isinstance(items, list):
            raise self._wrong(key, "a list")
        return [Fields(item, f"{self._prefix}{key}[{n}]") for n, item in enumerate(items)]

    def _wrong(self, key: str, allowed: str, advice: str = "") -> FormatError:
        if key not in self._values:
            return FormatError(f"{self._prefix}{key} is missing; it must be {allowed}.")
        found = _show(self._values[key])
        return FormatError(f"{self._prefix}{key} must be {allowed}, not {found}.{advice}")


def _show(value: object) -> str:
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a set of keys"
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        return "a huge number"
    return repr(value[:40]) if isinstance(value, str) else json.dumps(value, default=str)[:40]

"""The events that come from the terminal: keys, clicks, pastes, resizes and signals."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """A key press. `text` is the character typed, or a name such as `up`, `enter` or `ctrl-d`."""

    text: str

    @property
    def name(self) -> str:
        """The key in its plain form, whether Caps Lock or full-width input is on or off."""
        # Only full-width characters are normalised, or else "²" would become a 2.
        is_full_width = all(unicodedata.east_asian_width(char) == "F" for char in self.text)
        return (unicodedata.normalize("NFKC", self.text) if is_full_width else self.text).lower()


@dataclass(frozen=True)
class Click:
    """A press of the left mouse button at column `x` and row `y`, both counted from 0."""

    x: int
    y: int


@dataclass(frozen=True)
class Paste:
    """Text that the user pasted. It is never taken for commands."""

    text: str


@dataclass(frozen=True)
class Resize:
    """The window has this size now, in columns and rows."""

    width: int
    height: int


@dataclass(frozen=True)
class Interrupt:
    """The user pressed Ctrl-C."""


@dataclass(frozen=True)
class Closed:
    """No more input will come, and the program must exit with `status`."""

    status: int = 0


TerminalEvent = Key | Click | Paste | Resize | Interrupt | Closed

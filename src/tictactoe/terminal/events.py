"""The events that come from the terminal: keys, clicks, pastes, resizes and signals."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """A key press. `text` is the character typed, or a name such as `up`, `enter` or `ctrl-d`."""

    text: str

    @property
    def name(self) -> str:
        """The key in lower case, so that Caps Lock changes nothing."""
        return self.text.lower()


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

"""What can come from the terminal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """A key: a character as typed, or a name such as `up`, `enter` or `ctrl-d`."""

    text: str

    @property
    def name(self) -> str:
        """The same whether Caps Lock is on or not."""
        return self.text.lower()


@dataclass(frozen=True)
class Click:
    """A press of the left mouse button, counted from 0."""

    x: int
    y: int


@dataclass(frozen=True)
class Paste:
    """Pasted text: never commands."""

    text: str


@dataclass(frozen=True)
class Resize:
    """The window's size."""

    width: int
    height: int


@dataclass(frozen=True)
class Interrupt:
    """Ctrl-C."""


@dataclass(frozen=True)
class Closed:
    """There will be no more input. The program is to leave with `status`."""

    status: int = 0


TerminalEvent = Key | Click | Paste | Resize | Interrupt | Closed

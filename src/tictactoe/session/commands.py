"""The command registry: the one source of the keys, line mode's words and the help."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from tictactoe.session.effects import Step

_Screen = TypeVar("_Screen")

QUIT_KEYS = ("q", "ctrl-d", "exit")
_KEY_LABELS = {" ": "Space", "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}


@dataclass(frozen=True)
class Command(Generic[_Screen]):
    """Something to do to a screen, by any of its `keys` or, in line mode, by `name` too.

    `run` takes the screen. `run_with` also takes the word that may follow the name.
    A key bar shows its `label`, or else its name.
    """

    name: str
    keys: tuple[str, ...]
    summary: str
    run: Callable[[_Screen], Step[_Screen]]
    run_with: Callable[[_Screen, str], Step[_Screen]] | None = None
    full_screen_only: bool = False
    label: str = ""

    @property
    def key_label(self) -> str:
        """Its first key, as a person would write it."""
        key = self.keys[0]
        return _KEY_LABELS.get(key, key if len(key) == 1 else key.capitalize())

    @property
    def usage(self) -> str:
        """What to type for it in line mode."""
        words = f"{self.name} [NAME]" if self.run_with else self.name
        return f"{words}, {self.keys[0]}" if self.key_label == self.keys[0] else words


class CommandRegistry(Generic[_Screen]):
    """The commands of one screen. `reserved` are the keys that it uses for something else."""

    def __init__(self, *commands: Command[_Screen], reserved: Iterable[str] = ()) -> None:
        owners = dict.fromkeys(reserved, "the screen itself")
        for command in commands:
            for key in dict.fromkeys([*command.keys, command.name]):
                if key in owners:
                    raise ValueError(f"{key!r} belongs to both {owners[key]} and {command.name}.")
                owners[key] = command.name
        self._commands = commands
        self._by_key = {key: command for command in commands for key in command.keys}
        self._by_name = {command.name: command for command in commands}

    def __iter__(self) -> Iterator[Command[_Screen]]:
        return iter(self._commands)

    def for_key(self, key: str) -> Command[_Screen] | None:
        """The command on this key."""
        return self._by_key.get(key)

    def for_entry(self, entry: str) -> tuple[Command[_Screen], str] | None:
        """The command that a line-mode entry names, and the rest of the entry."""
        word, _, argument = entry.strip().partition(" ")
        command = self._by_name.get(word.lower()) or self._by_key.get(word.lower())
        if command is None or command.full_screen_only or (argument and not command.run_with):
            return None
        return command, argument.strip()

    def key_bar(self, *names: str) -> list[tuple[str, str]]:
        """The key and the label of each of these commands."""
        commands = (self._by_name[name] for name in names)
        return [(command.key_label, command.label or command.name) for command in commands]

    def help_rows(self, line_mode: bool) -> list[tuple[str, str]]:
        """What to press or type for each command, and what it does."""
        return [
            (command.usage if line_mode else command.key_label, command.summary)
            for command in self
            if not (line_mode and command.full_screen_only)
        ]

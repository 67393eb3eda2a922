"""The command registry, from which a screen's keys, line mode's words and the help all come."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

QUIT_KEYS = ("q", "ctrl-d", "exit")
_KEY_LABELS = {" ": "Space", "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}


@dataclass(frozen=True)
class Command:
    """Something that the user can do to a screen.

    Attributes:
        name: The word that runs it in line mode.
        keys: The keys that run it. The first is the one that is shown. With no keys, it is for
            line mode only.
        run_with: Replaces `run` in line mode, and takes the text after the name.
        label: What the key bar calls it, if not its name.
    """

    name: str
    keys: tuple[str, ...]
    summary: str
    run: Callable[[], None]
    run_with: Callable[[str], None] | None = None
    full_screen_only: bool = False
    label: str = ""

    @property
    def key_label(self) -> str:
        """Return the first key as a person would write it, such as `Space` or `←`."""
        key = self.keys[0] if self.keys else ""
        return _KEY_LABELS.get(key, key if len(key) == 1 else key.capitalize())

    @property
    def usage(self) -> str:
        """Return what to type in line mode, such as `save [NAME], s`."""
        ways = [f"{self.name} [NAME]" if self.run_with else self.name]
        ways += [self.key_label] if self.key_label in self.keys[:1] else []
        return ", ".join([*ways, "Enter"] if "enter" in self.keys else ways)


class CommandRegistry:
    """The commands of one screen.

    It raises `ValueError` if two commands share a key or a name, or if a command takes one of the
    `reserved` keys, which the screen handles itself.
    """

    def __init__(self, *commands: Command, reserved: Iterable[str] = ()) -> None:
        owners = dict.fromkeys(reserved, "the screen itself")
        for command in commands:
            for key in dict.fromkeys([*command.keys, command.name]):
                if key in owners:
                    raise ValueError(f"{key!r} belongs to both {owners[key]} and {command.name}.")
                owners[key] = command.name
        self._commands = commands
        self._by_key = {key: command for command in commands for key in command.keys}
        self._by_name = {command.name: command for command in commands}

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)

    def for_key(self, key: str) -> Command | None:
        """Return the command that `key` runs, if there is one."""
        return self._by_key.get(key)

    def for_entry(self, entry: str) -> Callable[[], None] | None:
        """Return a function that runs a line-mode entry, or None if the entry is no command."""
        word, _, argument = entry.strip().partition(" ")
        command = self._by_name.get(word.lower()) or self._by_key.get(word.lower())
        if command is None or command.full_screen_only or (argument and not command.run_with):
            return None
        return partial(command.run_with, argument.strip()) if command.run_with else command.run

    def key_bar(self, *names: str) -> list[tuple[str, str]]:
        """Return the key and the label of each named command, for the bottom of the screen."""
        commands = (self._by_name[name] for name in names)
        return [(command.key_label, command.label or command.name) for command in commands]

    def help_rows(self, line_mode: bool) -> list[tuple[str, str]]:
        """Return what to press or type for each command, with its summary."""
        return [
            (command.usage if line_mode else command.key_label, command.summary)
            for command in self
            if (not command.full_screen_only if line_mode else command.keys)
        ]

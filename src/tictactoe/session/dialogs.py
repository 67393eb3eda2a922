"""Questions, prompts, menus and the help overlay. Each works full-screen and line by line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tictactoe import ansi
from tictactoe.rendering.panes import Panes
from tictactoe.rendering.text import block_width, table, wrap
from tictactoe.session.commands import Command
from tictactoe.session.events import Line
from tictactoe.session.look import Look
from tictactoe.session.screen import Dialog, Screen, Step
from tictactoe.terminal.events import Key, Paste

_LONGEST_TYPED = 100
_HELP_MARGINS = 8
_ESCAPE, _ENTER = Key("escape"), Key("enter")
_SCROLLING = {"up": -1, "down": 1}


@dataclass(frozen=True)
class Question(Dialog):
    """Yes or no. Esc is neither, and carries on."""

    text: str
    yes: Callable[[Any], Step]
    no: Callable[[Any], Step] = Screen.stay
    about_quitting: bool = False

    def answer(self, screen: Screen, event: Key | Line | Paste) -> Step:
        word = "" if isinstance(event, Paste) else event.text.lower()
        if word in ("y", "yes"):
            return self.yes(screen)
        if word in ("n", "no"):
            return self.no(screen)
        if word in ("escape", "esc", "\x1b", "cancel", "c"):
            return screen.stay()
        return screen.ask(self)

    def dress(self, panes: Panes, look: Look) -> Panes:
        keys = [("Esc", "play on"), ("y", "yes"), ("n", "no")]
        return replace(panes, notice=f"{self.text} (y/n)", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text} (yes, no or cancel) "


@dataclass(frozen=True)
class TextPrompt(Dialog):
    """A line of text."""

    text: str
    submit: Callable[[Any, str], Step]
    typed: str = ""

    def answer(self, screen: Screen, event: Key | Line | Paste) -> Step:
        if event == _ESCAPE:
            return screen.stay()
        if isinstance(event, Line) or event == _ENTER:
            return self.submit(
                screen, event.text if isinstance(event, Line) else self.typed.strip()
            )
        return screen.ask(replace(self, typed=_edited(self.typed, event)))

    def dress(self, panes: Panes, look: Look) -> Panes:
        keys = [("Enter", "accept"), ("Esc", "cancel")]
        return replace(panes, notice=f"{self.prompt}{self.typed}_", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text}: "


@dataclass(frozen=True)
class Menu(Dialog):
    """A list of (name, description). `choose` gets the name picked, or whatever else was typed."""

    title: str
    options: Sequence[tuple[str, str]]
    choose: Callable[[Any, str], Step]
    selected: int = 0
    cancel: Callable[[Any], Step] = Screen.stay
    cancel_label: str = "cancel"
    typed: str = ""

    def answer(self, screen: Screen, event: Key | Line | Paste) -> Step:
        if event in (_ESCAPE, Key("ctrl-d"), Line("cancel"), Line("quit"), Line("q")):
            return self.cancel(screen)
        if event in (Key("q"), Key("Q")) and not self.typed:
            return self.cancel(screen)
        if isinstance(event, Line) or event == _ENTER:
            entry = event.text if isinstance(event, Line) else self.typed.strip()
            index = self._find(entry) if entry else self.selected
            return self.choose(screen, entry if index is None else self.options[index][0])
        if isinstance(event, Key) and event.name in _SCROLLING:
            moved = (self.selected + _SCROLLING[event.name]) % len(self.options)
            return screen.ask(replace(self, selected=moved, typed=""))
        typed = _edited(self.typed, event)
        index = self._find(typed)
        return screen.ask(
            replace(self, typed=typed, selected=self.selected if index is None else index)
        )

    def dress(self, panes: Panes, look: Look) -> Panes:
        room = look.composite.sheet_room
        first = max(0, min(self.selected - room // 2, len(self.options) - room))
        rows = self._rows()
        rows[self.selected] = ansi.styled(rows[self.selected], look.scheme.accent)
        return replace(
            panes,
            sheet=[self.title, *rows[first : first + room]],
            notice=f"> {self.typed}_" if self.typed else panes.notice,
            keys=[("↑↓", "or type to choose"), ("Enter", "accept"), ("Esc", self.cancel_label)],
        )

    def listing(self) -> str:
        return "\n".join([self.title, *self._rows()])

    @property
    def prompt(self) -> str:
        return f"Number or name [{ansi.printable(self.options[self.selected][0])}]: "

    def _rows(self) -> list[str]:
        rows = [
            [f"{'>' if index == self.selected else ' '} {index + 1}", ansi.printable(name), about]
            for index, (name, about) in enumerate(self.options)
        ]
        return table(rows, "<<<")

    def _find(self, entry: str) -> int | None:
        """The option with this name or number, or the only one that begins so."""
        names, entry = [name.lower() for name, _ in self.options], entry.lower()
        numbers = [str(number) for number in range(1, len(names) + 1)]
        for spellings in (names, numbers):
            if entry in spellings:
                return spellings.index(entry)
        beginning = [index for index, name in enumerate(names) if name.startswith(entry)]
        return beginning[0] if len(beginning) == 1 and not entry.isdigit() else None


@dataclass(frozen=True)
class Help(Dialog):
    """The keys. The arrows scroll them and any other key closes them."""

    rows: Sequence[str]
    first: int = 0

    def answer(self, screen: Screen, event: Key | Line | Paste) -> Step:
        hidden = len(self.rows) - screen.look.composite.sheet_room
        if isinstance(event, Key) and event.name in _SCROLLING and hidden > 0:
            first = max(0, min(self.first + _SCROLLING[event.name], hidden))
            return screen.ask(replace(self, first=first))
        return screen.stay()

    def dress(self, panes: Panes, look: Look) -> Panes:
        room = look.composite.sheet_room
        keys = [("↑↓", "scroll")] * (len(self.rows) > room) + [("Any key", "closes the help")]
        shown = self.rows[self.first : self.first + room]
        return replace(panes, sheet=["Help", *shown], notice="", keys=keys)

    @property
    def prompt(self) -> str:
        return "Press Enter: "


def _show_help(screen: Screen) -> Step:
    look = screen.look
    keys = [*screen.placing_help(), *screen.COMMANDS.help_rows(look.line_mode)]
    room = look.width - _HELP_MARGINS - block_width([key for key, _ in keys])
    wrapped = [
        ("" if number else key, line)
        for key, summary in keys
        for number, line in enumerate(wrap(summary, room))
    ]
    rows = table(wrapped, "<<")
    return screen.say("\n".join(rows)) if look.line_mode else screen.ask(Help(rows))


def _edited(typed: str, event: Key | Paste) -> str:
    if event == Key("backspace"):
        return typed[:-1]
    if isinstance(event, Paste) or len(event.text) == 1:
        return (typed + "".join(filter(str.isprintable, event.text)))[:_LONGEST_TYPED]
    return typed


HELP = Command("help", ("?",), "Show this help", _show_help)

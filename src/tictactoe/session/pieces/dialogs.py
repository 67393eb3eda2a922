"""Questions, prompts, menus and pages. Each works full-screen and line by line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tictactoe import ansi
from tictactoe.plaintext import is_one_line, printable
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.rendering.text import REPORT_WIDTH, table, wrap
from tictactoe.session.effects import Step
from tictactoe.session.events import Line
from tictactoe.session.screen import AnyScreen, Dialog, Screen
from tictactoe.session.view_settings import ViewSettings
from tictactoe.terminal.events import Key, Paste

_LONGEST_TYPED = 100
_MARGINS = 6
_ESCAPE, _ENTER = Key("escape"), Key("enter")
SCROLLING = {"up": -1, "down": 1}


@dataclass(frozen=True)
class Question(Dialog[AnyScreen]):
    """Yes or no. Esc is neither, and carries on."""

    text: str
    yes: Callable[[AnyScreen], Step[AnyScreen]]
    no: Callable[[AnyScreen], Step[AnyScreen]] = Screen.stay
    about_quitting: bool = False

    def answer(self, screen: AnyScreen, event: Key | Line | Paste) -> Step[AnyScreen]:
        word = "" if isinstance(event, Paste) else event.text.lower()
        if word in ("y", "yes"):
            return self.yes(screen)
        if word in ("n", "no"):
            return self.no(screen)
        if word in ("escape", "esc", "\x1b", "cancel", "c"):
            return screen.stay()
        return screen.ask(self)

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        keys = [("Esc", "play on"), ("y", "yes"), ("n", "no")]
        return replace(panes, banner=None, notice=f"{self.text} (y/n)", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text} (yes, no or cancel) "


@dataclass(frozen=True)
class TextPrompt(Dialog[AnyScreen]):
    """A line of text."""

    text: str
    submit: Callable[[AnyScreen, str], Step[AnyScreen]]
    typed: str = ""

    def answer(self, screen: AnyScreen, event: Key | Line | Paste) -> Step[AnyScreen]:
        if event == _ESCAPE:
            return screen.stay()
        if isinstance(event, Line) or event == _ENTER:
            return self.submit(
                screen, event.text if isinstance(event, Line) else self.typed.strip()
            )
        return screen.ask(replace(self, typed=_edited(self.typed, event)))

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        keys = [("Enter", "accept"), ("Esc", "cancel")]
        return replace(panes, banner=None, notice=f"{self.prompt}{self.typed}_", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text}: "


@dataclass(frozen=True)
class Menu(Dialog[AnyScreen]):
    """A list of (name, description). `choose` gets the name picked, or whatever else was typed."""

    title: str
    options: Sequence[tuple[str, str]]
    choose: Callable[[AnyScreen, str], Step[AnyScreen]]
    selected: int = 0
    cancel: Callable[[AnyScreen], Step[AnyScreen]] = Screen.stay
    shows_names: bool = True
    typed: str = ""

    def answer(self, screen: AnyScreen, event: Key | Line | Paste) -> Step[AnyScreen]:
        if event in (_ESCAPE, Key("ctrl-d"), Line("cancel"), Line("quit"), Line("q")):
            return self.cancel(screen)
        if event in (Key("q"), Key("Q")) and not self.typed:
            return self.cancel(screen)
        if isinstance(event, Line) or event == _ENTER:
            entry = event.text if isinstance(event, Line) else self.typed.strip()
            index = self._find(entry) if entry else self.selected
            return self.choose(screen, entry if index is None else self.options[index][0])
        if isinstance(event, Key) and event.name in SCROLLING:
            moved = (self.selected + SCROLLING[event.name]) % len(self.options)
            return screen.ask(replace(self, selected=moved, typed=""))
        typed = _edited(self.typed, event)
        index = self._find(typed)
        return screen.ask(
            replace(self, typed=typed, selected=self.selected if index is None else index)
        )

    def click(self, screen: AnyScreen, row: int) -> Step[AnyScreen]:
        return self.choose(screen, self.options[row][0])

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        rows = self._rows("▸")
        rows[self.selected] = ansi.styled(rows[self.selected], settings.scheme.accent)
        return replace(
            panes,
            sheet=Sheet(self.title, rows, self.selected),
            banner=None,
            notice=f"> {self.typed}_" if self.typed else "",
            keys=[("↑↓", "or type to choose"), ("Enter", "open"), ("Esc", "back")],
        )

    def listing(self) -> str:
        return "\n".join([self.title, *self._rows(">")])

    @property
    def prompt(self) -> str:
        return f"Number or name [{printable(self.options[self.selected][0])}]: "

    def _rows(self, pointer: str) -> list[str]:
        rows = [
            [
                f"{pointer if index == self.selected else ' '} {index + 1}",
                printable(name),
                about,
            ]
            for index, (name, about) in enumerate(self.options)
        ]
        return table(rows, "<<<") if self.shows_names else table([row[::2] for row in rows], "<<")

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
class Page(Dialog[AnyScreen]):
    """Rows to read. The arrows scroll them and any other key closes them."""

    title: str
    rows: Sequence[str]
    first: int = 0

    def answer(self, screen: AnyScreen, event: Key | Line | Paste) -> Step[AnyScreen]:
        hidden = len(self._wrapped(screen.settings)) - screen.settings.composite.sheet_room
        if isinstance(event, Key) and event.name in SCROLLING and hidden > 0:
            first = max(0, min(self.first + SCROLLING[event.name], hidden))
            return screen.ask(replace(self, first=first))
        return screen.stay()

    def click(self, screen: AnyScreen, row: int) -> Step[AnyScreen]:
        return screen.stay()

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        room, keys = (
            settings.composite.sheet_room,
            [("Any key", f"closes the {self.title.lower()}")],
        )
        if len(rows := self._wrapped(settings)) > room:
            keys.insert(0, ("↑↓", "scroll"))
        sheet = Sheet(self.title, rows, self.first + room // 2)
        return replace(panes, sheet=sheet, banner=None, notice="", keys=keys)

    @property
    def prompt(self) -> str:
        return "Press Enter: "

    def _wrapped(self, settings: ViewSettings) -> list[str]:
        """A row that is too wide gives up its columns and its colour, and takes more lines."""
        width, lines = min(settings.width, REPORT_WIDTH) - _MARGINS, []
        for row in self.rows:
            words = " ".join(ansi.STYLE.sub("", row).split())
            lines += [row] if ansi.width(row) <= width else wrap(words, width)
        return lines


def _edited(typed: str, event: Key | Paste) -> str:
    if event == Key("backspace"):
        return typed[:-1]
    if isinstance(event, Paste) or len(event.text) == 1:
        return (typed + "".join(filter(is_one_line, event.text)))[:_LONGEST_TYPED]
    return typed

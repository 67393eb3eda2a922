"""Questions, prompts, menus, pages and the help. Each works on a full screen and in line mode."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tictactoe import ansi
from tictactoe.plaintext import is_one_line, printable
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.rendering.text import REPORT_WIDTH, beside, block_width, table, wrap
from tictactoe.session.keybindings import Command
from tictactoe.session.messages import LineEntered, Step
from tictactoe.session.screen import AnyScreen, Dialog, Screen, ViewSettings
from tictactoe.terminal.events import Key, Paste

_LONGEST_TYPED = 100
_PAGE_MARGINS = 6  # The columns that a page needs for its frame.
_HELP_GAP = 2  # The columns between a key and its summary.
_ESCAPE, _ENTER = Key("escape"), Key("enter")
SCROLLING = {"up": -1, "down": 1}


@dataclass(frozen=True)
class Question(Dialog[AnyScreen]):
    """A question to be answered yes or no. Esc closes it with neither answer.

    Attributes:
        text: The question.
        yes: Takes the screen, and returns its next step after a yes.
        no: Takes the screen, and returns its next step after a no.
        about_quitting: Whether a Ctrl-C during the question ends the program.
    """

    text: str
    yes: Callable[[AnyScreen], Step[AnyScreen]]
    no: Callable[[AnyScreen], Step[AnyScreen]] = Screen.stay
    about_quitting: bool = False

    def answer(self, screen: AnyScreen, event: Key | LineEntered | Paste) -> Step[AnyScreen]:
        word = "" if isinstance(event, Paste) else Key(event.text).name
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
    """A request for one line of text.

    Attributes:
        text: What is asked for.
        submit: Takes the screen and the finished text, and returns the screen's next step.
        typed: What has been typed so far.
    """

    text: str
    submit: Callable[[AnyScreen, str], Step[AnyScreen]]
    typed: str = ""

    def answer(self, screen: AnyScreen, event: Key | LineEntered | Paste) -> Step[AnyScreen]:
        if event == _ESCAPE:
            return screen.stay()
        if isinstance(event, LineEntered):
            return self.submit(screen, event.text)
        if event == _ENTER:
            return self.submit(screen, self.typed.strip())
        return screen.ask(replace(self, typed=_edited(self.typed, event)))

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        keys = [("Enter", "accept"), ("Esc", "cancel")]
        return replace(panes, banner=None, notice=f"{self.prompt}{self.typed}_", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text}: "


@dataclass(frozen=True)
class Menu(Dialog[AnyScreen]):
    """A numbered list to choose from, by the arrows, a click, a number or a name.

    Attributes:
        title: The heading above the list.
        options: The name and the description of each row.
        choose: Takes the screen and the chosen name, or typed text that matches no option.
        selected: The index of the row that Enter chooses.
        cancel: Takes the screen, and returns its next step when nothing is chosen.
        shows_names: Whether rows show their names, or only their descriptions.
        typed: What has been typed so far.
    """

    hides_screen: ClassVar[bool] = True

    title: str
    options: Sequence[tuple[str, str]]
    choose: Callable[[AnyScreen, str], Step[AnyScreen]]
    selected: int = 0
    cancel: Callable[[AnyScreen], Step[AnyScreen]] = Screen.stay
    shows_names: bool = True
    typed: str = ""

    def answer(self, screen: AnyScreen, event: Key | LineEntered | Paste) -> Step[AnyScreen]:
        if event in (
            _ESCAPE,
            Key("ctrl-d"),
            LineEntered("cancel"),
            LineEntered("quit"),
            LineEntered("q"),
        ):
            return self.cancel(screen)
        if isinstance(event, Key) and event.name == "q" and not self.typed:
            return self.cancel(screen)
        if isinstance(event, LineEntered) or event == _ENTER:
            entry = event.text if isinstance(event, LineEntered) else self.typed.strip()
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

    def click_row(self, screen: AnyScreen, row: int) -> Step[AnyScreen]:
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
        rows = []
        for index, (name, about) in enumerate(self.options):
            number = f"{pointer if index == self.selected else ' '} {index + 1}"
            rows.append([number, printable(name), about] if self.shows_names else [number, about])
        return table(rows, "<<<" if self.shows_names else "<<")

    def _find(self, entry: str) -> int | None:
        """Return the index of the option with this name, number or unique prefix, or None."""
        names, entry = [name.lower() for name, _ in self.options], entry.lower()
        numbers = [str(number) for number in range(1, len(names) + 1)]
        for spellings in (names, numbers):
            if entry in spellings:
                return spellings.index(entry)
        beginning = [index for index, name in enumerate(names) if name.startswith(entry)]
        return beginning[0] if len(beginning) == 1 and not entry.isdigit() else None


@dataclass(frozen=True)
class Page(Dialog[AnyScreen]):
    """Rows of text to read. The arrows scroll them, and any other key closes the page.

    Attributes:
        title: The heading above the text.
        rows: The text, one string for each row.
        first: The index of the first line on show.
    """

    hides_screen: ClassVar[bool] = True

    title: str
    rows: Sequence[str]
    first: int = 0

    def answer(self, screen: AnyScreen, event: Key | LineEntered | Paste) -> Step[AnyScreen]:
        hidden = len(self._wrapped(screen.settings)) - screen.settings.composite.sheet_room
        if isinstance(event, Key) and event.name in SCROLLING and hidden > 0:
            first = max(0, min(self.first + SCROLLING[event.name], hidden))
            return screen.ask(replace(self, first=first))
        return screen.stay()

    def click_row(self, screen: AnyScreen, row: int) -> Step[AnyScreen]:
        return screen.stay()

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        room = settings.composite.sheet_room
        keys = [("Any key", f"closes the {self.title.lower()}")]
        if len(rows := self._wrapped(settings)) > room:
            keys.insert(0, ("↑↓", "scroll"))
        sheet = Sheet(self.title, rows, self.first + room // 2)
        return replace(panes, sheet=sheet, banner=None, notice="", keys=keys)

    @property
    def prompt(self) -> str:
        return "Press Enter: "

    def _wrapped(self, settings: ViewSettings) -> list[str]:
        """Return the page's lines. A row that is too wide is wrapped, and loses its colour."""
        width, lines = _page_width(settings), []
        for row in self.rows:
            lines += [row] if ansi.width(row) <= width else _wrap_row(row, width)
        return lines


def _wrap_row(row: str, width: int) -> list[str]:
    """Wrap a row without its colour. A table's row wraps under its second column, if that fits."""
    text = ansi.STYLE.sub("", row)
    gap = re.search("  +", text)
    column = gap.end() if gap and gap.end() <= width // 2 else 0
    return beside([text[:column]], wrap(" ".join(text[column:].split()), width - column), column)


def _page_width(settings: ViewSettings) -> int:
    """Return the columns that a row of a `Page` can take."""
    return min(settings.width, REPORT_WIDTH) - _PAGE_MARGINS


def _show_help(screen: AnyScreen) -> Step[AnyScreen]:
    settings, keys = screen.settings, screen.help_rows()
    key_width = block_width([key for key, _ in keys])
    room = _page_width(settings) - _HELP_GAP - key_width
    wrapped = [
        ("" if number else key, line)
        for key, summary in keys
        for number, line in enumerate(wrap(summary, room))
    ]
    rows = table(wrapped, "<<")
    return screen.say("\n".join(rows)) if settings.line_mode else screen.ask(Page("Help", rows))


HELP = Command[Any]("help", ("?",), "Show this help", _show_help)


def _edited(typed: str, event: Key | Paste) -> str:
    """Return the typed text after one more character, a Backspace or a paste."""
    if event == Key("backspace"):
        return typed[:-1]
    if isinstance(event, Paste) or len(event.text) == 1:
        return (typed + "".join(filter(is_one_line, event.text)))[:_LONGEST_TYPED]
    return typed

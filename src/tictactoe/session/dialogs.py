"""Questions, prompts, menus, pages and the help. Each works on a full screen and in line mode."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from tictactoe import ansi
from tictactoe.plaintext import is_one_line, printable
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.rendering.text import REPORT_WIDTH, beside, block_width, table, wrap
from tictactoe.session.events import LineEntered
from tictactoe.session.view import ViewSettings
from tictactoe.terminal.events import Key, Paste

_LONGEST_TYPED = 100
_PAGE_MARGINS = 6  # The columns that a page needs for its frame.
_HELP_GAP = 2  # The columns between a key and its summary.
_ESCAPE, _ENTER = Key("escape"), Key("enter")
_CANCELS = (_ESCAPE, Key("ctrl-d"), *map(LineEntered, ("cancel", "quit", "q")))
SCROLLING = {"up": -1, "down": 1}


class Dialog(ABC):
    """A question or a list that takes all input until it is answered."""

    # Whether the dialog is drawn in place of the screen, and not beneath its board.
    hides_screen: ClassVar[bool] = False

    @abstractmethod
    def answer(self, event: Key | LineEntered | Paste) -> bool:
        """Act on a key, a line or pasted text, and tell whether that closes the dialog."""

    def click_row(self, row: int) -> bool:
        """Act on a click on a row of the dialog's list, and tell whether that closes it."""
        return False

    @abstractmethod
    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        """Return the screen's panes with this dialog showing."""

    def listing(self) -> str:
        """Return the text that line mode prints once, before the prompt."""
        return ""

    @property
    def prompt(self) -> str:
        """Return the prompt for line mode."""
        return "Press Enter: "


@dataclass
class Question(Dialog):
    """A question that calls `yes` or `no` when it is answered. Esc closes it and calls neither."""

    text: str
    yes: Callable[[], None]
    no: Callable[[], None] = lambda: None

    def answer(self, event: Key | LineEntered | Paste) -> bool:
        word = "" if isinstance(event, Paste) else Key(event.text).name
        if word in ("y", "yes"):
            self.yes()
        elif word in ("n", "no"):
            self.no()
        else:
            return word in ("escape", "esc", "\x1b", "cancel", "c")
        return True

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        keys = [("Esc", "play on"), ("y", "yes"), ("n", "no")]
        return replace(panes, banner=None, notice=f"{self.text} (y/n)", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text} (yes, no or cancel) "


@dataclass
class TextPrompt(Dialog):
    """A request for one line of text, which is passed to `submit`."""

    text: str
    submit: Callable[[str], None]
    typed: str = ""

    def answer(self, event: Key | LineEntered | Paste) -> bool:
        if isinstance(event, LineEntered) or event == _ENTER:
            self.submit(event.text if isinstance(event, LineEntered) else self.typed.strip())
            return True
        self.typed = _edited(self.typed, event)
        return event == _ESCAPE

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        keys = [("Enter", "accept"), ("Esc", "cancel")]
        return replace(panes, banner=None, notice=f"{self.prompt}{self.typed}_", keys=keys)

    @property
    def prompt(self) -> str:
        return f"{self.text}: "


@dataclass
class Menu(Dialog):
    """A numbered list to choose from, by the arrows, a click, a number or a name.

    Attributes:
        options: The name and the description of each row.
        choose: Takes the chosen name, or typed text that matches no option.
        selected: The index of the row that Enter chooses.
        shows_names: Whether rows show their names, or only their descriptions.
    """

    hides_screen: ClassVar[bool] = True

    title: str
    options: Sequence[tuple[str, str]]
    choose: Callable[[str], None]
    selected: int = 0
    cancel: Callable[[], None] = lambda: None
    shows_names: bool = True
    typed: str = ""

    def answer(self, event: Key | LineEntered | Paste) -> bool:
        key = event.name if isinstance(event, Key) else ""
        if event in _CANCELS or (key == "q" and not self.typed):
            self.cancel()
            return True
        if isinstance(event, LineEntered) or event == _ENTER:
            entry = event.text if isinstance(event, LineEntered) else self.typed.strip()
            self.typed = ""
            if (index := self._find(entry) if entry else self.selected) is not None:
                return self.click_row(index)
            self.choose(entry)
            return True
        if key in SCROLLING:
            self.selected, self.typed = (self.selected + SCROLLING[key]) % len(self.options), ""
        else:
            self.typed = _edited(self.typed, event)
            index = self._find(self.typed)
            self.selected = self.selected if index is None else index
        return False

    def click_row(self, row: int) -> bool:
        self.selected = row
        self.choose(self.options[row][0])
        return True

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        rows = self._rows("▸")
        rows[self.selected] = ansi.styled(rows[self.selected], settings.scheme.accent)
        return replace(
            panes,
            sheet=Sheet(self.title, rows, self.selected),
            banner=None,
            commentary="",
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


@dataclass
class Page(Dialog):
    """Rows of text to read. The arrows scroll them, and any other key closes the page."""

    hides_screen: ClassVar[bool] = True

    title: str
    rows: Sequence[str]
    settings: ViewSettings
    first_shown: int = 0

    def answer(self, event: Key | LineEntered | Paste) -> bool:
        hidden = len(self._wrapped()) - self.settings.composite.sheet_room
        if isinstance(event, Key) and event.name in SCROLLING and hidden > 0:
            self.first_shown = max(0, min(self.first_shown + SCROLLING[event.name], hidden))
            return False
        return True

    def click_row(self, row: int) -> bool:
        return True

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        room = settings.composite.sheet_room
        keys = [("Any key", f"closes the {self.title.lower()}")]
        if len(rows := self._wrapped()) > room:
            keys.insert(0, ("↑↓", "scroll"))
        sheet = Sheet(self.title, rows, self.first_shown + room // 2)
        return replace(panes, sheet=sheet, banner=None, notice="", commentary="", keys=keys)

    def _wrapped(self) -> list[str]:
        """Return the page's lines. A row that is too wide is wrapped, and loses its colour."""
        width, lines = _page_width(self.settings), []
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


def help_lines(keys: Sequence[tuple[str, str]], settings: ViewSettings) -> list[str]:
    """Lay out keys and their summaries in two columns, to fit a `Page`."""
    key_width = block_width([key for key, _ in keys])
    room = _page_width(settings) - _HELP_GAP - key_width
    wrapped = [
        ("" if number else key, line)
        for key, summary in keys
        for number, line in enumerate(wrap(summary, room))
    ]
    return table(wrapped, "<<")


def _edited(typed: str, event: Key | Paste) -> str:
    """Return the typed text after one more character, a Backspace or a paste."""
    if event == Key("backspace"):
        return typed[:-1]
    if isinstance(event, Paste) or len(event.text) == 1:
        return (typed + "".join(filter(is_one_line, event.text)))[:_LONGEST_TYPED]
    return typed

"""ANSI escape codes: the strings that make a terminal move its cursor, clear or change colour."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

CSI = "\x1b["  # The "control sequence introducer", which starts every code here.
RESET = f"{CSI}0m"
CLEAR_SCREEN = f"{CSI}2J"
CLEAR_TO_LINE_END = f"{CSI}K"
HIDE_CURSOR, SHOW_CURSOR = f"{CSI}?25l", f"{CSI}?25h"
# The alternate screen is a second page: leaving it brings back what the terminal showed before.
ALTERNATE_SCREEN, MAIN_SCREEN = f"{CSI}?1049h", f"{CSI}?1049l"
WRAP_OFF, WRAP_ON = f"{CSI}?7l", f"{CSI}?7h"
MOUSE_ON, MOUSE_OFF = f"{CSI}?1000h{CSI}?1006h", f"{CSI}?1006l{CSI}?1000l"
# While this is on, the terminal marks the start and the end of pasted text.
PASTE_ON, PASTE_OFF = f"{CSI}?2004h", f"{CSI}?2004l"

UNDERLINE = "4"  # A style code, for `styled`.
STYLE = re.compile(r"\x1b\[([0-9;]*)m")  # Finds the escapes that `styled` adds.
# The vowel and the last consonant of a decomposed Korean syllable, and an emoji's skin tone.
_JOINS_THE_ONE_BEFORE = re.compile("[\u1160-\u11ff\ud7b0-\ud7ff\U0001f3fb-\U0001f3ff]")


def move_to(row: int, col: int) -> str:
    """Return the code that moves the cursor to a row and column, counted from 0."""
    return f"{CSI}{row + 1};{col + 1}H"


def styled(text: str, codes: str) -> str:
    """Return the text in a style such as "1;31" (bold red), or unchanged if `codes` is empty."""
    return f"{CSI}{codes}m{text}{RESET}" if codes and text else text


def combined(*styles: str) -> str:
    """Join styles into one, skipping empty ones: "1" and "31" give "1;31"."""
    return ";".join(filter(None, styles))


def color_allowed(no_color_flag: bool, environment: Mapping[str, str]) -> bool:
    """Tell whether colour may be used. `--no-color` or a non-empty `NO_COLOR` forbids it."""
    return not no_color_flag and not environment.get("NO_COLOR")


@lru_cache(maxsize=2048)  # The same lines are measured again at every redraw.
def width(text: str) -> int:
    """Return the columns that the text takes. Styles take none; a wide character takes two."""
    visible = STYLE.sub("", text)
    return len(visible) if visible.isascii() else sum(map(_char_width, visible))


@lru_cache(maxsize=1024)
def _char_width(char: str) -> int:
    is_accent_or_joiner = unicodedata.category(char) in ("Mn", "Me", "Cf")
    if is_accent_or_joiner or _JOINS_THE_ONE_BEFORE.match(char):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1  # Wide or full-width.

"""Escape strings, and measuring text that holds them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

CSI = "\x1b["
RESET = f"{CSI}0m"
CLEAR_SCREEN = f"{CSI}2J"
CLEAR_TO_LINE_END = f"{CSI}K"
HIDE_CURSOR, SHOW_CURSOR = f"{CSI}?25l", f"{CSI}?25h"
ALTERNATE_SCREEN, MAIN_SCREEN = f"{CSI}?1049h", f"{CSI}?1049l"
WRAP_OFF, WRAP_ON = f"{CSI}?7l", f"{CSI}?7h"
MOUSE_ON, MOUSE_OFF = f"{CSI}?1000h{CSI}?1006h", f"{CSI}?1006l{CSI}?1000l"
PASTE_ON, PASTE_OFF = f"{CSI}?2004h", f"{CSI}?2004l"
UNDERLINE = "4"
STYLE = re.compile(r"\x1b\[([0-9;]*)m")


def move_to(row: int, col: int) -> str:
    """Put the cursor here, counting from 0."""
    return f"{CSI}{row + 1};{col + 1}H"


def styled(text: str, codes: str) -> str:
    """Text in a style such as "1;31", bold red. No codes, no escapes."""
    return f"{CSI}{codes}m{text}{RESET}" if codes and text else text


def combined(*styles: str) -> str:
    """Several styles as one."""
    return ";".join(filter(None, styles))


def color_allowed(no_color_flag: bool, environment: Mapping[str, str]) -> bool:
    """False with `--no-color` or a non-empty `NO_COLOR`."""
    return not no_color_flag and not environment.get("NO_COLOR")


@lru_cache(maxsize=2048)  # Most lines of a frame were in the last one too.
def width(text: str) -> int:
    """How many columns the text takes up."""
    visible = STYLE.sub("", text)
    return len(visible) if visible.isascii() else sum(map(_char_width, visible))


@lru_cache(maxsize=1024)
def _char_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):  # Accents and joiners.
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1

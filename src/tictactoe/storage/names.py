"""What a save may be called, and what its file is then called."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, count

from tictactoe.engine.text import is_one_line
from tictactoe.storage.files import StorageError
from tictactoe.storage.saved_game import SavedGame

LAST = "last"
_LONGEST_NAME_BYTES = 200
_ON_WINDOWS = sys.platform == "win32"
# To Windows, `c:x` is on another drive, `x:y` is a stream inside `x`, and `NUL.txt` is a device.
_WINDOWS_FORBIDDEN = re.compile(r'[<>:"|?*]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?i)(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|$)")


def clean_name(name: str) -> str:
    """`name` as it is stored. One that could lead out of the saves folder is refused."""
    name = from_system(name).strip().removesuffix(".json")
    if not name or name.startswith(".") or "/" in name or "\\" in name or not is_one_line(name):
        raise StorageError(
            "A save's name must not be empty, start with '.', or hold '/', '\\' or control codes."
        )
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise StorageError(f"A save's name can be at most {_LONGEST_NAME_BYTES} bytes long.")
    if name.lower() == LAST:
        raise StorageError(f"'{LAST}' always means the latest game: choose another name.")
    if _ON_WINDOWS:
        _require_windows_name(name)
    return name


def _require_windows_name(name: str) -> None:
    if _WINDOWS_FORBIDDEN.search(name):
        raise StorageError(
            "On Windows a save's name must not hold < > : \" | ? *, or end in a dot or a space."
        )
    if device := _WINDOWS_DEVICE.match(name):
        raise StorageError(f"On Windows '{device[1]}' means a device: choose another name.")


def automatic_names(game: SavedGame) -> Iterator[str]:
    """The local time and the players, as in `2026-01-31-0930-human-vs-random`; then `-2`, `-3`…"""
    players = (re.sub(r"\W+", "-", name).strip("-")[-30:] for name in (game.x, game.o))
    stem = f"{datetime.now():%Y-%m-%d-%H%M}-{'-vs-'.join(players)}"
    return chain([stem], (f"{stem}-{copy}" for copy in count(2)))


def folded(name: str) -> str:
    """The same for all spellings of a name that a person would take for one."""
    return unicodedata.normalize("NFC", name).casefold()


def to_system(name: str) -> str:
    """A file's name. Where the locale cannot spell it, the file is named in UTF-8."""
    try:
        os.fsencode(name)
    except UnicodeError:
        return os.fsdecode(name.encode(errors="surrogateescape"))
    return name


def from_system(name: str) -> str:
    """The inverse, for a file's name or an argument: bytes that the locale left are UTF-8."""
    with suppress(UnicodeError):
        return name.encode(errors="surrogateescape").decode()
    return name

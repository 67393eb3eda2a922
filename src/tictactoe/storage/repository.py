"""Named saves: the contract, and its in-memory form."""

from __future__ import annotations

import builtins
import os
import re
import sys
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from tictactoe.engine import GameState
from tictactoe.errors import did_you_mean
from tictactoe.plaintext import is_one_line
from tictactoe.storage.files import (
    StorageError,
    data_home,
    explaining_os_errors,
    read_file,
    when_free,
    write_atomically,
)
from tictactoe.storage.game import SavedGame, dump_game, load_game


class SaveNotFoundError(StorageError):
    """No save has that name."""


class SaveExistsError(StorageError):
    """The name belongs to another game."""


@dataclass(frozen=True)
class SaveEntry:
    """One row of a listing: a game, or the `problem` that keeps it from loading.

    An unfinished game has an `id`, which people know it by; its `name` is only its file's.
    """

    name: str
    game: SavedGame | None
    problem: str = ""
    id: str = ""

    @property
    def reference(self) -> str:
        """What to type for it."""
        return self.id or self.name


class GameRepository(ABC):
    """Keeps games by name. Loading gives back exactly what was saved."""

    @abstractmethod
    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        """Store a game and return its name, which by default tells the time and the players.

        Raises `SaveExistsError` rather than replace another game, unless told to `overwrite`.
        """

    @abstractmethod
    def load(self, name: str) -> SavedGame:
        """The game of that name, in any letter case."""

    @abstractmethod
    def delete(self, name: str) -> None:
        """Remove a save."""

    @abstractmethod
    def names(self) -> builtins.list[str]:
        """The name of every save, damaged or not."""

    def list(self) -> builtins.list[SaveEntry]:
        """Every save, newest first. A damaged one is listed with its problem."""
        entries = []
        for name in sorted(self.names()):
            try:
                entries.append(SaveEntry(name, self.load(name)))
            except StorageError as error:
                entries.append(SaveEntry(name, None, str(error)))
        return sorted(entries, key=lambda e: e.game.saved_at if e.game else "", reverse=True)

    def __contains__(self, name: str) -> bool:
        with suppress(SaveNotFoundError):
            return bool(self._stored_name(name))
        return False

    def _stored_name(self, name: str) -> str:
        """The name of the save that a user means by `name`."""
        names = self.names()
        if name in names:
            return name
        wanted = folded(clean_name(name))
        for stored in sorted(names):
            if folded(stored) == wanted:
                return stored
        raise not_found(name, names)

    def _claim(self, game: SavedGame, name: str | None, overwrite: bool) -> str:
        """The name to store `game` under."""
        if name is not None:
            name = clean_name(name)
            if name in self:
                name = self._stored_name(name)
            if not overwrite and self._holds_another_game(name, game):
                raise SaveExistsError(f"Another game is already saved as '{name}'.")
            return name
        names = automatic_names(game)
        return next(name for name in names if not self._holds_another_game(name, game))

    def _holds_another_game(self, name: str, game: SavedGame) -> bool:
        try:
            return self.load(name).id != game.id
        except SaveNotFoundError:
            return False
        except StorageError:
            return True  # A damaged save is never replaced unasked.


class InMemoryGameRepository(GameRepository):
    """A repository that lasts as long as the object does."""

    def __init__(self) -> None:
        self._games: dict[str, SavedGame] = {}

    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        game = SavedGame.of(game)
        name = self._claim(game, name, overwrite)
        self._games[name] = game
        return name

    def load(self, name: str) -> SavedGame:
        return self._games[self._stored_name(name)]

    def delete(self, name: str) -> None:
        del self._games[self._stored_name(name)]

    def names(self) -> builtins.list[str]:
        return [*self._games]


def not_found(name: str, known: list[str]) -> SaveNotFoundError:
    """The error for a missing save, with the nearest name."""
    advice = (
        did_you_mean(name, known)
        or " `tictactoe saves` lists them, and `tictactoe history` your past games."
    )
    return SaveNotFoundError(f"There is no save or game called '{name[:60]}'.{advice}")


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


class JsonGameRepository(GameRepository):
    """One `<name>.json` a game, by default in `~/.tictactoe/saves`."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = data_home() / "saves" if folder is None else Path(folder)

    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        game = SavedGame.of(game)
        name = self._claim(game, name, overwrite)
        write_atomically(self._path(name), [dump_game(game)])
        return name

    def load(self, name: str) -> SavedGame:
        return read_file(self._path(self._stored_name(name)), load_game)

    def delete(self, name: str) -> None:
        path = self._path(self._stored_name(name))
        with explaining_os_errors("delete", path):
            when_free(path.unlink)

    def names(self) -> builtins.list[str]:
        with explaining_os_errors("read", self.folder):
            return [from_system(path.stem) for path in self.folder.glob("*.json")]

    def _stored_name(self, name: str) -> str:
        # Listing the folder for every save in it would make `list` quadratic.
        # Only a clean name is made into a path; any other has to be found in the listing.
        with suppress(OSError, StorageError):
            if clean_name(name) == name and self._path(name).is_file():
                return name
        return super()._stored_name(name)

    def _path(self, name: str) -> Path:
        return self.folder / f"{to_system(name)}.json"

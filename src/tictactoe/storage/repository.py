"""Games saved by name: the `GameRepository` interface, its two forms, and the rules for names."""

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
from tictactoe.errors import StorageError, did_you_mean
from tictactoe.plaintext import is_one_line
from tictactoe.storage.files import write_atomically
from tictactoe.storage.game import SavedGame, dump_game, load_game
from tictactoe.user_files import data_home, explaining_os_errors, read_file, retry_while_busy

LAST = "last"  # Commands take this word for the latest game, so no save may have it as its name.
_LONGEST_NAME_BYTES = 200
_ON_WINDOWS = sys.platform == "win32"
# To Windows, `c:x` is on another drive, `x:y` is a stream inside `x`, and `NUL.txt` is a device.
_WINDOWS_FORBIDDEN = re.compile(r'[<>:"|?*]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?i)(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|$)")


class SaveNotFoundError(StorageError):
    """No save has the name that was asked for."""


class SaveExistsError(StorageError):
    """Another game is already saved under the name that was asked for."""


@dataclass(frozen=True)
class SaveEntry:
    """One row in a list of saves.

    Attributes:
        name: The name of the save.
        game: The game, or None if it cannot be loaded.
        problem: Why it cannot be loaded, or an empty string.
        id: For an unfinished game, the id that the user knows it by. Empty for a named save.
    """

    name: str
    game: SavedGame | None
    problem: str = ""
    id: str = ""

    @property
    def reference(self) -> str:
        """Return what the user types to open or delete this save."""
        return self.id or self.name


class GameRepository(ABC):
    """A store of games by name. `load` returns a game equal to the one that `save` was given."""

    @abstractmethod
    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        """Store a game and return its name. With no `name`, make one from the time and players.

        Raises `SaveExistsError` if another game has that name, unless `overwrite` is true.
        """

    @abstractmethod
    def load(self, name: str) -> SavedGame:
        """Return the game saved as `name`, in any letter case, or raise `SaveNotFoundError`."""

    @abstractmethod
    def delete(self, name: str) -> None:
        """Delete the save called `name`, or raise `SaveNotFoundError`."""

    @abstractmethod
    def names(self) -> builtins.list[str]:
        """Return the name of every save, damaged or not."""

    def list(self) -> builtins.list[SaveEntry]:
        """Return every save, newest first. A damaged one comes last, with its problem."""
        entries = []
        for name in sorted(self.names()):
            try:
                entries.append(SaveEntry(name, self.load(name)))
            except StorageError as error:
                entries.append(SaveEntry(name, None, str(error)))
        return sorted(entries, key=lambda e: e.game.saved_at if e.game else "", reverse=True)

    def __contains__(self, name: str) -> bool:
        """Tell whether a save has this name, in any letter case."""
        with suppress(SaveNotFoundError):
            return bool(self._stored_name(name))
        return False

    def _stored_name(self, name: str) -> str:
        """Return the exact name of the save that `name` means, or raise `SaveNotFoundError`."""
        names = self.names()
        if name in names:
            return name
        wanted = _comparable(_clean_name(name))
        for stored in sorted(names):
            if _comparable(stored) == wanted:
                return stored
        raise not_found(name, names)

    def _claim(self, game: SavedGame, name: str | None, overwrite: bool) -> str:
        """Return the name to store `game` under, given the arguments of `save`."""
        if name is not None:
            name = _clean_name(name)
            if name in self:
                name = self._stored_name(name)
            if not overwrite and self._holds_another_game(name, game):
                raise SaveExistsError(f"Another game is already saved as '{name}'.")
            return name
        names = automatic_names(game)
        return next(name for name in names if not self._holds_another_game(name, game))

    def _holds_another_game(self, name: str, game: SavedGame) -> bool:
        """Tell whether `name` is taken by anything but an earlier save of `game`."""
        try:
            return self.load(name).id != game.id
        except SaveNotFoundError:
            return False
        except StorageError:
            return True  # A damaged save is never replaced unasked.


class InMemoryGameRepository(GameRepository):
    """A repository that keeps its games in memory and writes no files, as for tests."""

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


class JsonGameRepository(GameRepository):
    """A repository with a file `NAME.json` for each game, by default in `~/.tictactoe/saves`."""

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
            retry_while_busy(path.unlink)

    def names(self) -> builtins.list[str]:
        with explaining_os_errors("read", self.folder):
            return [_from_system(path.stem) for path in self.folder.glob("*.json")]

    def _stored_name(self, name: str) -> str:
        # Try the file directly: listing the folder for every save would make `list` quadratic.
        # Only a clean name is safe to put in a path, so any other is looked up in the listing.
        with suppress(OSError, StorageError):
            if _clean_name(name) == name and self._path(name).is_file():
                return name
        return super()._stored_name(name)

    def _path(self, name: str) -> Path:
        return self.folder / f"{_to_file_name(name)}.json"


def not_found(name: str, known: list[str]) -> SaveNotFoundError:
    """Build the error for a missing save. It suggests the nearest of the `known` names."""
    advice = (
        did_you_mean(name, known)
        or " `tictactoe saves` lists them, and `tictactoe history` your past games."
    )
    return SaveNotFoundError(f"There is no save or game called '{name[:60]}'.{advice}")


def _clean_name(name: str) -> str:
    """Return `name` without outer spaces or `.json`. Refuse one that is unsafe as a file's name."""
    name = _from_system(name).strip().removesuffix(".json")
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
    """Yield a name such as `2026-01-31-0930-human-vs-random`, and then it with `-2`, `-3`…"""
    players = (re.sub(r"\W+", "-", name).strip("-")[-30:] for name in (game.x, game.o))
    stem = f"{datetime.now():%Y-%m-%d-%H%M}-{'-vs-'.join(players)}"
    return chain([stem], (f"{stem}-{copy}" for copy in count(2)))


def _comparable(name: str) -> str:
    """Return a form of `name` that ignores letter case and how its accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def _to_file_name(name: str) -> str:
    """Return `name` in a form that the file system takes: UTF-8, if the locale cannot spell it."""
    try:
        os.fsencode(name)
    except UnicodeError:
        return os.fsdecode(name.encode(errors="surrogateescape"))
    return name


def _from_system(name: str) -> str:
    """Read as UTF-8 the bytes of a file's name or an argument that the locale could not decode."""
    with suppress(UnicodeError):
        return name.encode(errors="surrogateescape").decode()
    return name

"""Games saved by name: `GameRepository`, its two implementations, and the rules for names."""

from __future__ import annotations

import builtins
import re
import sys
import unicodedata
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path

from tictactoe.engine import GameError, GameState
from tictactoe.errors import StorageError, did_you_mean
from tictactoe.plaintext import is_one_line, one_line
from tictactoe.storage.files import visible_files, write_atomically
from tictactoe.storage.saved_game import SavedGame, dump_game, load_game, timestamp
from tictactoe.user_files import (
    MAX_BYTES,
    data_home,
    explaining_os_errors,
    read_file,
    retry_while_busy,
)

LAST = "last"  # Commands take this word for the latest game, so no save may have it as its name.
_LONGEST_NAME_BYTES = 200
_LONGEST_PLAYER_CHARS, _LONGEST_PLAYER_BYTES = 30, 80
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
        game: The game, or None if `problem` says why it cannot be loaded.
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
        Raises `StorageError` if the game is one that `load` could not give back.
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
        return sorted(entries, key=_newness, reverse=True)

    def unused_name(self, game: SavedGame) -> str:
        """Make up a name that no save has yet, such as `2026-01-31-0930-human-vs-random`."""
        stem = f"{datetime.now():%Y-%m-%d-%H%M}-{_in_a_name(game.x)}-vs-{_in_a_name(game.o)}"
        candidates = chain([stem], (f"{stem}-{copy}" for copy in count(2)))
        return next(name for name in candidates if name not in self)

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
        if name is None:
            return self.unused_name(game)
        name = _clean_name(name)
        if name in self:
            name = self._stored_name(name)
        if not overwrite and self._holds_another_game(name, game):
            raise SaveExistsError(f"Another game is already saved as '{name}'.")
        return name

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
        self._texts: dict[str, str] = {}

    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        game = SavedGame.of(game)
        text = _checked_text(game)
        name = self._claim(game, name, overwrite)
        self._texts[name] = text
        return name

    def load(self, name: str) -> SavedGame:
        return load_game(self._texts[self._stored_name(name)])

    def delete(self, name: str) -> None:
        del self._texts[self._stored_name(name)]

    def names(self) -> builtins.list[str]:
        return [*self._texts]


class JsonGameRepository(GameRepository):
    """A repository with a file `NAME.json` for each game, by default in `~/.tictactoe/saves`."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = data_home() / "saves" if folder is None else Path(folder)

    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        game = SavedGame.of(game)
        text = _checked_text(game)
        name = self._claim(game, name, overwrite)
        write_atomically(self._path(name), text)
        return name

    def load(self, name: str) -> SavedGame:
        return read_file(self.path_of(name), load_game)

    def delete(self, name: str) -> None:
        path = self.path_of(name)
        with explaining_os_errors("delete", path):
            retry_while_busy(path.unlink)

    def names(self) -> builtins.list[str]:
        return [path.stem for path in visible_files(self.folder, ".json")]

    def path_of(self, name: str) -> Path:
        """Return the file that holds the save called `name`, or raise `SaveNotFoundError`."""
        return self._path(self._stored_name(name))

    def _stored_name(self, name: str) -> str:
        # Try the file directly: listing the folder for every save would make `list` quadratic.
        # Only a clean name is safe to put in a path, so any other is looked up in the listing.
        with suppress(OSError, StorageError):
            if _clean_name(name) == name and self._path(name).is_file():
                return name
        return super()._stored_name(name)

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


class PlayedGames(JsonGameRepository):
    """A repository for games played in this program, which never refuses one for a bot's name.

    A bot's path may hold a control character, which a save cannot. Each is stored as a space.
    """

    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        game = SavedGame.of(game)
        game = replace(game, x=one_line(game.x), o=one_line(game.o))
        return super().save(game, name, overwrite=overwrite)


def _newness(entry: SaveEntry) -> tuple[bool, datetime]:
    """Return a sort key: lowest for a damaged save, then one with no valid time, then by time."""
    try:
        time = datetime.fromisoformat(entry.game.saved_at if entry.game else "")
    except ValueError:
        time = datetime.min
    return entry.game is not None, time if time.tzinfo else time.replace(tzinfo=UTC)


def _checked_text(game: SavedGame) -> str:
    """Return the text to store for `game`, after checking that it loads as an equal game."""
    try:
        text = dump_game(replace(game, saved_at=game.saved_at or timestamp()))
        loaded = load_game(text)
    except (GameError, TypeError, AttributeError) as error:  # A field may hold the wrong type.
        raise StorageError(f"Cannot save a game that would not load: {error}") from None
    if len(text) > MAX_BYTES:
        raise StorageError("Cannot save a game that would take over 1 MB.")
    if loaded.state != game.state:
        raise StorageError(
            "Cannot save a state that its own moves do not lead to. "
            "Build it with make_move or GameState.from_board."
        )
    for key in (field.name for field in fields(SavedGame) if field.compare):
        if (found := getattr(loaded, key)) != getattr(game, key):
            raise StorageError(f"Cannot save a game whose {key} would load as {found!r}.")
    return text


def not_found(name: str, known: list[str]) -> SaveNotFoundError:
    """Build the error for a missing save. It suggests the nearest of the `known` names."""
    advice = (
        did_you_mean(name, known)
        or " `tictactoe saves` lists them, and `tictactoe history` your past games."
    )
    return SaveNotFoundError(f"There is no save or game called '{name[:60]}'.{advice}")


def _clean_name(name: str) -> str:
    """Return `name` without outer spaces or `.json`. Refuse one that is unsafe as a file's name."""
    name = name.strip().removesuffix(".json")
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


def _in_a_name(agent: str) -> str:
    """Return the end of an agent's name, with dashes for its symbols, to put in a save's name."""
    ending = re.sub(r"\W+", "-", agent).strip("-")[-_LONGEST_PLAYER_CHARS:]
    while len(ending.encode()) > _LONGEST_PLAYER_BYTES:
        ending = ending[1:]
    return ending


def _comparable(name: str) -> str:
    """Return a form of `name` that ignores letter case and how its accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()

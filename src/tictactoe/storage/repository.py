"""Named saves: the contract, and its in-memory form."""

from __future__ import annotations

import builtins
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass

from tictactoe.engine import GameState
from tictactoe.engine.errors import did_you_mean
from tictactoe.storage.files import StorageError
from tictactoe.storage.names import automatic_names, clean_name, folded
from tictactoe.storage.saved_game import SavedGame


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

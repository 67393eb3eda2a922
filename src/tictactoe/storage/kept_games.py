"""The folder `unfinished/`, in which a game keeps its own file until the history has it.

Two rules keep every move safe from a crash, a full disk and a second window:

- A window replaces or deletes a file only if it has shown all of that file's moves. Any other line
  of play is left alone, so one game may have several files.
- A finished game is written here first, and any run that finds it here adds it to the history.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from tictactoe.engine import Position
from tictactoe.errors import StorageError
from tictactoe.storage.files import locked, write_atomically
from tictactoe.storage.history import History
from tictactoe.storage.records import GameRecord
from tictactoe.storage.repository import PlayedGames, SaveEntry, SaveNotFoundError
from tictactoe.storage.saved_game import SavedGame, plain_id

Moves = tuple[Position, ...]

PREFIX = "unfinished-"


def starts_with(moves: Moves, prefix: Moves) -> bool:
    """Tell whether `moves` begins with all of `prefix`."""
    return moves[: len(prefix)] == prefix


class KeptGames(PlayedGames):
    """The games that are not in the history yet. A game's files are named after its id."""

    def __init__(self, home: Path, history: History) -> None:
        super().__init__(home / "unfinished")
        self._helped = home / "helped"
        self._history = history

    def entries(self) -> list[SaveEntry]:
        """Return the games, newest first, each with the id that the user knows it by."""
        return [replace(entry, id=entry.name.removeprefix(PREFIX)) for entry in self.list()]

    def newest(self, warn: Callable[[str], None]) -> SaveEntry | None:
        """Return the unfinished game that was played last, and `warn` of any damaged one."""
        entries = self.entries()
        for entry in entries:
            if entry.problem:
                warn(f"{entry.problem} To remove it: tictactoe saves delete {entry.id}")
        return next((each for each in entries if each.game and not each.game.state.is_over), None)

    def copies(self, game: SavedGame) -> dict[str, SavedGame]:
        """Return each line of play that is kept for `game`, by its name. Skip any damaged one."""
        copies = {}
        for name in self.names():
            if name.partition(".")[0] == PREFIX + plain_id(game.id):
                with suppress(StorageError):
                    copies[name] = self.load(name)
        return copies

    def keep(self, game: SavedGame, before: Moves = ()) -> None:
        """Store `game`, in place of any file that holds its earlier moves or those of `before`.

        `before` is the position that the window showed last, which differs after an undo.
        """
        moves = game.state.positions
        with locked(self.folder):
            copies = self.copies(game).items()
            lines = {name: each.state.positions for name, each in copies if not each.state.is_over}
            shown = [
                name
                for name, line in lines.items()
                if starts_with(moves, line) or starts_with(before, line)
            ]
            others = [line for name, line in lines.items() if name not in shown]
            # Neither an empty board nor the start of a longer line is worth a file of its own.
            if game.state.is_over or not any(starts_with(line, moves) for line in [(), *others]):
                self.save(game, shown.pop() if shown else self._new_name(game), overwrite=True)
            for name in shown:
                self.delete(name)

    def drop(self, game: SavedGame) -> None:
        """Delete each file of `game` that holds no move which `game` lacks."""
        with locked(self.folder):
            self._drop(game)

    def log(self, game: SavedGame) -> bool:
        """Move a finished game to the history, and tell whether this is its first ending."""
        with locked(self.folder):
            is_first = self._history.log(GameRecord.of(game, game.saved_at))
            self._drop(game)
        with suppress(OSError):  # No later ending counts, so the game's help no longer matters.
            self._help_marker(game).unlink()
        return is_first

    def finished(self) -> list[SavedGame]:
        """Return the finished games that a crash or a failed write has left here, oldest first."""
        games = (entry.game for entry in reversed(self.list()))
        return [game for game in games if game and game.state.is_over]

    def note_help(self, game: SavedGame) -> None:
        """Record that `game` had help, so that none of its saves can pass for unaided."""
        if not self.had_help(game):
            write_atomically(self._help_marker(game), "")

    def had_help(self, game: SavedGame) -> bool:
        """Tell whether `note_help` was called for a game with this id, in any window."""
        with suppress(OSError):
            return self._help_marker(game).exists()
        return False

    def _drop(self, game: SavedGame) -> None:
        for name, each in self.copies(game).items():
            if starts_with(game.state.positions, each.state.positions):
                with suppress(SaveNotFoundError):
                    self.delete(name)

    def _new_name(self, game: SavedGame) -> str:
        first, taken = PREFIX + plain_id(game.id), self.names()
        names = chain([first], (f"{first}.{line}" for line in count(2)))
        return next(name for name in names if name not in taken)

    def _help_marker(self, game: SavedGame) -> Path:
        return self._helped / plain_id(game.id)

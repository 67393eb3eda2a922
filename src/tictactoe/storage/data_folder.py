"""Everything that one user has stored."""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from tictactoe.storage.files import StorageError, data_home
from tictactoe.storage.history import History
from tictactoe.storage.json_repository import JsonGameRepository, read_save
from tictactoe.storage.names import LAST, automatic_name
from tictactoe.storage.repository import SaveEntry, SaveNotFoundError, not_found
from tictactoe.storage.saved_game import SavedGame


class DataFolder:
    """Named saves, games left unfinished, and the history."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_home()
        self.saves = JsonGameRepository(self.path / "saves")
        self.unfinished = JsonGameRepository(self.path / "unfinished")
        self.history = History(self.path)

    def autosave(self, game: SavedGame) -> None:
        """Store a game in progress, in the one file that it has."""
        self.unfinished.save(game, _unfinished_name(game), overwrite=True)

    def delete_autosave(self, game: SavedGame) -> None:
        """Remove that file, if there is one."""
        with suppress(SaveNotFoundError):
            self.unfinished.delete(_unfinished_name(game))

    def autosaved(self, game: SavedGame) -> SavedGame | None:
        """This game as it was last left in play, if it is unfinished."""
        with suppress(StorageError):
            return self.unfinished.load(_unfinished_name(game))
        return None

    def is_saved_by_name(self, game: SavedGame) -> bool:
        """Does a named save hold this game at this position?"""
        saved = (entry.game for entry in self.saves.list())
        return any(other and (other.id, other.state) == (game.id, game.state) for other in saved)

    def unused_name(self, game: SavedGame) -> str:
        """A name for a save, made up, that replaces none."""
        stem = automatic_name(game)
        names = chain([stem], (f"{stem}-{copy}" for copy in count(2)))
        return next(name for name in names if name not in self.saves)

    def newest_unfinished(self) -> SaveEntry | None:
        """The game that `--resume` takes."""
        return next((entry for entry in self.unfinished.list() if entry.game), None)

    def entries(self) -> list[SaveEntry]:
        """The named saves, then the unfinished games."""
        return self.saves.list() + self.unfinished.list()

    def find(self, reference: str) -> SavedGame:
        """The game that `last`, a save's name or a file's path refers to."""
        if reference.lower() == LAST:
            if record := self.history.last_game():
                return record.to_game()
            raise SaveNotFoundError("No game has been finished yet. Start one: tictactoe play")
        file = _existing_file(reference)
        # A save's name wins over a file that happens to be called the same, but for `.json`.
        if file and reference.endswith(".json"):
            return read_save(file)
        try:
            holder = self._holder(reference)
        except StorageError:
            if file:
                return read_save(file)
            if Path(reference).name != reference:
                raise StorageError(f"There is no save file at {reference[:200]}.") from None
            raise
        return holder.load(reference)

    def delete(self, name: str) -> None:
        """Remove a save or an unfinished game."""
        self._holder(name).delete(name)

    def _holder(self, name: str) -> JsonGameRepository:
        for repository in (self.saves, self.unfinished):
            if name in repository:
                return repository
        raise not_found(name, self.saves.names() + self.unfinished.names())


def _existing_file(reference: str) -> Path | None:
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(reference).expanduser()
        if path.exists() and not path.is_dir():
            return path
    return None


def _unfinished_name(game: SavedGame) -> str:
    return f"unfinished-{game.id}"

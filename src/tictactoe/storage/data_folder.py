"""Everything that one user has stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe.engine.rules import CLASSIC, Rules
from tictactoe.storage.choices import ChoicesFile
from tictactoe.storage.files import StorageError, data_home
from tictactoe.storage.game_file import read_game_file
from tictactoe.storage.history import History
from tictactoe.storage.json_repository import JsonGameRepository
from tictactoe.storage.names import LAST, automatic_names
from tictactoe.storage.practice import PracticeFile
from tictactoe.storage.repository import SaveEntry, SaveNotFoundError, not_found
from tictactoe.storage.reviews import Reviews
from tictactoe.storage.saved_game import SavedGame

_UNFINISHED = "unfinished-"


class DataFolder:
    """Named saves, games left unfinished, the history, and what is kept for practice and set-up."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_home()
        self.saves = JsonGameRepository(self.path / "saves")
        self.unfinished = JsonGameRepository(self.path / "unfinished")
        self.history = History(self.path)
        self.reviews = Reviews(self.path / "reviews.json")
        self.practice = PracticeFile(self.path / "practice.json")
        self.choices = ChoicesFile(self.path / "setup.json")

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
        return next(name for name in automatic_names(game) if name not in self.saves)

    def newest_unfinished(self) -> SaveEntry | None:
        """The game that `--resume` takes."""
        return next((entry for entry in self._unfinished_entries() if entry.game), None)

    def entries(self) -> list[SaveEntry]:
        """The named saves, then the unfinished games."""
        return self.saves.list() + self._unfinished_entries()

    def find(
        self,
        reference: str,
        rules: Rules = CLASSIC,
        to_play: bool = False,
        warn: Callable[[str], None] = lambda _note: None,
    ) -> SavedGame:
        """The game that `last`, a save's name, a file's path or an id refers to.

        `rules` and `warn` are for a file that holds only moves. Where a game was played on after
        an ending, its id means that ending, unless it is wanted `to_play`.
        """
        if reference.lower() == LAST:
            for record in self.history.latest(1):
                return record.to_game()
            raise SaveNotFoundError("No game has been finished yet. Start one: tictactoe play")
        file = _existing_file(reference)
        # A save's name wins over a file that happens to be called the same, but for `.json`.
        if file and reference.endswith(".json"):
            return read_game_file(file, rules, warn)
        try:
            holder, name = self._locate(reference)
        except StorageError:
            if file:
                return read_game_file(file, rules, warn)
            if Path(reference).name != reference:
                raise StorageError(f"There is no save file at {reference[:200]}.") from None
            if ended := self._ending(reference):
                return ended
            raise
        is_an_id = name != reference
        return (is_an_id and not to_play and self._ending(reference)) or holder.load(name)

    def delete(self, reference: str) -> None:
        """Remove a save or an unfinished game."""
        holder, name = self._locate(reference)
        holder.delete(name)

    def _unfinished_entries(self) -> list[SaveEntry]:
        entries = self.unfinished.list()
        return [replace(entry, id=entry.name.removeprefix(_UNFINISHED)) for entry in entries]

    def _locate(self, reference: str) -> tuple[JsonGameRepository, str]:
        for repository, name in (
            (self.saves, reference),
            (self.unfinished, reference),
            (self.unfinished, _UNFINISHED + reference),
        ):
            if name in repository:
                return repository, name
        ids = [name.removeprefix(_UNFINISHED) for name in self.unfinished.names()]
        raise not_found(reference, self.saves.names() + ids)

    def _ending(self, reference: str) -> SavedGame | None:
        endings = self.history.endings(reference.lower().partition(".")[0])
        found = (record for record in endings if record.reference == reference.lower())
        return next((record.to_game() for record in found), None)


def _existing_file(reference: str) -> Path | None:
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(reference).expanduser()
        if path.exists() and not path.is_dir():
            return path
    return None


def _unfinished_name(game: SavedGame) -> str:
    return _UNFINISHED + game.id

"""The user's data folder as one object, and finding the game that a name, path or id means."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tictactoe.engine import GameState
from tictactoe.engine.rules import DEFAULT_RULES, Rules
from tictactoe.errors import StorageError
from tictactoe.fields import Fields
from tictactoe.plaintext import one_line
from tictactoe.storage.files import CacheFile, JsonFile
from tictactoe.storage.game_files import read_game_file
from tictactoe.storage.history import History
from tictactoe.storage.learning import (
    Blunders,
    Progress,
    dump_progress,
    dump_reviews,
    load_progress,
    load_reviews,
)
from tictactoe.storage.repository import (
    LAST,
    JsonGameRepository,
    SaveEntry,
    SaveNotFoundError,
    not_found,
)
from tictactoe.storage.saved_game import SavedGame, plain_id
from tictactoe.user_files import data_home

_UNFINISHED = "unfinished-"


class _PlayedGames(JsonGameRepository):
    """A repository for games played in this program, which never refuses one for a bot's name.

    A bot's path may hold a control character, which a save cannot. Each is stored as a space.
    """

    def save(
        self, game: SavedGame | GameState, name: str | None = None, *, overwrite: bool = False
    ) -> str:
        game = SavedGame.of(game)
        game = replace(game, x=one_line(game.x), o=one_line(game.o))
        return super().save(game, name, overwrite=overwrite)


class DataFolder:
    """Everything that one user has stored.

    Attributes:
        path: The folder, by default `data_home()`.
        saves: The games that were saved by name.
        unfinished: The games in progress, each stored after every move.
        history: The finished games and their totals.
        reviews: The blunders found in the latest games.
        practice: The user's progress in practice.
        choices: The option that was last chosen in each field of the set-up form.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_home()
        self.saves = _PlayedGames(self.path / "saves")
        self.unfinished = _PlayedGames(self.path / "unfinished")
        self.history = History(self.path)
        self.reviews: JsonFile[dict[str, Blunders]] = CacheFile(
            self.path / "reviews.json", dict, load_reviews, dump_reviews
        )
        self.practice: JsonFile[Progress] = JsonFile(
            self.path / "practice.json", Progress, load_progress, dump_progress
        )
        self.choices: JsonFile[dict[str, str]] = JsonFile(
            self.path / "setup.json", dict, _load_choices, _dump_choices
        )

    def autosave(self, game: SavedGame) -> None:
        """Store a game in progress, in place of its earlier autosave."""
        self.unfinished.save(game, _unfinished_name(game), overwrite=True)

    def delete_autosave(self, game: SavedGame) -> None:
        """Delete the autosave of `game`, if it has one."""
        with suppress(SaveNotFoundError):
            self.unfinished.delete(_unfinished_name(game))

    def autosaved(self, game: SavedGame) -> SavedGame | None:
        """Return the autosave of `game`, or None if it has none that can be loaded."""
        with suppress(StorageError):
            return self.unfinished.load(_unfinished_name(game))
        return None

    def is_saved_by_name(self, game: SavedGame) -> bool:
        """Tell whether a named save holds this game at this position."""
        saved = (entry.game for entry in self.saves.list())
        return any(other and (other.id, other.state) == (game.id, game.state) for other in saved)

    def newest_unfinished(self) -> SaveEntry | None:
        """Return the unfinished game that was played last, or None if there is none."""
        return next((entry for entry in self._unfinished_entries() if entry.game), None)

    def entries(self) -> list[SaveEntry]:
        """Return the named saves and then the unfinished games, each newest first."""
        return self.saves.list() + self._unfinished_entries()

    def find(
        self,
        reference: str,
        rules: Rules = DEFAULT_RULES,
        to_play: bool = False,
        warn: Callable[[str], None] = lambda _note: None,
    ) -> SavedGame:
        """Return the game that `reference` means: `last`, a save's name, a file's path or an id.

        `rules` apply to a file that holds only moves. `warn` is called with any note for the user.
        A game that was played on after it ended is both in the history and unfinished: its id
        means the unfinished game if `to_play` is true, and the ending otherwise.
        """
        if reference.lower() == LAST:
            for record in self.history.latest(1):
                return record.to_game()
            raise SaveNotFoundError(
                "No game has been finished yet, outside a tournament. Start one: tictactoe play"
            )
        file = _existing_file(reference)
        try:
            repository, name = self._locate(reference)
        except StorageError:
            if file:
                return read_game_file(file, rules, warn)
            if Path(reference).name != reference:
                raise StorageError(f"There is no save file at {reference[:200]}.") from None
            if ended := self._ending(reference):
                return ended
            raise
        if file and file.resolve() != repository.path_of(name).resolve():
            # The reference means both a save and a file. Only `.json` makes it the file.
            if reference.endswith(".json"):
                save = reference.removesuffix(".json")
                warn(f"Read the file {reference}. For the save of that name, write {save}")
                return read_game_file(file, rules, warn)
            warn(f"Read the save '{reference}'. For the file of that name, write ./{reference}")
        is_an_id = name != reference
        return (is_an_id and not to_play and self._ending(reference)) or repository.load(name)

    def delete(self, reference: str) -> None:
        """Delete the save with this name, or the unfinished game with this id."""
        repository, name = self._locate(reference)
        repository.delete(name)

    def _unfinished_entries(self) -> list[SaveEntry]:
        entries = self.unfinished.list()
        return [replace(entry, id=entry.name.removeprefix(_UNFINISHED)) for entry in entries]

    def _locate(self, reference: str) -> tuple[JsonGameRepository, str]:
        """Return the repository and the name of the save or unfinished game that is meant."""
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
        """Return the game that the history lists under `reference`, if there is one."""
        endings = self.history.endings(reference.lower().partition(".")[0])
        found = (record for record in endings if record.reference == reference.lower())
        return next((record.to_game() for record in found), None)


def _existing_file(reference: str) -> Path | None:
    """Return `reference` as a path if a file or a pipe is there, and None otherwise."""
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(reference).expanduser()
        if path.exists() and not path.is_dir():
            return path
    return None


def _unfinished_name(game: SavedGame) -> str:
    return _UNFINISHED + plain_id(game.id)


def _dump_choices(choices: dict[str, str]) -> dict[str, Any]:
    return {"choices": choices}


def _load_choices(fields: Fields) -> dict[str, str]:
    choices = fields.section("choices")
    return {name: choices.text(name) for name in choices.names()}

"""The user's data folder as one object, and finding the game that a name, path or id means."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tictactoe.engine.rules import DEFAULT_RULES, Rules
from tictactoe.errors import StorageError
from tictactoe.fields import Fields
from tictactoe.storage.files import CacheFile, JsonFile, locked, visible_files
from tictactoe.storage.game_files import read_game_file
from tictactoe.storage.history import History
from tictactoe.storage.kept_games import PREFIX, KeptGames
from tictactoe.storage.learning import (
    Blunders,
    Progress,
    dump_progress,
    dump_reviews,
    load_progress,
    load_reviews,
)
from tictactoe.storage.records import Record, is_interactive, load_record
from tictactoe.storage.repository import (
    LAST,
    JsonGameRepository,
    PlayedGames,
    SaveEntry,
    SaveNotFoundError,
    not_found,
)
from tictactoe.storage.saved_game import SavedGame
from tictactoe.user_files import data_home, explaining_os_errors, read_file


class DataFolder:
    """Everything that one user has stored, by default in `data_home()`.

    Attributes:
        reviews: The blunders found in the latest games.
        choices: The option that was last chosen in each field of the set-up form.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_home()
        self.saves = PlayedGames(self.path / "saves")
        self.history = History(self.path)
        self.unfinished = KeptGames(self.path, self.history)
        self.reviews: JsonFile[dict[str, Blunders]] = CacheFile(
            self.path / "reviews.json", dict, load_reviews, dump_reviews
        )
        self.practice: JsonFile[Progress] = JsonFile(
            self.path / "practice.json", Progress, load_progress, dump_progress
        )
        self.choices: JsonFile[dict[str, str]] = JsonFile(
            self.path / "setup.json", dict, _load_choices, _dump_choices
        )

    def catch_up(self, warn: Callable[[str], None]) -> None:
        """Add to the history any finished games that wait elsewhere, or `warn` that they cannot be.

        Releases up to 1.2 left such games in `pending/`, as files of history lines.
        """
        steps: list[Callable[[], object]] = []
        with suppress(StorageError):  # The warning comes when there is something to write.
            pending = visible_files(self.path / "pending", ".jsonl")
            steps += [partial(self._adopt, path) for path in pending]
            steps += [partial(self.unfinished.log, game) for game in self.unfinished.finished()]
        for step in steps:
            try:
                step()
            except StorageError as error:
                warn(f"{error} A finished game does not count until that is mended.")

    def entries(self) -> list[SaveEntry]:
        """Return the named saves and then the unfinished games, each newest first."""
        return self.saves.list() + self.unfinished.entries()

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
            for record in self.history.latest(1, warn=warn):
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

    def _adopt(self, path: Path) -> None:
        """Move the records in a file of `pending/` to the history."""
        with locked(self.unfinished.folder), explaining_os_errors("move", path):
            if not path.exists():  # Another program got there first.
                return
            records = read_file(path, _load_lines, any_size=True)
            self.history.append([record for record in records if not is_interactive(record)])
            for record in filter(is_interactive, records):
                self.history.log(record)
            path.unlink()

    def _locate(self, reference: str) -> tuple[JsonGameRepository, str]:
        """Return the repository and the name of the save or unfinished game that is meant."""
        for repository, name in (
            (self.saves, reference),
            (self.unfinished, reference),
            (self.unfinished, PREFIX + reference),
        ):
            if name in repository:
                return repository, name
        ids = [name.removeprefix(PREFIX) for name in self.unfinished.names()]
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


def _load_lines(text: str) -> list[Record]:
    return [load_record(line) for line in text.split("\n") if line.strip()]


def _dump_choices(choices: dict[str, str]) -> dict[str, Any]:
    return {"choices": choices}


def _load_choices(fields: Fields) -> dict[str, str]:
    choices = fields.section("choices")
    return {name: choices.text(name) for name in choices.names()}

"""Everything that one user has stored."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tictactoe.engine.notation import read_moves
from tictactoe.engine.rules import CLASSIC, Rules
from tictactoe.notation.pasted import refuse_other_formats
from tictactoe.storage.fields import Fields, FormatError, parse_json
from tictactoe.storage.files import StorageError, data_home, read_file
from tictactoe.storage.game import SavedGame, load_game
from tictactoe.storage.history import History
from tictactoe.storage.progress import PracticeFile, Reviews
from tictactoe.storage.records import GameRecord, load_record
from tictactoe.storage.repository import (
    LAST,
    JsonGameRepository,
    SaveEntry,
    SaveNotFoundError,
    automatic_names,
    not_found,
)
from tictactoe.storage.user_file import UserFile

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


_OBJECT_ON_ONE_LINE = re.compile(r"^\{.*\}[ \t]*$", re.MULTILINE)
_LIST_OF_CELLS = re.compile(r'\[\s*("|\[\s*[0-9"])|[A-Za-z][0-9]')


def read_game_file(path: Path, rules: Rules, warn: Callable[[str], None]) -> SavedGame:
    """The game in a file. Only a move list needs the `rules`, and may have cause to `warn`."""

    def parse(text: str) -> SavedGame:
        text = text.strip()
        if not text:
            raise FormatError("it is empty.")
        refuse_other_formats(text)
        if not text.startswith("{") and (path.suffix != ".json" or _LIST_OF_CELLS.match(text)):
            state, note = read_moves(text, rules)
            if note:
                warn(f"{path}: {note}")
            return SavedGame(state)
        if (lines := len(_OBJECT_ON_ONE_LINE.findall(text))) > 1:
            raise FormatError(f"it has {lines:,} lines of games: copy one into a file of its own.")
        if "type" not in parse_json(text):
            return load_game(text)
        if not isinstance(record := load_record(text.encode()), GameRecord):
            raise FormatError("that line of the history is not a game.")
        return record.to_game()

    return read_file(path, parse)


class ChoicesFile(UserFile[dict[str, str]]):
    """The option chosen in each of the form's fields. The form ignores any that it lacks."""

    def _empty(self) -> dict[str, str]:
        return {}

    def _load(self, fields: Fields) -> dict[str, str]:
        choices = fields.section("choices")
        return {name: choices.text(name) for name in choices.names()}

    def _dump(self, value: dict[str, str]) -> dict[str, Any]:
        return {"choices": value}

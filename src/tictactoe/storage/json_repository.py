"""Saves as JSON files."""

import builtins
from contextlib import suppress
from pathlib import Path

from tictactoe.engine import GameState
from tictactoe.storage.files import (
    StorageError,
    data_home,
    explaining_os_errors,
    read_file,
    when_free,
    write_atomically,
)
from tictactoe.storage.game_format import dump_game, load_game
from tictactoe.storage.names import clean_name, from_system, to_system
from tictactoe.storage.repository import GameRepository
from tictactoe.storage.saved_game import SavedGame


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

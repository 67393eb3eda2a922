"""A file that holds one game: a save, a line of history, or a move list."""

import re
from pathlib import Path

from tictactoe.engine import Rules
from tictactoe.engine.notation import parse_moves
from tictactoe.storage.fields import FormatError, parse_json
from tictactoe.storage.files import read_file
from tictactoe.storage.game_format import load_game
from tictactoe.storage.records import GameRecord, load_record
from tictactoe.storage.saved_game import SavedGame

_OBJECT_ON_ONE_LINE = re.compile(r"^\{.*\}[ \t]*$", re.MULTILINE)


def read_game_file(path: Path, rules: Rules) -> SavedGame:
    """The game in a file. Only a move list needs the `rules`."""

    def parse(text: str) -> SavedGame:
        text = text.strip()
        if not text:
            raise FormatError("it is empty.")
        if path.suffix != ".json" and not text.startswith("{"):
            return SavedGame(parse_moves(text, rules))
        if (lines := len(_OBJECT_ON_ONE_LINE.findall(text))) > 1:
            raise FormatError(f"it has {lines:,} lines of games: give a file with one, or its id.")
        if "type" not in parse_json(text):
            return load_game(text)
        if not isinstance(record := load_record(text.encode()), GameRecord):
            raise FormatError("that line of the history is not a game.")
        return record.to_game()

    return read_file(path, parse)

"""A file that holds one game: a save, a line of history, or a move list."""

import re
from collections.abc import Callable
from pathlib import Path

from tictactoe.engine import Rules
from tictactoe.engine.reading.move_lists import read_moves
from tictactoe.engine.reading.pasted import refuse_other_formats
from tictactoe.storage.fields import FormatError, parse_json
from tictactoe.storage.files import read_file
from tictactoe.storage.game_format import load_game
from tictactoe.storage.records import GameRecord, load_record
from tictactoe.storage.saved_game import SavedGame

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

"""Games in files that the user names: a save, SGF, a move list, or the lines of `--games-out`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tictactoe.engine import Rules
from tictactoe.engine.claims import is_sgf
from tictactoe.engine.notation import read_moves
from tictactoe.engine.sgf import read_sgf
from tictactoe.errors import GameError, StorageError
from tictactoe.fields import FormatError
from tictactoe.plaintext import open_text
from tictactoe.storage.files import parse_json
from tictactoe.storage.records import GameRecord, load_record
from tictactoe.storage.saved_game import HUMAN, SavedGame, load_game
from tictactoe.user_files import MAX_BYTES, explaining_os_errors, read_file

_OBJECT_ON_ONE_LINE = re.compile(r'^\{\s*".*\}[ \t]*$', re.MULTILINE)
# A save and a line of the history have these keys. Another JSON object is read as a move list.
_STORED_KEY = re.compile(r'"(version|saved_at|type)"\s*:', re.IGNORECASE)


def read_game_file(path: Path, rules: Rules, warn: Callable[[str], None]) -> SavedGame:
    """Return the game in a file that holds a save, SGF, one line of the history, or a move list.

    A move list is played under `rules`, except for any that it states itself. `warn` is called
    with any note on how it was read.
    """

    def make_rules(**stated: Any) -> Rules:
        is_resized = stated.get("size", rules.size) != rules.size
        return replace(rules, **({"k": None} | stated if is_resized else stated))

    def parse(text: str) -> SavedGame:
        text = text.strip()
        if not text:
            raise FormatError("it is empty.")
        if is_sgf(text):
            state, agents, note = read_sgf(text)
            if note:
                warn(f"{path}: {note}")
            return SavedGame(state, *(agents or (HUMAN, HUMAN)))
        if (lines := len(_OBJECT_ON_ONE_LINE.findall(text))) > 1:
            raise FormatError(
                f"it has {lines:,} lines of games. To analyze or replay one, give its number "
                f"after the file, as in: {path.name} 1"
            )
        if _STORED_KEY.search(text):
            return _load_line(text) if "type" in parse_json(text) else load_game(text)
        state, note = read_moves(text, make_rules)
        if note:
            warn(f"{path}: {note}")
        return SavedGame(state)

    return read_file(path, parse)


def read_numbered_game(path: Path, number: int) -> SavedGame:
    """Return the game on line `number`, from 1, of a file that has a line for each game."""
    count = 0
    for count, line in enumerate(_lines(path), start=1):
        if count == number:
            try:
                return _load_line(line)
            except GameError as error:
                raise StorageError(f"Cannot load line {number} of {path}: {error}") from None
    raise StorageError(f"{path} has no game {number:,}: its last line is number {count:,}.")


def is_games_out(path: Path) -> bool:
    """Tell whether `--games-out` wrote this file, judging by its first line."""
    try:
        fields = parse_json(next(_lines(path), ""))
    except GameError:
        return False
    return all(key in fields for key in ("x_name", "o_name", "seed", "number"))


def _lines(path: Path) -> Iterator[str]:
    """Yield the lines of a file of any size. A line that is too long for a game ends them."""
    with explaining_os_errors("read", path), open_text(path.open("rb"), "replace") as file:
        while 0 < len(line := file.readline(MAX_BYTES)) < MAX_BYTES:
            yield line


def _load_line(line: str) -> SavedGame:
    """Return the game on a line of the history or of `--games-out`."""
    if not isinstance(record := load_record(line), GameRecord):
        raise FormatError("that line of the history is not a game.")
    fields = parse_json(line)
    opening = fields.text("opening") if "opening" in fields else ""
    return replace(record.to_game(), opening_plies=len(opening.split()))

"""`reviews.json`: the blunders in your latest games. Finding them takes a search; this does not."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tictactoe.engine import Board
from tictactoe.storage.cache_file import read_cache, write_cache
from tictactoe.storage.records import GameRecord


class StoredBlunder(NamedTuple):
    """After `ply` moves, in this `position`, the mover gave away the label with the code `goal`."""

    ply: int
    position: str
    goal: str
    kind: str


Blunders = Sequence[StoredBlunder]


def position_key(board: Board) -> str:
    """One name for a position and all its mirror images."""
    rules = board.rules
    return f"k={rules.k}{' misere' if rules.misere else ''} {board.canonical_text.lower()}"


def review_key(record: GameRecord) -> str:
    """All that a game's blunders depend on."""
    rules = record.rules
    return f"{rules} {rules.early_draw} {rules.first} {''.join(record.humans)} {record.moves}"


class Reviews:
    """The file."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> dict[str, Blunders]:
        """The blunders of each reviewed game, by `review_key`."""
        games = read_cache(self._path).get("games", {})
        return {key: [StoredBlunder(*row) for row in rows] for key, rows in games.items()}

    def write(self, reviews: Mapping[str, Blunders]) -> None:
        """Replace them."""
        write_cache(self._path, {"games": dict(reviews)})

"""Histories that are long, or locked."""

from contextlib import contextmanager

from tictactoe import Outcome, Rules
from tictactoe.storage.files import locked
from tictactoe.storage.records import GameRecord, Mode, dump_record


@contextmanager
def locks_held(home):
    """As by a program that has been stopped."""
    with locked(home / "history.jsonl"), locked(home / "unfinished"):
        yield


def fill_history(home, games):
    """Two-player wins for X, with no `stats.json`."""
    home.mkdir(exist_ok=True)
    moves = "A1 A2 B1 B2 C1"
    records = (
        GameRecord(f"g{n}", "2026", Mode.PLAY, Rules(), "human", "human", moves, Outcome.X_WINS)
        for n in range(games)
    )
    (home / "history.jsonl").write_text("".join(map(dump_record, records)))

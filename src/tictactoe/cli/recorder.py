"""Putting a tournament's games into the history."""

from itertools import count

from tictactoe.arena.referee import Batch
from tictactoe.arena.results import PairingResult
from tictactoe.engine import Player, Rules
from tictactoe.storage import Ending, StorageError
from tictactoe.storage.game_format import timestamp
from tictactoe.storage.history import WAITING_FOR_LOCK, History
from tictactoe.storage.records import GameRecord, Mode
from tictactoe.storage.saved_game import new_game_id
from tictactoe.terminal.streams import print_error


class Recorder:
    """Appends each batch in one write. If the history fails, it warns once and gives up."""

    def __init__(self, history: History, rules: Rules) -> None:
        self._history: History | None = history
        self._rules = rules
        self._run_id = new_game_id()
        self._numbers = count(1)
        self._is_pending = False

    def record(self, pairing: PairingResult, batch: Batch) -> None:
        """Add these games."""
        if self._history is None:
            return
        now = timestamp()
        records = [
            GameRecord(
                f"{self._run_id}-{next(self._numbers)}",
                now,
                Mode.TOURNAMENT,
                self._rules,
                pairing.x.name,
                pairing.o.name,
                game.moves,
                game.outcome,
                Ending.FORFEITED if game.forfeit else Ending.PLAY,
                game.outcome.winner.opponent if game.forfeit else Player.NONE,
            )
            for game in batch.games
        ]
        try:
            self._is_pending = self._history.append(records).is_pending
        except StorageError as error:
            self._give_up(error)

    def wait(self) -> None:
        """Return once every game so far is in the history. Ctrl-C here loses none."""
        if self._history and self._is_pending:
            print_error(WAITING_FOR_LOCK)
            try:
                self._history.wait_for_pending()
            except StorageError as error:
                self._give_up(error)

    def _give_up(self, error: StorageError) -> None:
        print_error(f"{error} Playing on, but games are not being recorded.")
        self._history = None

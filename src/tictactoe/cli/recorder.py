"""Writing a tournament's games: into the history, and to `--games-out`."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from tictactoe.arena.referee import Batch, PlayedGame
from tictactoe.arena.results import PairingResult
from tictactoe.engine import Player, Rules
from tictactoe.plaintext import one_line
from tictactoe.storage import Ending, StorageError
from tictactoe.storage.game import new_game_id, timestamp
from tictactoe.storage.history import WAITING_FOR_LOCK, History
from tictactoe.storage.records import GameRecord, Mode, dump_record
from tictactoe.terminal.streams import print_error


class GamesFile:
    """A history line for each game, with what else it takes to understand or repeat it."""

    def __init__(self, path: Path, seed: int) -> None:
        self.has_failed = False
        self._path = path
        self._seed = seed
        try:
            self._file = path.open("w", encoding="utf-8", newline="\n")
        except OSError as error:
            raise StorageError(self._explain(error)) from None

    def write(
        self, pairing: PairingResult, games: list[PlayedGame], records: list[GameRecord]
    ) -> None:
        """Add the pairing's latest games. If that fails, warn once and give up."""
        if self.has_failed:
            return
        numbers = count(pairing.games - len(games) + 1)
        try:
            for number, game, record in zip(numbers, games, records, strict=False):
                line = json.loads(dump_record(record)) | {
                    "x_name": pairing.x.label,
                    "o_name": pairing.o.label,
                    "seed": self._seed,
                    "number": number,
                    "opening": " ".join(game.moves.split()[: game.opening_plies]),
                    "forfeit": game.forfeit or None,
                }
                self._file.write(json.dumps(line, separators=(",", ":")) + "\n")
            self._file.flush()
        except OSError as error:
            self.has_failed = True
            print_error(f"{self._explain(error)} Playing on without it.")

    def close(self) -> None:
        """Every write has been flushed, or its failure reported."""
        with suppress(OSError):
            self._file.close()

    def _explain(self, error: OSError) -> str:
        return f"Cannot write {self._path}: {error.strerror}."


class Recorder:
    """Appends each batch in one write. If the history fails, it warns once and gives up."""

    def __init__(self, rules: Rules, history: History | None, games_file: GamesFile | None) -> None:
        self._history = history
        self._games_file = games_file
        self._rules = rules
        self._run_id = new_game_id()
        self._numbers = count(1)
        self._is_pending = False

    def record(self, pairing: PairingResult, batch: Batch) -> None:
        """Add these games."""
        if self._history is None and self._games_file is None:
            return
        now, x, o = timestamp(), one_line(pairing.x.name), one_line(pairing.o.name)
        records = [
            GameRecord(
                f"{self._run_id}-{next(self._numbers)}",
                now,
                Mode.TOURNAMENT,
                self._rules,
                x,
                o,
                game.moves,
                game.outcome,
                Ending.FORFEITED if game.forfeit else Ending.PLAY,
                game.outcome.winner.opponent if game.forfeit else Player.NONE,
            )
            for game in batch.games
        ]
        if self._games_file:
            self._games_file.write(pairing, batch.games, records)
        try:
            if self._history:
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

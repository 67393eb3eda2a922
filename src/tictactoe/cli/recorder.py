"""Writing a tournament's games: into the history, and to `--games-out`."""

import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from tictactoe.arena.results import Batch, GameResult, PairingResult
from tictactoe.cli.arguments import UsageError
from tictactoe.engine import Player, Rules
from tictactoe.plaintext import one_line
from tictactoe.storage import Ending, StorageError
from tictactoe.storage.game_files import is_games_out
from tictactoe.storage.history import History
from tictactoe.storage.records import GameRecord, Mode, dump_record
from tictactoe.storage.saved_game import new_game_id, timestamp
from tictactoe.terminal.streams import print_error


class GamesFile:
    """The file of `--games-out`: each game's history line, with its labels, seed and opening.

    Attributes:
        has_failed: Whether a write has failed. Nothing is written after that, so the file has no
            gaps.
    """

    def __init__(self, path: Path, seed: int, history: Path) -> None:
        self.has_failed = False
        self._path = path
        self._seed = seed
        try:
            _refuse_to_overwrite(path, history)
            self._file = path.open("w", encoding="utf-8", newline="\n")
        except OSError as error:
            raise StorageError(self._explain(error)) from None

    def write(
        self, pairing: PairingResult, games: list[GameResult], records: list[GameRecord]
    ) -> None:
        """Append the pairing's latest games, given with their records. If that fails, warn."""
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
        """Close the file. An error is ignored, because `write` has already reported it."""
        with suppress(OSError):
            self._file.close()

    def _explain(self, error: OSError) -> str:
        return f"Cannot write {self._path}: {error.strerror}."


def _refuse_to_overwrite(path: Path, history: Path) -> None:
    """Raise `UsageError` unless `path` is new, empty, a device or an earlier file of games."""
    holds_other_data = path.is_file() and path.stat().st_size and not is_games_out(path)
    if holds_other_data or os.path.realpath(path) == os.path.realpath(history):
        raise UsageError(
            f"--games-out would overwrite {path}, which it did not write. Give another name."
        )


class Recorder:
    """Writes each batch of a tournament's games to the history and the games file, if given.

    If the history cannot be written, play goes on. Each problem is reported once, and the next
    batch is tried again.
    """

    def __init__(self, rules: Rules, history: History | None, games_file: GamesFile | None) -> None:
        self._history = history
        self._games_file = games_file
        self._rules = rules
        self._run_id = new_game_id()
        self._numbers = count(1)
        self._reported: set[str] = set()

    def record(self, pairing: PairingResult, batch: Batch) -> None:
        """Write a batch of games that the agents of `pairing` have just played."""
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
                self._history.append(records)
        except StorageError as error:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                print_error(f"{error} Playing on, but games are not being recorded.")

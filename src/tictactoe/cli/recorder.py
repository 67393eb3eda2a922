"""Writing a tournament's games: into the history, and to `--games-out`."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count, cycle
from pathlib import Path

from tictactoe.arena.results import GameResult
from tictactoe.arena.tournament import Pairing
from tictactoe.cli.arguments import UsageError
from tictactoe.engine import Player, Rules
from tictactoe.plaintext import one_line
from tictactoe.storage import Ending, StorageError
from tictactoe.storage.files import try_lock
from tictactoe.storage.game_files import is_games_out
from tictactoe.storage.history import History
from tictactoe.storage.records import GameRecord, Mode, dump_record
from tictactoe.storage.saved_game import new_game_id, timestamp
from tictactoe.terminal.streams import print_error
from tictactoe.user_files import explaining_os_errors


class GamesFile:
    """The file of `--games-out`: each game's history line, with its labels, seed and opening."""

    def __init__(self, path: Path, seed: int, history: Path) -> None:
        self._path = path
        self._seed = seed
        self._open = ExitStack()
        with explaining_os_errors("write", path):
            _refuse_to_overwrite(path, history)
            self._file = self._open.enter_context(path.open("ab"))
            if path.is_file():  # A device can be shared, and cannot be emptied.
                if not try_lock(self._file, self._open):
                    self.close()
                    raise UsageError(f"Another tournament is writing {path}. Give another name.")
                self._file.truncate(0)

    def write(
        self,
        pairings: Sequence[Pairing],
        played: int,
        games: list[GameResult],
        records: list[GameRecord],
    ) -> None:
        """Append whole rounds, given with their records, after so many games `played` before."""
        with explaining_os_errors("write", self._path):
            for index, (game, record) in enumerate(zip(games, records, strict=True), start=played):
                earlier_rounds, pairing = divmod(index, len(pairings))
                line = json.loads(dump_record(record)) | {
                    "x_name": pairings[pairing][0].label,
                    "o_name": pairings[pairing][1].label,
                    "seed": self._seed,
                    "number": earlier_rounds + 1,
                    "opening": " ".join(game.moves.split()[: game.opening_plies]),
                    "forfeit": game.forfeit or None,
                }
                self._file.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")
            self._file.flush()

    def close(self) -> None:
        """Close the file. An error is ignored, because `write` has already raised it."""
        with suppress(OSError):
            self._open.close()


def _refuse_to_overwrite(path: Path, history: Path) -> None:
    """Raise `UsageError` unless `path` is new, empty, a device or an earlier file of games."""
    holds_other_data = path.is_file() and path.stat().st_size and not is_games_out(path)
    if holds_other_data or os.path.realpath(path) == os.path.realpath(history):
        raise UsageError(
            f"--games-out would overwrite {path}, which it did not write. Give another name."
        )


class Recorder:
    """Writes a tournament's games to the history and the games file, if given.

    If a write fails, play goes on, and each problem is reported once. The history is tried again
    with the next games. The games file is not, so that it has no gaps.
    """

    def __init__(
        self,
        pairings: Sequence[Pairing],
        rules: Rules,
        history: History | None,
        games_file: GamesFile | None,
    ) -> None:
        self._pairings = pairings
        self._rules = rules
        self._history = history
        self._games_file = games_file
        self._run_id = new_game_id()
        self._played = 0
        self._problems: set[str] = set()

    @property
    def has_failed(self) -> bool:
        """Tell whether any game could not be written."""
        return bool(self._problems)

    def record(self, games: list[GameResult]) -> None:
        """Write the games of some whole rounds."""
        if not (games and (self._history or self._games_file)):
            return
        now, played = timestamp(), self._played
        self._played += len(games)
        names = cycle([(one_line(x.name), one_line(o.name)) for x, o in self._pairings])
        records = [
            GameRecord(
                f"{self._run_id}-{number}",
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
            for game, number, (x, o) in zip(games, count(played + 1), names, strict=False)
        ]
        try:
            if self._games_file:
                self._games_file.write(self._pairings, played, games, records)
        except StorageError as error:
            self._games_file = None
            self._report(f"{error} Playing on without it.")
        try:
            if self._history:
                self._history.append(records)
        except StorageError as error:
            self._report(f"{error} Playing on, but games are not being recorded.")

    def _report(self, problem: str) -> None:
        if problem not in self._problems:
            self._problems.add(problem)
            print_error(problem)

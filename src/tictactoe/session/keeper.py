"""Storing games as `Match` decides, and counting the history without holding up the screen."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Thread

from tictactoe.engine import GameError
from tictactoe.session.match import StoredGame, starts_with
from tictactoe.session.messages import (
    Autosave,
    Counted,
    Counting,
    DeleteAutosave,
    Event,
    Log,
    Moves,
    NameTaken,
    Noticed,
    ResetScore,
    Save,
    Saved,
    Scored,
    StorageEffect,
)
from tictactoe.session.recovery import GAMES_NOT_KEPT, StorageWarnings
from tictactoe.storage import SavedGame, SaveEntry, SaveExistsError, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.history import SMALL_BACKLOG_BYTES, WAITING_FOR_LOCK, Appended, History
from tictactoe.storage.records import GameRecord, ScoreReset
from tictactoe.storage.saved_game import timestamp
from tictactoe.storage.stats import Stats


class GameKeeper:
    """Carries out the effects that store games. If a write fails, it warns once and play goes on.

    Attributes:
        can_resume: False while the last autosave is unwritten, so that `--resume` would miss it.
    """

    def __init__(self, folder: DataFolder, warnings: StorageWarnings) -> None:
        self.can_resume = True
        self._folder = folder
        self._warnings = warnings
        self._unlogged: deque[GameRecord | ScoreReset] = deque()
        self._lock_waiter: Thread | None = None

    @property
    def history_is_complete(self) -> bool:
        """Tell whether every ending and score reset of this run has reached the history."""
        return not self._unlogged

    def newest_unfinished(self) -> SaveEntry | None:
        """Return the game that `--resume` would take, if there is one and it can be read."""
        with suppress(StorageError):  # The warning comes when there is something to write.
            return self._folder.newest_unfinished()
        return None

    def look_up(self, game: SavedGame) -> StoredGame:
        """Return `game` with what else is stored about it, such as its autosave and its endings."""
        stored = StoredGame(game, self._folder.autosaved(game))
        with suppress(StorageError):  # The warning comes when there is something to write.
            records = self._folder.history.endings(game.id)
            endings = tuple(record.to_game().state.positions for record in records)
            stored = replace(stored, endings=endings)
        with suppress(StorageError):
            stored = replace(stored, is_saved_by_name=self._folder.is_saved_by_name(game))
        return stored

    def perform(self, effect: StorageEffect) -> Iterator[Event]:
        """Carry out an effect, and yield the events that come of it.

        Only a `Save` raises `GameError`, since the user asked for it. Other failures are warnings.
        """
        if isinstance(effect, Save):
            yield self._save(effect)
            return
        self.retry()
        with self._warning_of_failure():
            match effect:
                case Autosave():
                    self._autosave(effect)
                case DeleteAutosave(game, expected_moves, if_saved_by_name):
                    if not if_saved_by_name or self._folder.is_saved_by_name(game):
                        self._delete_autosave(game, expected_moves)
                case Log():
                    yield from self._log(effect)
                case ResetScore():
                    if self._append(ScoreReset(timestamp())).is_pending:
                        yield Noticed(WAITING_FOR_LOCK)

    def retry(self) -> None:
        """Try again to add to the history the records that could not be written."""
        with self._warning_of_failure():
            while self._unlogged:
                self._write_to_history(self._unlogged[0])
                if isinstance(record := self._unlogged.popleft(), GameRecord):
                    game = record.to_game()
                    self._delete_autosave(game, game.state.positions)

    @contextmanager
    def _warning_of_failure(self) -> Iterator[None]:
        """Turn a failed write into a warning, and withdraw it once the writes have caught up."""
        was_behind = self._is_behind
        try:
            yield
        except GameError as error:
            self._warnings.add(GAMES_NOT_KEPT, f"{error} {GAMES_NOT_KEPT}")
        else:
            if was_behind and not self._is_behind:
                self._warnings.withdraw(GAMES_NOT_KEPT)

    @property
    def _is_behind(self) -> bool:
        return not (self.can_resume and self.history_is_complete)

    def _autosave(self, effect: Autosave) -> None:
        game = replace(effect.game, saved_at=timestamp())
        stored = self._unexpected_moves(game, effect.expected_moves)
        if not stored:
            self.can_resume = False  # In case the write fails.
            self._folder.autosave(game)
            self.can_resume = True
        elif effect.or_save_by_name and not starts_with(stored, game.state.positions):
            self.can_resume = False
            name = self._folder.saves.save(game)
            message = f"This game went another way elsewhere, so yours is saved as '{name}'."
            self._warnings.add(name, message)

    def _delete_autosave(self, game: SavedGame, expected_moves: Moves | None) -> None:
        if not self._unexpected_moves(game, expected_moves):
            self._folder.delete_autosave(game)

    def _unexpected_moves(self, game: SavedGame, expected_moves: Moves | None) -> Moves:
        """Return the autosave's moves if they are not a prefix of `expected_moves`, else ()."""
        if expected_moves is None or (kept := self._folder.autosaved(game)) is None:
            return ()
        return () if starts_with(expected_moves, kept.state.positions) else kept.state.positions

    def _log(self, effect: Log) -> Iterator[Event]:
        if effect.unless_played_on and self._unexpected_moves(effect.game, effect.expected_moves):
            yield Noticed("The game was played further elsewhere, so it is kept.")
            return
        record = GameRecord.of(effect.game, timestamp())
        scored = [Scored(effect.scores)] if effect.scores else []
        try:
            appended = self._append(record)
        except StorageError:
            yield from scored  # The match keeps its score without the history.
            raise
        if appended.records == [record]:  # The history did not mark it as a repeat.
            yield from scored
        if appended.is_pending:
            yield Noticed(WAITING_FOR_LOCK)
        self.can_resume = True  # The game is in the history, so a failed autosave lost nothing.
        self._delete_autosave(effect.game, effect.expected_moves)

    def _append(self, record: GameRecord | ScoreReset) -> Appended:
        """Add a record to the history. If that fails, keep it for `retry` and raise."""
        self._unlogged.append(record)
        while True:  # Any older records go first, because their order decides the score.
            appended = self._write_to_history(self._unlogged[0])
            self._unlogged.popleft()
            if not self._unlogged:
                return appended

    def _write_to_history(self, record: GameRecord | ScoreReset) -> Appended:
        """Append a record. If another program has the lock, wait for it on another thread."""
        appended = self._folder.history.append([record])
        if appended.is_pending and not (self._lock_waiter and self._lock_waiter.is_alive()):
            self._lock_waiter = Thread(target=self._wait_for_lock, daemon=True)
            self._lock_waiter.start()
        return appended

    def _wait_for_lock(self) -> None:
        with suppress(StorageError):  # The records stay pending, where every reader counts them.
            self._folder.history.wait_for_pending()

    def _save(self, effect: Save) -> Saved | NameTaken:
        saves, game = self._folder.saves, replace(effect.game, saved_at=timestamp())
        name = effect.name or self._folder.saves.unused_name(game)
        with suppress(StorageError):  # If the name is bad, the save below says why.
            stored = saves.load(name).state.positions
            was_seen = any(starts_with(moves, stored) for moves in effect.seen_lines)
            if not (effect.overwrite or was_seen):
                return NameTaken(effect)
        try:
            return Saved(saves.save(game, name, overwrite=effect.overwrite))
        except SaveExistsError:
            return NameTaken(effect)


class HistoryCounter:
    """Adds up the history. A long one is counted on a daemon thread, so quitting need not wait.

    Args:
        history: The history to count.
        wake: Called from the thread whenever `poll` has something new to return.
    """

    def __init__(self, history: History, wake: Callable[[], None]) -> None:
        self._history = history
        self._wake = wake
        self._share_done: float | None = None  # None unless a long count is under way.
        self._result: Stats | None = None

    def count(self) -> list[Event]:
        """Return the totals if they are quick to get. Otherwise start or report a long count."""
        if self._share_done is not None:
            return self.poll()
        with suppress(StorageError):  # The warning comes when there is something to write.
            if self._history.backlog() <= SMALL_BACKLOG_BYTES:
                return [Counted(self._history.totals().stats)]
            self._share_done, self._result = 0.0, None
            Thread(target=self._count_slowly, daemon=True).start()
            return [Counting(0.0), Noticed("Counting your past games; play on meanwhile.")]
        return []

    def poll(self) -> list[Event]:
        """Return the progress or the result of a long count, or nothing if none is under way."""
        if self._share_done is None:
            return []
        if self._result is None:
            return [Counting(self._share_done)]
        self._share_done = None
        with suppress(StorageError):
            if self._history.backlog() <= SMALL_BACKLOG_BYTES:
                self._result = self._history.totals().stats  # A game may have ended meanwhile.
        return [Counted(self._result)]

    def _count_slowly(self) -> None:
        try:
            self._result = self._history.totals(self._report_progress).stats
        except StorageError:
            self._result = Stats()
        self._wake()

    def _report_progress(self, done: int, total: int) -> None:
        share = round(done / total, 2)
        if share != self._share_done:
            self._share_done = share
            self._wake()

"""Performing the effects that screens ask for. It decides nothing: that is for `Match`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from tictactoe.engine import GameError
from tictactoe.session import effects
from tictactoe.session.effects import Moves, starts_with
from tictactoe.session.events import (
    Event,
    Failed,
    Listed,
    NameTaken,
    Noticed,
    Saved,
    Scored,
    Warned,
)
from tictactoe.session.runtime.game_opener import GameOpener
from tictactoe.session.runtime.history_tasks import HistoryTasks
from tictactoe.session.screen import Screen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.storage import SavedGame, SaveExistsError, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.game_format import timestamp
from tictactoe.storage.history import WAITING_FOR_LOCK, Appended
from tictactoe.storage.records import GameRecord, ScoreReset

# The user did not ask for these, so their failure is a warning, given once.
_AUTOMATIC = (effects.Autosave, effects.DeleteAutosave, effects.Log, effects.ResetScore)


@dataclass(frozen=True)
class Opened:
    """Another screen takes over: in place of all the others, or `on_top` of them."""

    screen: Screen
    on_top: bool = False


class EffectRunner:
    """Stores and opens games. If the data folder fails, it warns once and the game goes on."""

    def __init__(self, folder: DataFolder, opener: GameOpener) -> None:
        self._folder = folder
        self._opener = opener
        self._tasks = HistoryTasks(folder.history)
        self._has_warned = False

    def wake_with(self, wake: Callable[[], None]) -> None:
        """Have this called, from any thread, when there is `news`."""
        self._tasks.wake = wake

    def news(self) -> list[Event]:
        """What has happened in the background."""
        return self._tasks.news()

    def totals(self) -> list[Event]:
        """What the history adds up to, unless games are failing to reach it."""
        return [] if self._has_warned else self._tasks.totals()

    def perform(self, effect: effects.Effect) -> Iterator[Event | Opened]:
        """Do one thing, and say what came of it."""
        try:
            yield from self._perform(effect)
        except GameError as error:
            if not isinstance(effect, _AUTOMATIC):
                yield Failed(str(error))
            elif not self._has_warned:
                self._has_warned = True
                yield Warned(f"{error} Games are not being kept.")

    def _perform(self, effect: effects.Effect) -> Iterator[Event | Opened]:
        match effect:
            case effects.Autosave():
                yield from self._autosave(effect)
            case effects.DeleteAutosave(game, over, if_saved_by_name):
                if not if_saved_by_name or self._folder.is_saved_by_name(game):
                    self._delete_autosave(game, over)
            case effects.Log():
                yield from self._log(effect)
            case effects.ResetScore():
                yield from self._wait_if_pending(
                    self._folder.history.append([ScoreReset(timestamp())])
                )
            case effects.Save():
                yield self._save(effect)
            case effects.ListSaves():
                yield Listed(tuple(self._folder.entries()))
            case effects.Load(reference):
                yield Opened(self._opener.load(reference))
            case effects.Start():
                yield Opened(self._opener.start(effect))
            case effects.Review(game, analysis):
                yield Opened(ReplayScreen.reviewing(game, analysis), on_top=True)

    def _autosave(self, effect: effects.Autosave) -> Iterator[Event]:
        game = _stamped(effect.game)
        if not (other := self._other_moves(game, effect.over)):
            self._folder.autosave(game)
        elif effect.or_by_name and not starts_with(other, game.state.positions):
            name = self._folder.saves.save(game, self._folder.unused_name(game))
            yield Warned(f"This game went another way elsewhere, so yours is saved as '{name}'.")

    def _delete_autosave(self, game: SavedGame, over: Moves | None) -> None:
        if not self._other_moves(game, over):
            self._folder.delete_autosave(game)

    def _log(self, effect: effects.Log) -> Iterator[Event]:
        if effect.unless_played_on and self._other_moves(effect.game, effect.over):
            yield Noticed("The game was played further elsewhere, so it is kept.")
            return
        record = GameRecord.of(effect.game, timestamp())
        scored = [Scored(effect.scores)] if effect.scores else []
        try:
            appended = self._folder.history.append([record])
        except StorageError:
            yield from scored  # The match goes on without the history.
            raise
        if appended.records == [record]:  # It was not marked as a repeat.
            yield from scored
        yield from self._wait_if_pending(appended)
        self._delete_autosave(effect.game, effect.over)

    def _wait_if_pending(self, appended: Appended) -> Iterator[Event]:
        if appended.is_pending:
            self._tasks.wait_for_pending()
            yield Noticed(WAITING_FOR_LOCK)

    def _save(self, effect: effects.Save) -> Event:
        saves, game = self._folder.saves, _stamped(effect.game)
        name = effect.name or self._folder.unused_name(game)
        with suppress(StorageError):  # The save itself says what is wrong with a name.
            there = saves.load(name).state.positions
            if not (effect.overwrite or any(starts_with(moves, there) for moves in effect.over)):
                return NameTaken(effect)
        try:
            return Saved(saves.save(game, name, overwrite=effect.overwrite))
        except SaveExistsError:
            return NameTaken(effect)

    def _other_moves(self, game: SavedGame, over: Moves | None) -> Moves:
        """The moves in the game's file, if they go beyond `over`."""
        kept = None if over is None else self._folder.autosaved(game)
        moves = kept.state.positions if kept else ()
        return () if starts_with(over or (), moves) else moves


def _stamped(game: SavedGame) -> SavedGame:
    return replace(game, saved_at=timestamp())

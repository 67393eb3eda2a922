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
    GamesListed,
    Listed,
    NameTaken,
    Noticed,
    Overview,
    Saved,
    Scored,
    Warned,
)
from tictactoe.session.runtime.game_opener import GameOpener
from tictactoe.session.runtime.history_tasks import HistoryTasks
from tictactoe.session.runtime.trainer import Trainer
from tictactoe.session.screen import Screen
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.screens.setup import SetupScreen
from tictactoe.storage import SavedGame, SaveExistsError, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.game import timestamp
from tictactoe.storage.history import WAITING_FOR_LOCK, Appended
from tictactoe.storage.records import GameRecord, ScoreReset

_GAMES_LISTED = 200
# The user did not ask for these, so their failure is a warning, given once.
_AUTOMATIC = (effects.Autosave, effects.DeleteAutosave, effects.Log, effects.ResetScore)


@dataclass(frozen=True)
class Opened:
    """Another screen takes over: `on_top` of the others, or in place of all but the home screen."""

    screen: Screen
    on_top: bool = False


class EffectRunner:
    """Stores and opens games. If the data folder fails, it warns once and the game goes on."""

    def __init__(self, folder: DataFolder, opener: GameOpener, trainer: Trainer) -> None:
        self._trainer = trainer
        self._folder = folder
        self._opener = opener
        self._tasks = HistoryTasks(folder.history)
        self._keeps_games = True
        self._has_warned = False

    def wake_with(self, wake: Callable[[], None]) -> None:
        """Have this called, from any thread, when there is `news`."""
        self._tasks.wake = wake

    def news(self) -> list[Event]:
        """What has happened in the background."""
        return [*self._tasks.news(), *self._warn_once(self._trainer.problem)]

    def totals(self) -> list[Event]:
        """What the history adds up to, unless games are failing to reach it."""
        return self._tasks.totals() if self._keeps_games else []

    def perform(self, effect: effects.Effect) -> Iterator[Event | Opened]:
        """Do one thing, and say what came of it."""
        try:
            yield from self._perform(effect)
        except GameError as error:
            if not isinstance(effect, _AUTOMATIC):
                yield Failed(str(error))
            else:
                self._keeps_games = False
                yield from self._warn_once(f"{error} Games are not being kept.")
        yield from self._warn_once(self._trainer.problem)

    def _warn_once(self, message: str) -> Iterator[Event]:
        if message and not self._has_warned:
            self._has_warned = True
            yield Warned(message)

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
            case effects.Review(game):
                yield Opened(ReplayScreen(game=game, chosen=None, is_review=True), on_top=True)
            case effects.Practise(rules):
                yield Opened(PracticeScreen(rules=rules), on_top=True)
            case effects.SetUp(choices):
                yield Opened(SetupScreen(choices=choices), on_top=True)
            case effects.LookAround():
                yield from self._look_around()
            case effects.Remember(choices):
                # A damaged file was reported when it was read, and a game will report the folder.
                with suppress(StorageError):
                    self._folder.choices.update(lambda old: {**old, **choices})
            case effects.ListGames():
                yield GamesListed(tuple(self._folder.history.latest(_GAMES_LISTED)))
            case effects.RecordAnswer(exercise, is_right):
                self._trainer.record_answer(exercise, is_right)
            case effects.CountSolved(exercise):
                self._trainer.count_solved(exercise)

    def _look_around(self) -> Iterator[Event]:
        unfinished, remembered = None, {}
        with suppress(StorageError):  # The warning comes when there is something to write.
            unfinished = self._folder.newest_unfinished()
        try:
            remembered = self._folder.choices.read()
        except StorageError as error:
            yield Noticed(f"{error} Your choices are not being remembered.")
        yield Overview(unfinished, remembered)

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

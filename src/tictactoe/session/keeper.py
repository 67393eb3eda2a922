"""Performing the effects that screens ask for: everything that touches the user's data."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from tictactoe.engine import GameError, Outcome, Player, replay
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.rendering.reports.commands import command_for
from tictactoe.session import effects
from tictactoe.session.events import Event, Failed, Listed, Logged, NameTaken, Opened, Saved, Warned
from tictactoe.session.game_screen import GameScreen
from tictactoe.session.pace import Pace
from tictactoe.session.play import PlayScreen
from tictactoe.session.thinker import Thinker
from tictactoe.session.watch import WatchScreen
from tictactoe.storage import SavedGame, SaveExistsError, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.game_format import timestamp
from tictactoe.storage.records import GameRecord, ScoreReset
from tictactoe.storage.saved_game import new_game_id
from tictactoe.storage.stats import Stats


class Keeper:
    """Stores and opens games. If the data folder fails, it warns once and the game goes on."""

    def __init__(self, folder: DataFolder, thinker: Thinker, pace: Pace | None = None) -> None:
        self._folder = folder
        self._thinker = thinker
        self._pace = pace or Pace()
        self._has_warned = False

    def perform(self, effect: effects.Effect) -> list[Event]:
        """Do one thing, and say what came of it."""
        try:
            return self._perform(effect)
        except GameError as error:
            if isinstance(effect, effects.Save | effects.Load | effects.ListSaves | effects.Start):
                return [Failed(str(error))]
            events: list[Event] = []
            if not self._has_warned:
                self._has_warned = True
                events.append(Warned(f"{error} Games are not being kept."))
            if isinstance(effect, effects.Log):
                events.append(Logged(effect.game, not effect.again, None))
            return events

    def start(self, start: effects.Start) -> GameScreen:
        """The screen for a new game. Beginning from a chosen position counts as help."""
        moves = start.state.positions
        command = command_for("play", start.state.rules, format_moves(moves))
        game = SavedGame(replay(start.state.rules, moves), start.x, start.o, assisted=bool(moves))
        stats = self._stats()
        if earlier := start.continues:
            game = replace(game, id=earlier.id, score=earlier.score, assisted=True)
        elif len(game.humans) == 2:
            game = replace(game, score=stats.two_player)
        screen = self._screen(self._playable(game, command, name_both=True), stats)
        return replace(screen, logged=earlier is not None)

    def load(self, reference: str, agents: Mapping[Player, str] = {}) -> GameScreen:
        """The screen for a stored game, with any `agents` in place of those that it names."""
        stored = self._folder.find(reference)
        x, o = (agents.get(side, stored.agent(side)) for side in SIDES)
        kept = self._folder.kept(stored) or stored
        # Going back to an earlier save is an undo, and a new opponent a chosen start.
        went_back = len(kept.state.history) > len(stored.state.history)
        helped = stored.assisted or kept.assisted or went_back or (x, o) != (stored.x, stored.o)
        game = replace(stored, x=x, o=o, assisted=helped)
        game = self._playable(game, f"tictactoe play --load {shlex.quote(reference)}")
        if game.state.outcome is Outcome.ABANDONED:
            state = replay(game.state.rules, game.state.history)
            game = replace(game, state=state, forfeited=False, ended_by=Player.NONE)
        caution = " You had played further; a move here replaces that." if went_back else ""
        screen = replace(
            self._screen(game, self._stats()),
            logged=stored.state.is_over or self._has_counted(stored),
            saved_position=game.state if self._folder.is_saved_by_name(stored) else None,
            notice=f"Loaded '{reference}'.{caution}",
        )
        if isinstance(screen, PlayScreen):
            moved = any(move.player in game.humans for move in game.state.history)
            return replace(screen, moved=moved)
        return screen

    def _perform(self, effect: effects.Effect) -> list[Event]:
        folder = self._folder
        match effect:
            case effects.Keep(game):
                folder.keep(replace(game, saved_at=timestamp()))
            case effects.Release(game):
                folder.release(game)
            case effects.Log(game):
                counted = folder.history.append_ending(GameRecord.of(game, timestamp()))
                folder.release(game)
                return [Logged(game, counted, self._stats())]
            case effects.ResetScore():
                folder.history.append([ScoreReset(timestamp())])
            case effects.Save(game, name, overwrite):
                try:
                    stamped = replace(game, saved_at=timestamp())
                    return [Saved(folder.saves.save(stamped, name, overwrite=overwrite))]
                except SaveExistsError:
                    return [NameTaken(name or "")]
            case effects.ListSaves():
                return [Listed(tuple(folder.entries()))]
            case effects.Load(reference):
                return [Opened(self.load(reference))]
            case effects.Start():
                return [Opened(self.start(effect))]
        return []

    def _playable(self, game: SavedGame, command: str, name_both: bool = False) -> SavedGame:
        """The game, if its agents can be built without running code that a file names."""
        if strangers := [side for side in SIDES if not self._thinker.can_play(game.agent(side))]:
            named = SIDES if name_both else strangers
            flags = "".join(f" --{side.lower()} {shlex.quote(game.agent(side))}" for side in named)
            raise GameError(
                "This game names a bot, and a save never runs code. If you trust it, run:\n"
                f"{command}{flags}"
            )
        resolve = self._thinker.registry.resolve
        return replace(game, x=resolve(game.x), o=resolve(game.o))

    def _screen(self, game: SavedGame, stats: Stats) -> GameScreen:
        if game.humans:
            return PlayScreen(game=game, run_id=new_game_id()).with_stats(stats)
        return WatchScreen(game=game, run_id=new_game_id(), pace=self._pace)

    def _stats(self) -> Stats:
        try:
            return self._folder.history.digest().stats
        except StorageError:
            return Stats()  # The warning comes when there is something to write.

    def _has_counted(self, game: SavedGame) -> bool:
        with suppress(StorageError):
            return self._folder.history.has_counted(game.id)
        return False

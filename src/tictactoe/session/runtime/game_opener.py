"""Building the screen for a new or a stored game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from tictactoe.engine import GameError, Player, Rules
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.reports.shell import command_for, quoted
from tictactoe.session.effects import Start
from tictactoe.session.match import Match, StoredGame
from tictactoe.session.pieces.live_game import LiveGame
from tictactoe.session.pieces.pace import Pace
from tictactoe.session.runtime.job_runner import JobRunner
from tictactoe.session.screen import Screen
from tictactoe.session.screens.play import PlayScreen
from tictactoe.session.screens.watch import WatchScreen
from tictactoe.storage import SavedGame, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.game import new_game_id

_AS_IN_PLAY = Rules(early_draw=True)


class GameOpener:
    """Gathers the facts that a `Match` starts from. `pace` is for games with no person in them."""

    def __init__(self, folder: DataFolder, jobs: JobRunner, pace: Pace | None = None) -> None:
        self._folder = folder
        self._jobs = jobs
        self._pace = pace or Pace()

    def start(self, start: Start) -> Screen:
        """The screen for a new game."""
        command = command_for("play", start.state.rules, format_moves(start.state.positions))
        x, o = self._resolve({Player.X: start.x, Player.O: start.o}, command, name_both=True)
        match = Match.begin(replace(start, x=x, o=o), new_game_id())
        return replace(self._screen(match), notice=start.notice)

    def load(
        self, reference: str, agents: Mapping[Player, str] = {}, rules: Rules = _AS_IN_PLAY
    ) -> Screen:
        """The screen for a stored game, with any `agents` in place of those that it names.

        `rules` are for a file that holds only moves.
        """
        notes: list[str] = []
        stored = self._look_up(self._folder.find(reference, rules, to_play=True, warn=notes.append))
        names = {side: agents.get(side, stored.game.agent(side)) for side in SIDES}
        x, o = self._resolve(names, f"tictactoe play --load {quoted(reference)}")
        is_an_id = reference.endswith(stored.game.id)
        notice = "Loaded your game." if is_an_id else f"Loaded '{reference}'."
        if stored.was_played_further:
            notes.append("You had played further; a move here replaces that.")
        screen = self._screen(Match.resume(stored, x, o, new_game_id()))
        return replace(screen, notice=" ".join([notice, *notes]))

    def _look_up(self, game: SavedGame) -> StoredGame:
        stored = StoredGame(game, self._folder.autosaved(game))
        with suppress(StorageError):  # The warning comes when there is something to write.
            records = self._folder.history.endings(game.id)
            stored = replace(stored, endings=tuple(r.to_game().state.positions for r in records))
        with suppress(StorageError):
            stored = replace(stored, is_saved_by_name=self._folder.is_saved_by_name(game))
        return stored

    def _resolve(
        self, names: Mapping[Player, str], command: str, name_both: bool = False
    ) -> list[str]:
        """The agents' full names, if they can be built without running code that a file names."""
        if unloaded := [side for side in SIDES if not self._jobs.can_play(names[side])]:
            named = SIDES if name_both else unloaded
            flags = "".join(f" --{side.lower()} {quoted(names[side])}" for side in named)
            raise GameError(
                "This game names a bot, and a save never runs code. If you trust it, run:\n"
                f"{command}{flags}"
            )
        return [self._jobs.registry.resolve(names[side]) for side in SIDES]

    def _screen(self, match: Match) -> Screen:
        if match.game.humans:
            return PlayScreen(live=LiveGame(match))
        return WatchScreen(live=LiveGame(match), pace=self._pace)

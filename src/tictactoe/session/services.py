"""The agents and the data folder, as screens reach them through `Open`, `Call` and `Job`."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from tictactoe.agents import Agent, AgentError, AgentRegistry
from tictactoe.arena.referee import derived_seed
from tictactoe.bots.client import Bot
from tictactoe.bots.faults import ask
from tictactoe.coach.challenges import CHALLENGES
from tictactoe.engine import GameError, GameState, Player, Rules
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.reports.shell import command_for, quoted
from tictactoe.session.controls import Pace
from tictactoe.session.keeper import GameKeeper
from tictactoe.session.match import Match, NewGame
from tictactoe.session.messages import Job
from tictactoe.session.recovery import RetryingFile, StorageWarnings
from tictactoe.session.screens.challenges import ChallengeScreen
from tictactoe.session.screens.match_screen import ComputerMove, Forfeit, MatchScreen
from tictactoe.session.screens.play import PlayScreen
from tictactoe.session.screens.watch import WatchScreen
from tictactoe.session.trainer import Trainer
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.saved_game import SavedGame, new_game_id

_RULES_OF_PLAY = Rules(early_draw=True)
# This begins the id of a game that was started as a challenge, so that it resumes as a challenge.
_CHALLENGE_ID_PREFIX = "ch"


class Services:
    """Everything impure that screens use during one run of the program.

    Args:
        folder: The user's data folder.
        registry: Builds the agents.
        seed: The seed that all randomness derives from.
        pace: The timer that a game between two computer agents starts with.
        show_prints: Whether what a user's bot prints reaches the terminal.
        today: Returns the date, which decides what is due in practice.

    Attributes:
        warnings: The storage problems of this run.
        keeper: Stores the games.
        trainer: Sets exercises, and stores the user's progress.
        choices: What was last chosen in set-up.
    """

    def __init__(
        self,
        folder: DataFolder,
        registry: AgentRegistry,
        seed: int,
        *,
        pace: Pace | None = None,
        show_prints: bool = True,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.folder = folder
        self.registry = registry
        self.warnings = StorageWarnings()
        self.keeper = GameKeeper(folder, self.warnings)
        self.trainer = Trainer(folder, self.warnings, today)
        self.choices = RetryingFile(
            folder.choices,
            self.warnings,
            if_unreadable="Your choices are not being remembered.",
            if_unwritable=None,  # The game's first move warns of a folder that cannot be written.
        )
        self._seed = seed
        self._pace = pace or Pace()
        self._show_prints = show_prints
        self._bots: dict[tuple[str, Player], Bot] = {}
        self._bot_rounds: dict[Bot, int] = {}

    def run(self, job: Job[Any]) -> Iterable[object]:
        """Do a job's work, and return its progress reports followed by its result."""
        return job.work(self)

    def rng(self, *purpose: Any) -> Random:
        """Return a generator that depends only on the seed and on `purpose`, never on timing."""
        return Random(derived_seed(self._seed, *purpose))

    def remember(self, choices: Mapping[str, str]) -> None:
        """Store some choices of set-up for next time, and keep the other stored choices."""
        self.choices.update(lambda stored: {**stored, **choices})

    def retry_writes(self) -> None:
        """Try again to store whatever could not be written earlier."""
        self.keeper.retry()
        self.trainer.progress.retry()
        self.choices.retry()

    def load_agent(self, name: str) -> str:
        """Return the resolved form of a name that the user gave, and load it if it is a bot.

        No other method loads a bot, so a name in a save never runs code.
        """
        resolved = self.registry.resolve(name)
        if not self._can_play(resolved):
            for side in SIDES:
                self._bots[resolved, side] = self.registry.load_bot(
                    name, self.rng(side), self._show_prints
                )
        return resolved

    def choose_move(self, name: str, state: GameState, game_number: int) -> ComputerMove | Forfeit:
        """Ask the agent called `name` for its move in this game of the match."""
        began = time.perf_counter()
        try:
            agent = self._agent(name, state, game_number)
            position = ask(agent.choose_move, state).history[-1].position
        except AgentError as error:
            return Forfeit(name, str(error))
        stats = getattr(agent, "last_stats", None)
        return ComputerMove(name, position, stats, time.perf_counter() - began)

    def start_game(self, game: NewGame) -> MatchScreen:
        """Return the screen for a new game."""
        command = command_for("play", game.state.rules, format_moves(game.state.positions))
        x, o = self._resolve({Player.X: game.x, Player.O: game.o}, command, name_both=True)
        match_id = _new_match_id(game.is_challenge or _was_challenge(game.continues))
        return self._screen(Match.begin(replace(game, x=x, o=o), match_id), game.notice)

    def load_game(
        self, reference: str, agents: Mapping[Player, str] = {}, rules: Rules = _RULES_OF_PLAY
    ) -> MatchScreen:
        """Return the screen for the stored game with this name, id or path.

        Any `agents` replace the stored ones. `rules` apply to a file that holds only moves.
        The screen's notice includes any note on how the game was found or read.
        """
        notes: list[str] = []
        game = self.folder.find(reference, rules, to_play=True, warn=notes.append)
        stored = self.keeper.look_up(game)
        names = {side: agents.get(side, game.agent(side)) for side in SIDES}
        x, o = self._resolve(names, f"tictactoe play --load {quoted(reference)}")
        loaded = "Loaded your game." if reference.endswith(game.id) else f"Loaded '{reference}'."
        if stored.was_played_further:
            notes.append("You had played further; a move here replaces that.")
        match_id = _new_match_id(_was_challenge(game) and not game.state.is_over)
        return self._screen(Match.resume(stored, x, o, match_id), " ".join([loaded, *notes]))

    def _screen(self, match: Match, notice: str) -> MatchScreen:
        if match.opponent and match.id.startswith(_CHALLENGE_ID_PREFIX):
            for challenge in CHALLENGES:
                if challenge.fits(match.opponent, match.state.rules, match.game.humans[0]):
                    return ChallengeScreen(match=match, notice=notice, challenge=challenge)
        if match.game.humans:
            return PlayScreen(match=match, notice=notice)
        return WatchScreen(match=match, notice=notice, pace=self._pace)

    def _can_play(self, name: str) -> bool:
        """Tell whether `name` is a built-in agent, or a bot that has been loaded."""
        return (name, Player.X) in self._bots or not self.registry.is_bot(name)

    def _resolve(
        self, names: Mapping[Player, str], command: str, name_both: bool = False
    ) -> list[str]:
        """Return the resolved names of X's agent and O's.

        If either is a bot that is not loaded, raise `GameError` with the `command` that loads it.
        The command names only that bot, unless `name_both` is true.
        """
        if unloaded := [side for side in SIDES if not self._can_play(names[side])]:
            named = SIDES if name_both else unloaded
            flags = "".join(f" --{side.lower()} {quoted(names[side])}" for side in named)
            raise GameError(
                "This game names a bot, and a save never runs code. If you trust it, run:\n"
                f"{command}{flags}"
            )
        return [self.registry.resolve(names[side]) for side in SIDES]

    def _agent(self, name: str, state: GameState, game_number: int) -> Agent:
        """Return a loaded bot, or build an agent with a seed for this move alone."""
        if bot := self._bots.get((name, state.next_player)):
            if self._bot_rounds.get(bot) != game_number:
                self._bot_rounds[bot] = game_number
                bot.start_game()
            return bot
        return self.registry.create(name, self.rng(game_number, state.board.text))


def _new_match_id(is_challenge: bool) -> str:
    return (_CHALLENGE_ID_PREFIX if is_challenge else "") + new_game_id()


def _was_challenge(game: SavedGame | None) -> bool:
    """Tell whether there is a `game`, and it was started as a challenge."""
    return game is not None and game.id.startswith(_CHALLENGE_ID_PREFIX)

"""The agents and the data folder, as screens reach them."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from random import Random
from typing import Any

from tictactoe.agents import Agent, AgentError, AgentRegistry
from tictactoe.arena.referee import derived_seed
from tictactoe.bots.bot import Bot
from tictactoe.bots.faults import ask
from tictactoe.engine import GameError, GameState, Player, Position, Rules
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.reports.shell import command_for, quoted
from tictactoe.search import SearchStats
from tictactoe.session.match import Match, NewGame
from tictactoe.session.trainer import Trainer
from tictactoe.session.warnings import GAMES_NOT_KEPT, StorageWarnings
from tictactoe.storage import SaveEntry, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.saved_game import SavedGame, new_game_id

# This begins the id of a game that was started as a challenge, so that it resumes as a challenge.
CHALLENGE_ID_PREFIX = "ch"
_RULES_OF_PLAY = Rules(early_draw=True)


@dataclass(frozen=True)
class ComputerMove:
    """A move that an agent took `seconds` to choose. `stats` is None if it did no search."""

    agent: str
    position: Position
    stats: SearchStats | None
    seconds: float


@dataclass(frozen=True)
class Forfeit:
    """An agent's failure to give a legal move, with a `cause` such as "it raised KeyError"."""

    agent: str
    cause: str


class Services:
    """Everything outside the screens that they use during one run of the program.

    Args:
        seed: The seed that all randomness derives from.
        show_prints: Whether what a user's bot prints reaches the terminal.
        today: Returns the date, which decides what is due in practice.
    """

    def __init__(
        self,
        folder: DataFolder,
        registry: AgentRegistry,
        seed: int,
        *,
        show_prints: bool = True,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.folder = folder
        self.registry = registry
        self.warnings = StorageWarnings()
        self.trainer = Trainer(folder, self.warnings, today)
        self._seed = seed
        self._show_prints = show_prints
        self._bots: dict[tuple[str, Player], Bot] = {}
        self._bot_rounds: dict[Bot, int] = {}

    def rng(self, *purpose: Any) -> Random:
        """Return a generator that depends only on the seed and on `purpose`, never on timing."""
        return Random(derived_seed(self._seed, *purpose))

    def remembered(self) -> dict[str, str]:
        """Return what was last chosen in set-up."""
        with self.warnings.on_failure("Your choices are not being remembered."):
            return self.folder.choices.read()
        return {}

    def remember(self, choices: Mapping[str, str]) -> None:
        """Store some choices of set-up for next time, and keep the other stored choices."""
        with suppress(StorageError):  # The game's first move warns of a folder that is read-only.
            self.folder.choices.update(lambda stored: {**stored, **choices})

    def newest_unfinished(self) -> SaveEntry | None:
        """Return the game that `--resume` would take, if there is one."""
        with self.warnings.on_failure(GAMES_NOT_KEPT):
            return self.folder.unfinished.newest(self.warnings.add)
        return None

    def accept_agent(self, name: str) -> str:
        """Return the resolved form of a name that the user gave, and trust it if it is a bot.

        No other method trusts a bot, so a name in a save never runs code.
        """
        resolved = self.registry.resolve(name)
        if not self._can_play(resolved):
            for side in SIDES:
                self._bots[resolved, side] = self.registry.create_bot(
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

    def new_match(self, game: NewGame) -> tuple[Match, str]:
        """Return a match that begins with `game`, and its opening notice."""
        command = command_for("play", game.state.rules, format_moves(game.state.positions))
        x, o = self._resolve({Player.X: game.x, Player.O: game.o}, command, name_both=True)
        match = self._match(game.is_challenge or _was_challenge(game.continues))
        match.begin(replace(game, x=x, o=o))
        return match, " ".join([game.notice, *self._load_bots(match.game)]).strip()

    def load_match(
        self, reference: str, agents: Mapping[Player, str] = {}, rules: Rules = _RULES_OF_PLAY
    ) -> tuple[Match, str]:
        """Return a match that carries on the game with this name, id or path, and a notice of that.

        Any `agents` replace the stored ones. `rules` apply to a file that holds only moves.
        """
        notes: list[str] = []
        game = self.folder.find(reference, rules, to_play=True, warn=notes.append)
        names = {side: agents.get(side, game.agent(side)) for side in SIDES}
        x, o = self._resolve(names, f"tictactoe play --load {quoted(reference)}")
        match = self._match(_was_challenge(game) and not game.state.is_over)
        match.resume(game, x, o)
        if match.was_played_further():
            notes.append("You had played further, and those moves are kept too.")
        loaded = "Loaded your game." if game.id in reference else f"Loaded '{reference}'."
        return match, " ".join([loaded, *notes, *self._load_bots(match.game)])

    def _load_bots(self, game: SavedGame) -> list[str]:
        """Settle how to call each of the game's bots under its rules, and say what was settled."""
        calls = [
            bot.load(game.state.rules, [side])
            for side in SIDES
            if (bot := self._bots.get((game.agent(side), side)))
        ]
        return [call.failure or f"Calling {call.text}." for call in calls]

    def _match(self, is_challenge: bool) -> Match:
        match_id = (CHALLENGE_ID_PREFIX if is_challenge else "") + new_game_id()
        return Match(match_id, self.folder, self.warnings)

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


def _was_challenge(game: SavedGame | None) -> bool:
    """Tell whether there is a `game`, and it was started as a challenge."""
    return game is not None and game.id.startswith(CHALLENGE_ID_PREFIX)

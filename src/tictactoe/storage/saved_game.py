"""A game with its players, score and clock: all that a save holds."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tictactoe.engine import GameState, Outcome, Player
from tictactoe.engine.player import SIDES

HUMAN = "human"


def new_game_id() -> str:
    """An id short enough to type. It is not from the seed: the same seed twice is two games."""
    return os.urandom(5).hex()


class Ending(StrEnum):
    """How a game came to its end."""

    PLAY = "play"
    ABANDONED = "abandoned"
    FORFEITED = "forfeited"


@dataclass(frozen=True)
class Score:
    """Games won by each side, and drawn."""

    x_wins: int = 0
    o_wins: int = 0
    draws: int = 0

    def plus(self, outcome: Outcome) -> Score:
        """The score after one more game."""
        match outcome:
            case Outcome.X_WINS:
                return replace(self, x_wins=self.x_wins + 1)
            case Outcome.O_WINS:
                return replace(self, o_wins=self.o_wins + 1)
            case Outcome.DRAW:
                return replace(self, draws=self.draws + 1)
        return self


@dataclass(frozen=True)
class SavedGame:
    """A game, its players by resolved name, and the match that it belongs to.

    A game that was abandoned or forfeited has an abandoned `state`, and `ended_by` says by whom.
    `assisted` means undo, hints, labels or a chosen start. `saved_at` is ISO 8601, in UTC.
    """

    state: GameState
    x: str = HUMAN
    o: str = HUMAN
    id: str = field(default_factory=new_game_id)
    score: Score = field(default_factory=Score)
    assisted: bool = False
    elapsed: float = 0.0
    saved_at: str = ""
    forfeited: bool = False
    ended_by: Player = Player.NONE

    @classmethod
    def of(cls, game: SavedGame | GameState) -> SavedGame:
        """The game itself, or a bare state as a game between two people."""
        return game if isinstance(game, SavedGame) else cls(game)

    def agent(self, player: Player) -> str:
        """The name of who plays this side."""
        return self.x if player is Player.X else self.o

    @property
    def humans(self) -> tuple[Player, ...]:
        """The sides that people play."""
        return tuple(side for side in SIDES if self.agent(side) == HUMAN)

    @property
    def ending(self) -> Ending | None:
        """How the game ended, if it has."""
        if self.state.outcome is Outcome.ABANDONED:
            return Ending.FORFEITED if self.forfeited else Ending.ABANDONED
        return Ending.PLAY if self.state.is_over else None

    @property
    def outcome(self) -> Outcome:
        """The state's outcome, except that a forfeit is the other side's win."""
        return Outcome.win_for(self.ended_by.opponent) if self.forfeited else self.state.outcome

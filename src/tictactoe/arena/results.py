"""The running totals of a tournament: for each pairing, and for each entrant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.intervals import wilson_interval
from tictactoe.arena.referee import Batch, Clock, PlayedGame
from tictactoe.engine import Outcome, Player

_MOST_FORFEITS_KEPT = 5
_OUTCOMES = {"x_wins": Outcome.X_WINS, "draws": Outcome.DRAW, "o_wins": Outcome.O_WINS}
_HALF_POINTS_FOR_X = {Outcome.O_WINS: 0, Outcome.DRAW: 1, Outcome.X_WINS: 2}


@dataclass
class PairingResult:
    """The running totals for two agents in fixed seats."""

    x: Entrant
    o: Entrant
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    distinct: int = 0
    forfeits: Counter[Player] = field(default_factory=Counter)
    x_clock: Clock = field(default_factory=Clock)
    o_clock: Clock = field(default_factory=Clock)
    shortest_loss: dict[Player, PlayedGame] = field(default_factory=dict)
    first_forfeits: dict[tuple[Player, str], PlayedGame] = field(default_factory=dict)
    _half_points_for_x: bytearray = field(default_factory=bytearray, repr=False)
    _seen: _GameSet = field(default_factory=lambda: _GameSet(), repr=False)

    @property
    def games(self) -> int:
        """How many have been played."""
        return self.outcomes.total()

    @property
    def seats(self) -> tuple[tuple[Player, Entrant, Entrant], ...]:
        """Each seat, with who has it and who has the other."""
        return (Player.X, self.x, self.o), (Player.O, self.o, self.x)

    @property
    def is_one_game_repeated(self) -> bool:
        """Was every game, of several, the same?"""
        return self.games > 1 and self.distinct == len(self.outcomes) == 1

    def half_points(self, entrant: Entrant) -> Iterable[int]:
        """What an entrant got from each game, in order: 2 for a win and 1 for a draw."""
        for_x = self._half_points_for_x
        return for_x if entrant == self.x else (2 - each for each in for_x)

    def add(self, batch: Batch) -> None:
        """Count the next games."""
        self.x_clock.add(batch.x_clock)
        self.o_clock.add(batch.o_clock)
        self._half_points_for_x.extend([_HALF_POINTS_FOR_X[game.outcome] for game in batch.games])
        for game, copies in Counter(batch.games).items():
            self.outcomes[game.outcome] += copies
            if self._seen.add(game.moves):
                self.distinct += 1
            if game.outcome is not Outcome.DRAW:
                self._note_loss(game, copies)

    def counts(self) -> dict[str, Any]:
        """The labels and the totals, by their keys in JSON and CSV."""
        return {
            "x": self.x.label,
            "o": self.o.label,
            "games": self.games,
            **{key: self.outcomes[outcome] for key, outcome in _OUTCOMES.items()},
            "forfeits": self.forfeits.total(),
            "distinct_games": self.distinct,
        }

    def intervals(self) -> dict[str, list[float]]:
        """The 95% interval for each outcome's share of the games."""
        return {
            key: list(wilson_interval(self.outcomes[outcome] / max(self.games, 1), self.games))
            for key, outcome in _OUTCOMES.items()
        }

    def to_dict(self) -> dict[str, Any]:
        """As `tournament --json` gives a pairing."""
        examples = [
            {"by": str(seat), "cause": game.forfeit, "moves": game.moves.split()}
            for (seat, _), game in self.first_forfeits.items()
        ]
        return self.counts() | {"intervals": self.intervals(), "forfeit_examples": examples}

    def _note_loss(self, game: PlayedGame, copies: int) -> None:
        loser = game.outcome.winner.opponent
        if game.forfeit:
            if len(self.first_forfeits) < _MOST_FORFEITS_KEPT or not self.forfeits[loser]:
                self.first_forfeits.setdefault((loser, game.forfeit), game)
            self.forfeits[loser] += copies
        elif loser not in self.shortest_loss or len(game.moves) < len(
            self.shortest_loss[loser].moves
        ):
            self.shortest_loss[loser] = game


class _GameSet:
    """A set of move lists, stored as text in a few buckets: smaller than a `set` of them."""

    _BUCKETS = 1 << 14

    def __init__(self) -> None:
        self._buckets: dict[int, str] = {}

    def add(self, moves: str) -> bool:
        """Add a game, and say whether it is new."""
        key = hash(moves) % self._BUCKETS
        bucket = self._buckets.get(key, "|")
        if f"|{moves}|" in bucket:
            return False
        self._buckets[key] = f"{bucket}{moves}|"
        return True


@dataclass
class Standing:
    """One entrant's totals over some of its pairings."""

    entrant: Entrant
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    clock: Clock = field(default_factory=Clock)
    shortest_loss: str | None = None
    first_forfeit: str = ""

    @property
    def games(self) -> int:
        """How many it played."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """Its share of the points, with half a point for a draw."""
        return (self.wins + self.draws / 2) / max(self.games, 1)

    def count(self, result: PairingResult, seat: Player) -> None:
        """Add a pairing in which it had this seat."""
        won, lost = Outcome.win_for(seat), Outcome.win_for(seat.opponent)
        self.wins += result.outcomes[won]
        self.draws += result.outcomes[Outcome.DRAW]
        self.losses += result.outcomes[lost]
        self.forfeits += result.forfeits[seat]
        causes = (cause for loser, cause in result.first_forfeits if loser is seat)
        self.first_forfeit = self.first_forfeit or next(causes, "")
        self.clock.add(result.x_clock if seat is Player.X else result.o_clock)
        loss = result.shortest_loss.get(seat)
        if loss and (self.shortest_loss is None or len(loss.moves) < len(self.shortest_loss)):
            self.shortest_loss = loss.moves

    def to_dict(self) -> dict[str, Any]:
        """As `tournament --json` gives a place in the ranking."""
        return {
            "agent": self.entrant.label,
            "resolved": self.entrant.name,
            "score": self.score,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "forfeits": self.forfeits,
            "shortest_loss": self.shortest_loss and self.shortest_loss.split(),
        }

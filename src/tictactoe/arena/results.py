"""What a tournament found."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field

from tictactoe.arena.referee import Batch, Clock, Conditions, PlayedGame
from tictactoe.engine import Outcome, Player

_MOST_FORFEITS_KEPT = 5
_Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The 95% interval for a share seen in so many trials. It is sound at 0% and 100% too.

    >>> [round(end, 3) for end in wilson_interval(0.0, 100)]
    [0.0, 0.037]
    """
    if not trials:
        return 0.0, 1.0
    correction = _Z_95**2 / trials
    centre = share + correction / 2
    spread = _Z_95 * math.sqrt((share * (1 - share) + correction / 4) / trials)
    low, high = (centre - spread) / (1 + correction), (centre + spread) / (1 + correction)
    return max(0.0, low), min(1.0, high)


@dataclass(frozen=True)
class Entrant:
    """An agent as the user named it, and its resolved name."""

    label: str
    name: str


@dataclass
class PairingResult:
    """The running totals for two agents in fixed seats."""

    x: Entrant
    o: Entrant
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    distinct: Counter[Outcome] = field(default_factory=Counter)
    forfeits: int = 0
    x_clock: Clock = field(default_factory=Clock)
    o_clock: Clock = field(default_factory=Clock)
    shortest_loss: dict[Player, PlayedGame] = field(default_factory=dict)
    first_forfeits: dict[tuple[Player, str], PlayedGame] = field(default_factory=dict)
    _seen: _GameSet = field(default_factory=lambda: _GameSet(), repr=False)

    @property
    def games(self) -> int:
        """How many have been played."""
        return self.outcomes.total()

    def interval(self, outcome: Outcome) -> tuple[float, float]:
        """The 95% interval for the share of games with this outcome."""
        return wilson_interval(self.outcomes[outcome] / max(self.games, 1), self.games)

    def add(self, batch: Batch) -> None:
        """Count the next games."""
        self.x_clock.add(batch.x_clock)
        self.o_clock.add(batch.o_clock)
        for game, copies in Counter(batch.games).items():
            self.outcomes[game.outcome] += copies
            self.forfeits += copies if game.forfeit else 0
            if self._seen.add(game.moves):
                self.distinct[game.outcome] += 1
            if game.outcome is not Outcome.DRAW:
                self._note_loss(game)

    def _note_loss(self, game: PlayedGame) -> None:
        loser = game.outcome.winner.opponent
        if game.forfeit:
            if len(self.first_forfeits) < _MOST_FORFEITS_KEPT:
                self.first_forfeits.setdefault((loser, game.forfeit), game)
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
    distinct_decisive: int = 0
    clock: Clock = field(default_factory=Clock)
    shortest_loss: str | None = None

    @property
    def games(self) -> int:
        """How many it played."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """Its share of the points, with half a point for a draw."""
        return (self.wins + self.draws / 2) / max(self.games, 1)

    @property
    def is_within_noise(self) -> bool:
        """Could chance explain its wins and losses? Copies of one game count once."""
        share = self.wins / max(self.wins + self.losses, 1)
        low, high = wilson_interval(share, self.distinct_decisive)
        return low <= 0.5 <= high

    def count(self, result: PairingResult, seat: Player) -> None:
        """Add a pairing in which it had this seat."""
        won, lost = Outcome.win_for(seat), Outcome.win_for(seat.opponent)
        self.wins += result.outcomes[won]
        self.draws += result.outcomes[Outcome.DRAW]
        self.losses += result.outcomes[lost]
        self.distinct_decisive += result.distinct[won] + result.distinct[lost]
        self.clock.add(result.x_clock if seat is Player.X else result.o_clock)
        loss = result.shortest_loss.get(seat)
        if loss and (self.shortest_loss is None or len(loss.moves) < len(self.shortest_loss)):
            self.shortest_loss = loss.moves


@dataclass
class TournamentResult:
    """Every pairing's totals. An `interrupted` tournament has fewer games than were asked for."""

    conditions: Conditions
    pairings: list[PairingResult]
    interrupted: bool = False

    @property
    def games(self) -> int:
        """How many have been played in all."""
        return sum(pairing.games for pairing in self.pairings)

    def standing(self, entrant: Entrant, against: Entrant | None = None) -> Standing:
        """An entrant's totals from both seats, against one opponent or all."""
        standing = Standing(entrant)
        for result in self.pairings:
            for seat, own, other in (
                (Player.X, result.x, result.o),
                (Player.O, result.o, result.x),
            ):
                if own == entrant and against in (None, other):
                    standing.count(result, seat)
        return standing

    def ranking(self) -> list[Standing]:
        """Every entrant, best score first."""
        entrants = dict.fromkeys(each for result in self.pairings for each in (result.x, result.o))
        return sorted(map(self.standing, entrants), key=lambda standing: -standing.score)

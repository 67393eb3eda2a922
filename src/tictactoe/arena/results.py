"""A tournament's results: of one game, one pairing, one entrant, and the whole."""

from array import array
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.referee import Clock, Conditions
from tictactoe.arena.statistics import wilson_interval
from tictactoe.arena.verdict import Comparison, Series, compare, describe_self_play
from tictactoe.engine import Outcome, Player, Position, Rules, replay
from tictactoe.engine.player import SIDES
from tictactoe.plaintext import one_line
from tictactoe.search import Result, solve

_MOST_FORFEITS_KEPT = 5
_OUTCOMES = {"x_wins": Outcome.X_WINS, "draws": Outcome.DRAW, "o_wins": Outcome.O_WINS}
_MARGIN_FOR_X = {Outcome.O_WINS: -1, Outcome.DRAW: 0, Outcome.X_WINS: 1}


class GameResult(NamedTuple):
    """One game of a tournament.

    Attributes:
        moves: Its moves, as in "B2 A1".
        outcome: Who won, by play or by forfeit.
        forfeit: Why the loser failed to make the next move, or "" if the game was played out.
    """

    moves: str
    outcome: Outcome
    forfeit: str = ""
    opening_plies: int = 0

    def was_lost_by_opening(self, rules: Rules) -> bool:
        """Tell whether the random moves are proven to have left the loser in a lost position."""
        if not self.opening_plies:
            return False
        state = replay(rules, map(Position.parse, self.moves.split()[: self.opening_plies]))
        for_mover = Result.WIN if state.next_player is self.outcome.winner else Result.LOSS
        return solve(state.board, best_only=True).value.result is for_mover


@dataclass
class PairingResult:
    """The running totals for two agents in fixed seats.

    Attributes:
        has_moved: The sides that have made a legal move.
        latest_loss: The last game that each side lost, after its number from 0.
        shortest_loss: Each side's shortest loss by play, in a game that its opening had not lost.
        first_forfeits: The first game that each side forfeited for each cause, up to a few.
    """

    x: Entrant
    o: Entrant
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    forfeits: Counter[Player] = field(default_factory=Counter)
    clocks: dict[Player, Clock] = field(default_factory=lambda: {side: Clock() for side in SIDES})
    has_moved: set[Player] = field(default_factory=set)
    latest_loss: dict[Player, tuple[int, GameResult]] = field(default_factory=dict)
    shortest_loss: dict[Player, GameResult] = field(default_factory=dict)
    first_forfeits: dict[tuple[Player, str], GameResult] = field(default_factory=dict)
    _margins_for_x: "array[int]" = field(default_factory=lambda: array("b"), repr=False)
    _game_hashes: set[int] = field(default_factory=set, repr=False)  # Smaller than the games.

    @property
    def games(self) -> int:
        return self.outcomes.total()

    @property
    def distinct(self) -> int:
        return len(self._game_hashes)

    @property
    def seats(self) -> tuple[tuple[Player, Entrant, Entrant], ...]:
        """Each side, with the entrant that plays it and that entrant's opponent."""
        return (Player.X, self.x, self.o), (Player.O, self.o, self.x)

    def series(self, entrant: Entrant) -> Series:
        """Return these games as `entrant` saw them."""
        side, sign = (Player.X, 1) if entrant == self.x else (Player.O, -1)
        margins = array("b", (sign * margin for margin in self._margins_for_x))
        return Series(side, margins, self.games > 1 and self.distinct == len(self.outcomes) == 1)

    def add(self, games: list[GameResult], rules: Rules) -> None:
        margins = [_MARGIN_FOR_X[game.outcome] for game in games]
        for side, loss in ((Player.X, -1), (Player.O, 1)):
            if loss in margins:
                last = len(games) - 1 - margins[::-1].index(loss)
                self.latest_loss[side] = self.games + last, games[last]
        self._margins_for_x.extend(margins)
        turns = (rules.first, rules.first.opponent)
        for game, copies in Counter(games).items():
            if len(self.has_moved) < len(SIDES):
                plies = range(game.opening_plies, len(game.moves.split()))
                self.has_moved |= {turns[ply % 2] for ply in plies}
            self.outcomes[game.outcome] += copies
            self._game_hashes.add(hash(game.moves))
            if game.outcome is not Outcome.DRAW:
                self._note_loss(game, copies, rules)

    def counts(self) -> dict[str, Any]:
        """Return the labels and the totals, by their keys in JSON and CSV."""
        return {
            "x": self.x.label,
            "o": self.o.label,
            "games": self.games,
            **{key: self.outcomes[outcome] for key, outcome in _OUTCOMES.items()},
            "forfeits": self.forfeits.total(),
            "distinct_games": self.distinct,
        }

    def intervals(self) -> dict[str, list[float]]:
        """Return the 95% interval for each outcome's share of the games."""
        return {
            key: list(wilson_interval(self.outcomes[outcome] / max(self.games, 1), self.games))
            for key, outcome in _OUTCOMES.items()
        }

    def to_dict(self) -> dict[str, Any]:
        examples = [
            {"by": str(seat), "cause": game.forfeit, "moves": game.moves.split()}
            for (seat, _), game in self.first_forfeits.items()
        ]
        return self.counts() | {"intervals": self.intervals(), "forfeit_examples": examples}

    def _note_loss(self, game: GameResult, copies: int, rules: Rules) -> None:
        loser = game.outcome.winner.opponent
        if game.forfeit:
            if len(self.first_forfeits) < _MOST_FORFEITS_KEPT or not self.forfeits[loser]:
                self.first_forfeits.setdefault((loser, game.forfeit), game)
            self.forfeits[loser] += copies
            return
        shortest = self.shortest_loss.get(loser)
        is_shorter = shortest is None or len(game.moves) < len(shortest.moves)
        if is_shorter and not game.was_lost_by_opening(rules):
            self.shortest_loss[loser] = game


@dataclass
class Standing:
    """One entrant's totals over some of its pairings.

    Wins and losses include forfeits. `shortest_loss` holds the moves of a loss by play, and
    `first_forfeit` holds a cause.
    """

    entrant: Entrant
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    clock: Clock = field(default_factory=Clock)
    shortest_loss: str | None = None
    first_forfeit: str = ""
    has_moved: bool = False
    rank: int = 1

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """Its share of the points, with half a point for a draw."""
        return (self.wins + self.draws / 2) / max(self.games, 1)

    def count(self, result: PairingResult, seat: Player) -> None:
        """Add a pairing in which this entrant played `seat`."""
        won, lost = Outcome.win_for(seat), Outcome.win_for(seat.opponent)
        self.wins += result.outcomes[won]
        self.draws += result.outcomes[Outcome.DRAW]
        self.losses += result.outcomes[lost]
        self.forfeits += result.forfeits[seat]
        causes = (cause for loser, cause in result.first_forfeits if loser is seat)
        self.first_forfeit = self.first_forfeit or next(causes, "")
        self.clock.add(result.clocks[seat])
        self.has_moved |= seat in result.has_moved
        loss = result.shortest_loss.get(seat)
        if loss and (self.shortest_loss is None or len(loss.moves) < len(self.shortest_loss)):
            self.shortest_loss = loss.moves

    def to_dict(self) -> dict[str, Any]:
        return {
            "rank": self.rank,
            "agent": self.entrant.label,
            "resolved": self.entrant.name,
            "called": self.entrant.called,
            "score": self.score,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "forfeits": self.forfeits,
            "shortest_loss": self.shortest_loss and self.shortest_loss.split(),
        }


@dataclass(repr=False)
class TournamentResult:
    """What a whole tournament found.

    Attributes:
        skipped: The error of each entrant that was left out.
        changeable: The bots that play differently in a new process.
    """

    conditions: Conditions
    pairings: list[PairingResult]
    interrupted: bool = False
    skipped: dict[Entrant, str] = field(default_factory=dict)
    changeable: list[Entrant] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        """What else was observed, in whole sentences."""
        idle = [each for each in self.ranking() if each.forfeits and not each.has_moved]
        return [f"{each.entrant.label} never made a legal move." for each in idle] + [
            f"{each.label} plays differently in a new process: its latest loss went another way "
            "there. --restart gives it a new process for every game."
            for each in self.changeable
        ]

    @property
    def games(self) -> int:
        return sum(pairing.games for pairing in self.pairings)

    @property
    def heading(self) -> str:
        conditions = self.conditions
        games = f"{self.games:,} game{'' if self.games == 1 else 's'}"
        facts = [str(conditions.rules), games, f"seed {conditions.seed}"]
        if conditions.opening_plies:
            facts.append(f"{conditions.opening_plies} random opening plies")
        if self.interrupted:
            facts.append("interrupted")
        return " · ".join(facts)

    def standing(self, entrant: Entrant, against: Entrant | None = None) -> Standing:
        """Return an entrant's totals from both seats, against one opponent or against all."""
        standing = Standing(entrant)
        for result in self.pairings:
            for seat, own, other in result.seats:
                if own == entrant and against in (None, other):
                    standing.count(result, seat)
        return standing

    def ranking(self) -> list[Standing]:
        """Return every entrant's totals, best score first. Equal scores share a rank."""
        entrants = dict.fromkeys(each for result in self.pairings for each in (result.x, result.o))
        ranking = sorted(map(self.standing, entrants), key=lambda standing: -standing.score)
        for standing in ranking:
            standing.rank = 1 + sum(other.score > standing.score for other in ranking)
        return ranking

    def comparison(self) -> Comparison:
        """Judge whether the leader is really stronger than the runner-up."""
        if not self.games:
            return Comparison("No game was finished.")
        first, *others = self.ranking()
        leader = first.entrant
        if not others:
            outcomes = sum((each.outcomes for each in self.pairings), Counter[Outcome]())
            return describe_self_play(leader.label, outcomes)
        second = others[0].entrant
        if others[0].rank == 1 and self.standing(second, against=leader).score > 0.5:
            leader, second = second, leader  # They tie, so the arguments' order must not decide.
        met = [each for each in self.pairings if {each.x, each.o} == {leader, second}]
        return compare(leader.label, second.label, [each.series(leader) for each in met])

    def to_dict(self) -> dict[str, Any]:
        """Return what `tournament --json` prints."""
        rules, ranking, comparison = self.conditions.rules, self.ranking(), self.comparison()
        return {
            "seed": self.conditions.seed,
            "rules": asdict(rules) | {"first": str(rules.first)},
            "interrupted": self.interrupted,
            "pairings": [pairing.to_dict() for pairing in self.pairings],
            "ranking": [standing.to_dict() for standing in ranking],
            "verdict": comparison.verdict,
            "comparison": {
                "stronger": comparison.stronger,
                "score": comparison.score,
                "interval": list(comparison.interval),
            },
            "remarks": self.remarks,
            "skipped": [{"agent": each.label, "error": why} for each, why in self.skipped.items()],
            # The only figures that the seed does not fix.
            "seconds_per_move": {each.entrant.label: each.clock.mean for each in ranking},
        }

    def __repr__(self) -> str:
        ranking = self.ranking()
        width = max(len(each.entrant.label) for each in ranking)
        lines = [self.heading]
        for each in ranking:
            tally = f"{each.wins:,} won, {each.draws:,} drawn, {each.losses:,} lost"
            if each.forfeits:
                tally += f", {each.forfeits:,} by forfeit: {each.first_forfeit}"
            tally += f" ({each.entrant.called})" if each.entrant.called else ""
            lines.append(f"{each.rank}. {each.entrant.label:{width}}  {each.score:6.1%}  {tally}")
        return "\n".join(map(one_line, [*lines, *self.remarks, self.comparison().verdict]))

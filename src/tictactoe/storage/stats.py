"""The statistics that the history's records add up to."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from tictactoe.engine import Outcome, Player, Rules
from tictactoe.storage.records import GameRecord, Mode, Record, ScoreReset
from tictactoe.storage.saved_game import HUMAN, Ending, Score


@dataclass
class Tally:
    """One player's results over many games.

    Attributes:
        unbeaten_run: The games since the latest loss. It stays 0 unless `extend_run` is called.
    """

    wins: int = 0
    draws: int = 0
    losses: int = 0
    unbeaten_run: int = 0
    best_unbeaten_run: int = 0

    def count(self, side: Player, winner: Player) -> None:
        """Count a game in which the player had `side`. For a draw, `winner` is `Player.NONE`."""
        if winner is Player.NONE:
            self.draws += 1
        elif winner is side:
            self.wins += 1
        else:
            self.losses += 1

    def extend_run(self, has_lost: bool) -> None:
        """Add a game to the unbeaten run, or end the run if the player `has_lost` that game."""
        self.unbeaten_run = 0 if has_lost else self.unbeaten_run + 1
        self.best_unbeaten_run = max(self.best_unbeaten_run, self.unbeaten_run)


class Variant(NamedTuple):
    """The rules by which results are grouped: the board's size, k, and whether it is misère."""

    size: int
    k: int
    misere: bool

    @classmethod
    def of(cls, rules: Rules) -> Variant:
        """Return the variant that `rules` belong to."""
        return cls(rules.size, rules.k, rules.misere)


class Matchup(NamedTuple):
    """A computer opponent and a variant. The user has a separate tally for each matchup."""

    opponent: str
    size: int
    k: int
    misere: bool

    @classmethod
    def of(cls, opponent: str, rules: Rules) -> Matchup:
        """Return the matchup that a game against `opponent` under `rules` counts towards."""
        return cls(opponent, *Variant.of(rules))


class Feat(NamedTuple):
    """A kind of game that the user has won or drawn against the computer, without help.

    Attributes:
        started: Whether the user made the first move.
        won: Whether the game was won, rather than drawn.
    """

    matchup: Matchup
    started: bool
    won: bool


class BoardFilter(NamedTuple):
    """A choice of boards by size, k and misère. A field that is None allows any value."""

    size: int | None = None
    k: int | None = None
    misere: bool | None = None

    def allows(self, board: Rules | Variant | Matchup) -> bool:
        """Tell whether `board` matches every field of the filter."""
        return (
            self.size in (None, board.size)
            and self.k in (None, board.k)
            and self.misere in (None, board.misere)
        )


class Kind(StrEnum):
    """Where a game counts. Every game is of exactly one kind."""

    RECORD = "record"
    HELPED = "helped"
    TWO_PLAYER = "two_player"
    AGENTS = "agents"
    NO_RESULT = "no_result"


@dataclass
class BoardTotals:
    """How many games of one variant there are of each `Kind`, and each agent's results by name."""

    kinds: Counter[str] = field(default_factory=Counter)
    agents: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


@dataclass
class Stats:
    """The totals of the history, built by passing each of its records to `add` in order.

    Attributes:
        records: The user's results against the computer, with their unbeaten runs.
        two_player: The score of the games between two people since it was last reset.
        feats: Every feat of the user's, however long ago. They show which challenges are done.
    """

    boards: dict[Variant, BoardTotals] = field(default_factory=dict)
    records: dict[Matchup, Tally] = field(default_factory=dict)
    two_player: Score = field(default_factory=Score)
    feats: set[Feat] = field(default_factory=set)

    @property
    def games(self) -> int:
        """Return how many games have counted, on all the boards."""
        return self.kinds.total()

    @property
    def kinds(self) -> Counter[str]:
        """Return how many games there are of each `Kind`, on all the boards."""
        return sum((board.kinds for board in self.boards.values()), Counter())

    @property
    def agents(self) -> dict[str, Tally]:
        """Return each agent's wins, draws and losses on all the boards, sorted by its name."""
        totals: defaultdict[str, Tally] = defaultdict(Tally)
        for board in self.boards.values():
            for name, tally in board.agents.items():
                totals[name].wins += tally.wins
                totals[name].draws += tally.draws
                totals[name].losses += tally.losses
        return dict(sorted(totals.items()))

    def has_feat(self, opponent: str, rules: Rules, side: Player, must_win: bool) -> bool:
        """Tell whether the user has won such a game without help, or drawn one unless `must_win`.

        A game with the marks swapped counts too: `side` says only whether the user starts.
        """
        win = Feat(Matchup.of(opponent, rules), started=side is rules.first, won=True)
        return win in self.feats or (not must_win and win._replace(won=False) in self.feats)

    def only(self, wanted: BoardFilter) -> Stats:
        """Return the totals of the `wanted` boards.

        The two-player score is not kept by board, so any real filter leaves it out. The feats
        are kept whole, since the challenges are one path through all the boards.
        """
        return Stats(
            {variant: totals for variant, totals in self.boards.items() if wanted.allows(variant)},
            {matchup: tally for matchup, tally in self.records.items() if wanted.allows(matchup)},
            self.two_player if wanted == BoardFilter() else Score(),
            self.feats,
        )

    def add(self, record: Record) -> None:
        """Count the next record of the history."""
        if isinstance(record, ScoreReset):
            self.two_player = Score()
            return
        if record.repeat:
            return
        variant = Variant.of(record.rules)
        if variant not in self.boards:
            self.boards[variant] = BoardTotals()
        board, result = self.boards[variant], record.result
        kind, winner = _kind_of(record), result.winner
        board.kinds[kind] += 1
        if kind is Kind.NO_RESULT:
            return
        board.agents[record.x].count(Player.X, winner)
        board.agents[record.o].count(Player.O, winner)
        if kind is Kind.TWO_PLAYER:
            self.two_player = self.two_player.plus(result)
        elif kind is Kind.RECORD:
            side, opponent = (Player.X, record.o) if record.x == HUMAN else (Player.O, record.x)
            matchup, has_lost = Matchup.of(opponent, record.rules), winner is side.opponent
            tally = self.records.setdefault(matchup, Tally())
            tally.count(side, winner)
            tally.extend_run(has_lost)
            is_played_out = record.mode is Mode.PLAY and record.ending is Ending.PLAY
            if is_played_out and not has_lost:
                self.feats.add(Feat(matchup, side is record.rules.first, won=winner is side))

    def to_json(self) -> dict[str, Any]:
        """Return the totals as `stats --json` prints them."""
        return {
            "games": self.games,
            "agents": {
                name: {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
                for name, tally in self.agents.items()
            },
            "records": [
                matchup._asdict() | asdict(self.records[matchup])
                for matchup in sorted(self.records)
            ],
            "two_player": asdict(self.two_player),
        }


def _kind_of(record: GameRecord) -> Kind:
    result = record.result
    if result is Outcome.ABANDONED:
        return Kind.NO_RESULT
    if HUMAN not in (record.x, record.o):
        return Kind.AGENTS
    if record.x == record.o:
        return Kind.TWO_PLAYER
    has_lost = result.winner is record.humans[0].opponent
    return Kind.HELPED if record.assisted and not has_lost else Kind.RECORD

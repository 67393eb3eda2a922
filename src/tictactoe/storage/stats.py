"""The totals of the history."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from tictactoe.engine import Outcome, Player, Rules
from tictactoe.storage.game import HUMAN, Score
from tictactoe.storage.records import Record, ScoreReset


@dataclass
class Tally:
    """One player's results."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def count(self, player: Player, winner: Player) -> None:
        """Add a game, in which this was `player`."""
        if winner is Player.NONE:
            self.draws += 1
        elif winner is player:
            self.wins += 1
        else:
            self.losses += 1


@dataclass
class PersonalRecord(Tally):
    """The user's results against one opponent under one rule set."""

    unbeaten_run: int = 0
    best_unbeaten_run: int = 0

    def count(self, player: Player, winner: Player) -> None:
        super().count(player, winner)
        self.unbeaten_run = 0 if winner is player.opponent else self.unbeaten_run + 1
        self.best_unbeaten_run = max(self.best_unbeaten_run, self.unbeaten_run)


class Matchup(NamedTuple):
    """What a `PersonalRecord` is kept for."""

    opponent: str
    size: int
    k: int
    misere: bool

    @classmethod
    def of(cls, opponent: str, rules: Rules) -> Matchup:
        """The matchup for these rules. It ignores who starts and the early draw."""
        return cls(opponent, rules.size, rules.k, rules.misere)


class BoardFilter(NamedTuple):
    """Some of the boards. None allows any."""

    size: int | None = None
    k: int | None = None
    misere: bool | None = None

    def allows(self, board: Rules | Matchup | BoardFilter) -> bool:
        """Is this one of them?"""
        return all(
            wanted in (None, found)
            for wanted, found in zip(self, (board.size, board.k, board.misere), strict=True)
        )


@dataclass
class BoardTotals:
    """The games on one board, and each agent's results there."""

    games: int = 0
    agents: dict[str, Tally] = field(default_factory=dict)


@dataclass
class Stats:
    """Running totals. Adding every record in order gives the whole picture.

    `boards` are by size, k and misère.
    """

    boards: dict[tuple[int, int, bool], BoardTotals] = field(default_factory=dict)
    records: dict[Matchup, PersonalRecord] = field(default_factory=dict)
    two_player: Score = field(default_factory=Score)

    @property
    def games(self) -> int:
        """How many games have counted."""
        return sum(board.games for board in self.boards.values())

    @property
    def agents(self) -> dict[str, Tally]:
        """Each agent's results on all the boards, by name."""
        agents: dict[str, Tally] = {}
        for board in self.boards.values():
            for name, tally in board.agents.items():
                total = agents.setdefault(name, Tally())
                total.wins += tally.wins
                total.draws += tally.draws
                total.losses += tally.losses
        return dict(sorted(agents.items()))

    def only(self, wanted: BoardFilter) -> Stats:
        """The totals for some of the boards. The two-player score belongs to no one board."""
        return Stats(
            {key: each for key, each in self.boards.items() if wanted.allows(BoardFilter(*key))},
            {key: each for key, each in self.records.items() if wanted.allows(key)},
            self.two_player if wanted == BoardFilter() else Score(),
        )

    def add(self, record: Record) -> None:
        """Count one more line of the history."""
        if isinstance(record, ScoreReset):
            self.two_player = Score()
            return
        if record.repeat:
            return
        key = record.rules.size, record.rules.k, record.rules.misere
        board = self.boards.get(key) or self.boards.setdefault(key, BoardTotals())
        board.games += 1
        result = record.result
        if result is Outcome.ABANDONED:
            return
        winner = result.winner
        seats = ((Player.X, record.x, record.o), (Player.O, record.o, record.x))
        for player, name, opponent in seats:
            if name not in board.agents:
                board.agents[name] = Tally()
            board.agents[name].count(player, winner)
            # Help can win a game, but it is no excuse for losing one.
            if name == HUMAN != opponent and (not record.assisted or winner is player.opponent):
                matchup = Matchup.of(opponent, record.rules)
                self.records.setdefault(matchup, PersonalRecord()).count(player, winner)
        if record.x == record.o == HUMAN:
            self.two_player = self.two_player.plus(result)

    def to_json(self) -> dict[str, Any]:
        """As `stats.json` and `stats --json` give it."""
        return {
            "games": self.games,
            "agents": {name: asdict(tally) for name, tally in self.agents.items()},
            "records": [
                matchup._asdict() | asdict(self.records[matchup])
                for matchup in sorted(self.records)
            ],
            "two_player": asdict(self.two_player),
        }

    def boards_to_json(self) -> list[dict[str, Any]]:
        """What `stats.json` keeps besides."""
        return [{"board": key, **asdict(totals)} for key, totals in self.boards.items()]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Stats:
        """The inverse of those two, for data known to have come from them."""
        records = {}
        for row in map(dict, data["records"]):
            matchup = Matchup(*(row.pop(key) for key in Matchup._fields))
            records[matchup] = PersonalRecord(**row)
        boards = {}
        for row in data["boards"]:
            agents = {name: Tally(**tally) for name, tally in row["agents"].items()}
            boards[tuple(row["board"])] = BoardTotals(row["games"], agents)
        return cls(boards, records, Score(**data["two_player"]))

"""The totals of the history."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from tictactoe.engine import Outcome, Player, Rules
from tictactoe.storage.records import Record, ScoreReset
from tictactoe.storage.saved_game import HUMAN, Score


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


@dataclass
class Stats:
    """Running totals. Adding every record in order gives the whole picture."""

    games: int = 0
    agents: dict[str, Tally] = field(default_factory=dict)
    records: dict[Matchup, PersonalRecord] = field(default_factory=dict)
    two_player: Score = field(default_factory=Score)

    def add(self, record: Record) -> None:
        """Count one more line of the history."""
        if isinstance(record, ScoreReset):
            self.two_player = Score()
            return
        if record.repeat:
            return
        self.games += 1
        result = record.result
        if result is Outcome.ABANDONED:
            return
        winner = result.winner
        seats = ((Player.X, record.x, record.o), (Player.O, record.o, record.x))
        for player, name, opponent in seats:
            if name not in self.agents:
                self.agents[name] = Tally()
            self.agents[name].count(player, winner)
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
            "agents": {name: asdict(tally) for name, tally in sorted(self.agents.items())},
            "records": [
                matchup._asdict() | asdict(self.records[matchup])
                for matchup in sorted(self.records)
            ],
            "two_player": asdict(self.two_player),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Stats:
        """The inverse of `to_json`, for data known to have come from it."""
        records = {}
        for row in map(dict, data["records"]):
            matchup = Matchup(*(row.pop(key) for key in Matchup._fields))
            records[matchup] = PersonalRecord(**row)
        agents = {name: Tally(**tally) for name, tally in data["agents"].items()}
        return cls(data["games"], agents, records, Score(**data["two_player"]))

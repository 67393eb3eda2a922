"""The totals of the history, and the form in which `stats.json` keeps them."""

from __future__ import annotations

import zlib
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from tictactoe.engine import GameError, Outcome, Player, Rules
from tictactoe.fields import Fields
from tictactoe.storage.records import (
    GameRecord,
    Mode,
    Record,
    ScoreReset,
    is_interactive,
    load_record,
)
from tictactoe.storage.saved_game import HUMAN, Ending, Score

# Spans with no more than this many bytes between them are joined, to keep their list short.
_WIDEST_GAP_IN_A_SPAN = 1 << 16


@dataclass
class Tally:
    """One player's results over many games.

    Attributes:
        wins: The games won.
        draws: The games drawn.
        losses: The games lost.
        unbeaten_run: The games since the latest loss. It stays 0 unless `extend_run` is called.
        best_unbeaten_run: The highest that `unbeaten_run` has been.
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
        matchup: The opponent and the variant.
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


@dataclass
class BoardTotals:
    """The totals of one variant.

    Attributes:
        games: How many games have counted.
        agents: Each agent's wins, draws and losses, by its name.
    """

    games: int = 0
    agents: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


@dataclass
class Stats:
    """The totals of the history, built by passing each of its records to `add` in order.

    Attributes:
        boards: The totals of each variant that has been played.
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
        return sum(board.games for board in self.boards.values())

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
        board = self.boards[variant]
        board.games += 1
        result = record.result
        if result is Outcome.ABANDONED:
            return
        winner = result.winner
        board.agents[record.x].count(Player.X, winner)
        board.agents[record.o].count(Player.O, winner)
        if record.x == record.o == HUMAN:
            self.two_player = self.two_player.plus(result)
        elif HUMAN in (record.x, record.o):
            side, opponent = (Player.X, record.o) if record.x == HUMAN else (Player.O, record.x)
            has_lost = winner is side.opponent
            if has_lost or not record.assisted:  # A win or a draw with help is left out.
                tally = self.records.setdefault(Matchup.of(opponent, record.rules), Tally())
                tally.count(side, winner)
                tally.extend_run(has_lost)
            self.add_feat(record)

    def add_feat(self, record: GameRecord) -> None:
        """Note the game as a feat, if the user played it out without help and did not lose."""
        is_played_out = record.mode is Mode.PLAY and record.ending is Ending.PLAY
        if len(record.humans) != 1 or not is_played_out or record.assisted or record.repeat:
            return
        side, winner = record.humans[0], record.outcome.winner
        if winner is not side.opponent:
            matchup = Matchup.of(record.o if side is Player.X else record.x, record.rules)
            self.feats.add(Feat(matchup, started=side is record.rules.first, won=winner is side))

    def to_json(self) -> dict[str, Any]:
        """Return the totals as `stats --json` prints them."""
        return {
            "games": self.games,
            "agents": _agents_to_json(self.agents),
            "records": [
                matchup._asdict() | asdict(self.records[matchup])
                for matchup in sorted(self.records)
            ],
            "two_player": asdict(self.two_player),
        }


def _agents_to_json(agents: dict[str, Tally]) -> dict[str, dict[str, int]]:
    return {
        name: {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
        for name, tally in agents.items()
    }


@dataclass
class StatsCache:
    """The totals of the first `length` bytes of the history, so that only later lines are counted.

    Each cache describes a prefix of the history, so programs may store theirs in any order, and
    need no lock.

    Attributes:
        stats: The totals of the prefix.
        length: How many bytes the prefix has.
        lines: How many lines the prefix has.
        crc: The checksum of the prefix, which shows whether it has been edited.
        size: The size of the whole history when the checksum was last known to match.
        modified: The history's modification time at that moment, in nanoseconds.
        spans: Ranges of bytes, as (start, end), that hold every game from `play` and `watch`.
            They let a search for those games skip the tournaments.
        damaged_lines: How many lines could not be read.
        first_damaged_line: The number of the first such line, or 0 if there is none.
        lacks_feats: Whether the totals were stored without their feats, as release 1.1 does.
    """

    stats: Stats = field(default_factory=Stats)
    length: int = 0
    lines: int = 0
    crc: int = 0
    size: int = 0
    modified: int = 0
    spans: list[tuple[int, int]] = field(default_factory=list)
    damaged_lines: int = 0
    first_damaged_line: int = 0
    lacks_feats: bool = False

    @property
    def backlog(self) -> int:
        """Return how many bytes of the history are still to be counted."""
        return self.size - self.length

    def count(self, line: bytes, record: Record | None = None) -> None:
        """Count the next line of the history. If its `record` is given, the line is not parsed."""
        self.lines += 1
        try:
            if line.strip():
                record = record or load_record(line)
                self.stats.add(record)
                if is_interactive(record):
                    self._add_to_spans(self.length, self.length + len(line))
        except GameError:
            self.damaged_lines += 1
            self.first_damaged_line = self.first_damaged_line or self.lines
        self.length += len(line)
        self.crc = zlib.crc32(line, self.crc)

    def _add_to_spans(self, start: int, end: int) -> None:
        if self.spans and start - self.spans[-1][1] <= _WIDEST_GAP_IN_A_SPAN:
            start = self.spans.pop()[0]
        self.spans.append((start, end))


def dump_stats(cache: StatsCache) -> dict[str, Any]:
    """Return the object that `stats.json` holds."""
    boards = [
        {"board": variant, "games": totals.games, "agents": _agents_to_json(totals.agents)}
        for variant, totals in cache.stats.boards.items()
    ]
    history = dict(vars(cache))
    del history["stats"], history["lacks_feats"]
    feats = sorted(cache.stats.feats)
    return {**cache.stats.to_json(), "boards": boards, "feats": feats, "history": history}


def load_stats(fields: Fields) -> StatsCache:
    """Rebuild a cache from the object that `dump_stats` returned."""
    document = fields.unchecked
    stats = Stats(two_player=Score(**document["two_player"]))
    for row in document["boards"]:
        agents = {name: Tally(**counts) for name, counts in row["agents"].items()}
        stats.boards[Variant(*row["board"])] = BoardTotals(row["games"], defaultdict(Tally, agents))
    for row in document["records"]:
        matchup = Matchup(row.pop("opponent"), row.pop("size"), row.pop("k"), row.pop("misere"))
        stats.records[matchup] = Tally(**row)
    for matchup, started, won in document.get("feats", ()):
        stats.feats.add(Feat(Matchup(*matchup), started, won))
    return StatsCache(stats, **document["history"], lacks_feats="feats" not in document)

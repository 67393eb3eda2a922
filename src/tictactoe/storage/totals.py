"""How far the history has been counted, and the form in which `stats.json` keeps the result."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tictactoe.errors import GameError
from tictactoe.fields import Fields
from tictactoe.storage.files import NewerFormatError
from tictactoe.storage.records import GameRecord, Record, is_interactive, load_record
from tictactoe.storage.saved_game import Score
from tictactoe.storage.stats import BoardTotals, Feat, Matchup, Stats, Tally, Variant

_NUMBERED_ID = re.compile(r"(.*)-([1-9][0-9]{0,11})")
_DAMAGED = "damaged line(s); delete them to end this warning"
_NEWER = "line(s) in a newer format; upgrade tictactoe to count them"


@dataclass
class Totals:
    """The totals of the first `length` bytes of the history, so that only later lines are counted.

    Any such prefix is true, so programs may store theirs in any order, and need no lock.

    Attributes:
        lines: How many lines the prefix has.
        checksum: The prefix's CRC-32, which shows whether it has been edited.
        size: The size of the whole history when the checksum was last known to match.
        modified: The history's modification time at that moment, in nanoseconds.
        own_games: Where each game from `play` and `watch` starts, so that a search for those
            games can skip the tournaments.
        seen: The ids that have been counted. Those of one run differ only in a number at the end,
            so they are kept as the edges of ranges: `{"run": [1, 4]}` is run-1 to run-3.
        skipped: For each reason to skip a line, how many were skipped and the first one's number.
    """

    stats: Stats = field(default_factory=Stats)
    length: int = 0
    lines: int = 0
    checksum: int = 0
    size: int = 0
    modified: int = 0
    own_games: list[int] = field(default_factory=list)
    seen: dict[str, list[int]] = field(default_factory=dict)
    skipped: dict[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def backlog(self) -> int:
        """Return how many bytes of the history are still to be counted."""
        return self.size - self.length

    def problems(self, history: Path) -> list[str]:
        """Return a warning for each kind of line that was skipped."""
        return [
            f"{history}: skipped {count} {reason}. The first is line {first}."
            for reason, (count, first) in self.skipped.items()
        ]

    def count(self, line: bytes, record: Record | None = None) -> None:
        """Count the next line of the history. If its `record` is given, the line is not parsed."""
        self.lines += 1
        try:
            record = record or (load_record(line) if line.strip() else None)
            if record and self._is_new(record):
                self.stats.add(record)
                if is_interactive(record):
                    self.own_games.append(self.length)
        except GameError as error:
            reason = _NEWER if isinstance(error, NewerFormatError) else _DAMAGED
            count, first = self.skipped.get(reason, (0, self.lines))
            self.skipped[reason] = count + 1, first
        self.length += len(line)
        self.checksum = zlib.crc32(line, self.checksum)

    def _is_new(self, record: Record) -> bool:
        """Note a record as seen, and tell whether it was new. A merged backup repeats records."""
        if not isinstance(record, GameRecord):
            key = f"reset at {record.at}"
        else:
            key = f"{record.reference} at {record.at}" if record.repeat else record.id
        numbered = _NUMBERED_ID.fullmatch(key)
        run, number = (numbered[1], int(numbered[2])) if numbered else (key, 0)
        edges = self.seen.setdefault(run, [])
        if bisect_right(edges, number) % 2:
            return False
        for edge in (number, number + 1):  # Where two ranges meet, their edges cancel.
            place = bisect_left(edges, edge)
            if edges[place : place + 1] == [edge]:
                del edges[place]
            else:
                edges.insert(place, edge)
        return True


def dump_totals(totals: Totals) -> dict[str, Any]:
    """Return the object that `stats.json` holds."""
    history = dict(vars(totals))
    stats: Stats = history.pop("stats")
    boards = [
        [variant, board.kinds, {name: asdict(tally) for name, tally in board.agents.items()}]
        for variant, board in stats.boards.items()
    ]
    return {**stats.to_json(), "variants": boards, "feats": sorted(stats.feats), "counted": history}


def load_totals(fields: Fields) -> Totals:
    """Rebuild the totals from the object that `dump_totals` returned."""
    document = fields.unchecked
    totals = Totals(Stats(two_player=Score(**document["two_player"])), **document["counted"])
    for variant, kinds, agents in document["variants"]:
        tallies = defaultdict(Tally, {name: Tally(**counts) for name, counts in agents.items()})
        totals.stats.boards[Variant(*variant)] = BoardTotals(Counter(kinds), tallies)
    for row in document["records"]:
        matchup = Matchup(*(row.pop(key) for key in Matchup._fields))
        totals.stats.records[matchup] = Tally(**row)
    for matchup, started, won in document["feats"]:
        totals.stats.feats.add(Feat(Matchup(*matchup), started, won))
    return totals

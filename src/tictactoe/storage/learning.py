"""What your latest games and your practice add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from tictactoe.engine import Player
from tictactoe.storage.practice import Progress
from tictactoe.storage.records import GameRecord
from tictactoe.storage.reviews import Blunders, StoredBlunder
from tictactoe.storage.stats import BoardFilter

_GAMES_IN_FORM, _GAMES_IN_TREND, _POINTS_IN_TREND = 20, 100, 5


class PlayedGame(NamedTuple):
    """A game of yours, and your blunders in it; None until it has been reviewed."""

    record: GameRecord
    blunders: Blunders | None


class OwnMistake(NamedTuple):
    """A position that went wrong in so many games, as it stood in the latest."""

    record: GameRecord
    blunder: StoredBlunder
    times: int


@dataclass(frozen=True)
class Learning:
    """The `games` are those on the `boards`, newest first."""

    games: Sequence[PlayedGame]
    progress: Progress
    boards: BoardFilter
    today: date

    @cached_property
    def due(self) -> list[OwnMistake]:
        """The positions to practise: the most repeated first, and then the latest."""
        latest: dict[str, tuple[GameRecord, StoredBlunder]] = {}
        game_ids: dict[str, set[str]] = {}
        for record, blunders in self.games:
            for blunder in reversed(blunders or ()):
                latest.setdefault(blunder.position, (record, blunder))
                game_ids.setdefault(blunder.position, set()).add(record.id)
        due = [
            OwnMistake(record, blunder, len(game_ids[position]))
            for position, (record, blunder) in latest.items()
            if self.progress.is_due(position, record.id, self.today)
        ]
        return sorted(due, key=lambda mistake: -mistake.times)

    @property
    def solved(self) -> int:
        """How many exercises have been solved."""
        boards = self.progress.boards.items()
        return sum(board.solved for key, board in boards if self.boards.allows(BoardFilter(*key)))

    @property
    def unreviewed(self) -> int:
        """How many games have not been searched for blunders yet."""
        return sum(game.blunders is None for game in self.games)

    @property
    def form(self) -> list[str]:
        """`W`, `D` or `L` for each of the latest games against the computer, oldest first."""
        records = [record for record, _ in self.games if len(record.humans) == 1]
        letters = []
        for record in [each for each in records if not each.repeat][:_GAMES_IN_FORM]:
            winner = record.result.winner
            letters.append(
                "D" if winner is Player.NONE else "W" if winner in record.humans else "L"
            )
        return letters[::-1]

    def trend(self) -> tuple[list[float], int]:
        """Blunders a game over a few equal runs of games, oldest first; and a run's length."""
        counts = [len(blunders) for blunders in self._latest_reviews]
        length = max(1, len(counts) // _POINTS_IN_TREND)
        starts = range(0, len(counts) - length + 1, length)[:_POINTS_IN_TREND]
        return [sum(counts[start : start + length]) / length for start in starts][::-1], length

    def kinds(self) -> Counter[str]:
        """The blunders in the latest games, by kind."""
        return Counter(blunder.kind for blunders in self._latest_reviews for blunder in blunders)

    @property
    def _latest_reviews(self) -> list[Blunders]:
        first_endings = (blunders for record, blunders in self.games if not record.repeat)
        return [blunders for blunders in first_endings if blunders is not None][:_GAMES_IN_TREND]

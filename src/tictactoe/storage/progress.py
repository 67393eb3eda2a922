"""`practice.json`: when each of your mistakes is due again, and your level at puzzles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tictactoe.engine import Board, Player, Rules
from tictactoe.storage.cache_file import read_cache, write_cache
from tictactoe.storage.fields import Fields, FormatError
from tictactoe.storage.records import GameRecord
from tictactoe.storage.stats import BoardFilter
from tictactoe.storage.user_file import UserFile

# Days until a position returns, after each solve in a row. One more solve retires it.
INTERVALS = (2, 6, 18)
_SOLVES_FOR_A_LEVEL = 2
# The oldest go beyond this, so that the file stays under the limit on size.
_MOST_CARDS = 3_000
_Board = tuple[int, int, bool]


@dataclass(frozen=True)
class Card:
    """A position solved `streak` times in a row since the blunder in `game`, and when it is due."""

    game: str
    streak: int
    due: date

    @property
    def is_retired(self) -> bool:
        """Has it been solved after every interval?"""
        return self.streak > len(INTERVALS)


@dataclass(frozen=True)
class BoardProgress:
    """How many exercises were solved on one board, and the `points` that set the puzzles' level."""

    solved: int = 0
    points: int = 0

    @property
    def level(self) -> int:
        """From 1 up."""
        return 1 + self.points // _SOLVES_FOR_A_LEVEL


@dataclass(frozen=True)
class Progress:
    """All that practice remembers. `cards` are by position, and `boards` by size, k and misère."""

    cards: Mapping[str, Card] = field(default_factory=dict)
    boards: Mapping[_Board, BoardProgress] = field(default_factory=dict)

    def on(self, rules: Rules) -> BoardProgress:
        """The progress on one board."""
        return self.boards.get((rules.size, rules.k, rules.misere), BoardProgress())

    def is_due(self, position: str, game: str, today: date) -> bool:
        """Is it time for a position that last went wrong in `game`? A new blunder makes it so."""
        card = self.cards.get(position)
        return card is None or card.game != game or (not card.is_retired and card.due <= today)

    def after_position(self, position: str, game: str, is_right: bool, today: date) -> Progress:
        """A right first answer puts a position off for longer; a wrong one leaves it due."""
        cards = dict(self.cards)
        earlier = cards.pop(position, None)
        streak = earlier.streak if earlier and earlier.game == game else 0
        wait = INTERVALS[min(streak, len(INTERVALS) - 1)] if is_right else 0
        cards[position] = Card(game, streak + 1 if is_right else 0, today + timedelta(wait))
        return replace(self, cards=dict(list(cards.items())[-_MOST_CARDS:]))

    def after_puzzle(self, rules: Rules, is_right: bool, top_level: int) -> Progress:
        """Two right first answers go up a level, and a wrong one goes down."""
        board = self.on(rules)
        points = board.points + (1 if is_right else -_SOLVES_FOR_A_LEVEL)
        most = top_level * _SOLVES_FOR_A_LEVEL - 1
        return self._with(rules, replace(board, points=max(0, min(points, most))))

    def after_solving(self, rules: Rules) -> Progress:
        """Count an exercise that was finished, with help or without."""
        board = self.on(rules)
        return self._with(rules, replace(board, solved=board.solved + 1))

    def _with(self, rules: Rules, board: BoardProgress) -> Progress:
        return replace(self, boards={**self.boards, (rules.size, rules.k, rules.misere): board})


class PracticeFile(UserFile[Progress]):
    """The file."""

    def _empty(self) -> Progress:
        return Progress()

    def _load(self, fields: Fields) -> Progress:
        cards = {
            card.text("position").lower(): Card(
                card.text("game").lower(), card.integer("streak"), _read_date(card.text("due"))
            )
            for card in fields.sections("positions")
        }
        boards = {
            (board.integer("size"), board.integer("k"), board.boolean("misere")): BoardProgress(
                board.integer("solved"), board.integer("points")
            )
            for board in fields.sections("boards")
        }
        return Progress(cards, boards)

    def _dump(self, value: Progress) -> dict[str, Any]:
        return {
            "boards": [
                {"size": size, "k": k, "misere": misere, **vars(board)}
                for (size, k, misere), board in value.boards.items()
            ],
            "positions": [
                {"position": position, **vars(card), "due": card.due.isoformat()}
                for position, card in value.cards.items()
            ],
        }


def _read_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise FormatError(f"due must be a date such as 2026-01-31, not {text[:20]!r}.") from None


class StoredBlunder(NamedTuple):
    """After `ply` moves, in this `position`, the mover gave away the label with the code `goal`."""

    ply: int
    position: str
    goal: str
    kind: str


Blunders = Sequence[StoredBlunder]


def position_key(board: Board) -> str:
    """One name for a position and all its mirror images."""
    rules = board.rules
    return f"k={rules.k}{' misere' if rules.misere else ''} {board.canonical_text.lower()}"


def review_key(record: GameRecord) -> str:
    """All that a game's blunders depend on."""
    rules = record.rules
    return f"{rules} {rules.early_draw} {rules.first} {''.join(record.humans)} {record.moves}"


class Reviews:
    """The file."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> dict[str, Blunders]:
        """The blunders of each reviewed game, by `review_key`."""
        games = read_cache(self._path).get("games", {})
        return {key: [StoredBlunder(*row) for row in rows] for key, rows in games.items()}

    def write(self, reviews: Mapping[str, Blunders]) -> None:
        """Replace them."""
        write_cache(self._path, {"games": dict(reviews)})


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

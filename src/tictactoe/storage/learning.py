"""What the program remembers about how the user is learning.

`Progress`, kept in `practice.json`, says when each mistake is due again, how hard the puzzles are,
and which were set lately. `reviews.json` caches the blunders found in past games. `Learning`
combines the two.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from tictactoe.engine import Board, Player, Rules
from tictactoe.fields import Fields, FormatError
from tictactoe.storage.records import GameRecord
from tictactoe.storage.stats import BoardFilter, Variant

# The days until a position is due again, after one, two and three solves in a row.
INTERVALS = (2, 6, 18)
_SOLVES_FOR_A_LEVEL = 2
# Older cards are dropped, so that the file stays under the limit of 1 MB.
_MOST_CARDS = 3_000
_PUZZLES_REMEMBERED = 20
_GAMES_IN_FORM = 20
_GAMES_IN_TREND = 100
_POINTS_IN_TREND = 5
# Change this key whenever the coach names mistakes differently, so that older caches go unread.
_REVIEWS_KEY = "mistakes"


@dataclass(frozen=True)
class Card:
    """The practice schedule of one position in which the user blundered, like a flash card.

    Attributes:
        game: The id of the latest game with that blunder.
        streak: How many times in a row the position has been solved since that game.
    """

    game: str
    streak: int
    due: date

    @property
    def is_retired(self) -> bool:
        """Tell whether the position was solved after every interval, and so is not asked again."""
        return self.streak > len(INTERVALS)


@dataclass(frozen=True)
class BoardProgress:
    """The user's progress in one variant.

    Attributes:
        solved: How many exercises have been finished.
        points: Progress through the levels of puzzle. Every two points raise the level by one.
    """

    solved: int = 0
    points: int = 0

    @property
    def level(self) -> int:
        """Return the level of the next puzzle. The easiest is 1."""
        return 1 + self.points // _SOLVES_FOR_A_LEVEL


class PastPuzzle(NamedTuple):
    """A puzzle that was set, solved or not: its `position_key`, and whether it was a defence."""

    position: str
    defence: bool


@dataclass(frozen=True)
class Progress:
    """Everything that practice remembers between runs.

    Attributes:
        cards: The card of each position that has been practised, by `position_key`, oldest first.
        puzzles: The latest puzzles that were set, oldest first.
    """

    cards: Mapping[str, Card] = field(default_factory=dict)
    boards: Mapping[Variant, BoardProgress] = field(default_factory=dict)
    puzzles: tuple[PastPuzzle, ...] = ()

    def on(self, rules: Rules) -> BoardProgress:
        """Return the progress in the variant that `rules` belong to."""
        return self.boards.get(Variant.of(rules), BoardProgress())

    def is_due(self, position: str, game: str, today: date) -> bool:
        """Tell whether to practise `position` today. `game` is the id of its latest blunder.

        A blunder in a newer game than the card's makes the position due at once. So does a wait
        longer than any interval, which means that the clock was ahead when the card was written.
        """
        card = self.cards.get(position)
        if card is None or card.game != game:
            return True
        is_waiting = 0 < (card.due - today).days <= max(INTERVALS)
        return not (card.is_retired or is_waiting)

    def after_position(self, position: str, game: str, is_right: bool, today: date) -> Progress:
        """Return the progress after the first answer to a position from the user's own `game`.

        A right answer puts the position off for the next interval. A wrong one leaves it due.
        """
        cards = dict(self.cards)
        earlier = cards.pop(position, None)
        streak = earlier.streak if earlier and earlier.game == game else 0
        wait = INTERVALS[min(streak, len(INTERVALS) - 1)] if is_right else 0
        cards[position] = Card(game, streak + 1 if is_right else 0, today + timedelta(wait))
        return replace(self, cards=dict(list(cards.items())[-_MOST_CARDS:]))

    def after_setting(self, puzzle: PastPuzzle) -> Progress:
        """Return the progress after a `puzzle` is put before the user."""
        return replace(self, puzzles=(*self.puzzles, puzzle)[-_PUZZLES_REMEMBERED:])

    def after_puzzle(self, rules: Rules, is_right: bool, top_level: int) -> Progress:
        """Return the progress after the first answer to a puzzle.

        Two right answers go up a level, as far as `top_level`. One wrong answer goes down a level.
        """
        board = self.on(rules)
        points = board.points + (1 if is_right else -_SOLVES_FOR_A_LEVEL)
        most = top_level * _SOLVES_FOR_A_LEVEL - 1
        return self._with(rules, replace(board, points=max(0, min(points, most))))

    def after_solving(self, rules: Rules) -> Progress:
        """Return the progress after an exercise is finished, with or without help."""
        board = self.on(rules)
        return self._with(rules, replace(board, solved=board.solved + 1))

    def _with(self, rules: Rules, board: BoardProgress) -> Progress:
        return replace(self, boards={**self.boards, Variant.of(rules): board})


def dump_progress(progress: Progress) -> dict[str, Any]:
    """Return the object that `practice.json` holds."""
    document = {
        "boards": [variant._asdict() | vars(board) for variant, board in progress.boards.items()],
        "positions": [
            {"position": position, **vars(card), "due": card.due.isoformat()}
            for position, card in progress.cards.items()
        ],
    }
    puzzles = [puzzle._asdict() for puzzle in progress.puzzles]
    return document | {"puzzles": puzzles} if puzzles else document


def load_progress(fields: Fields) -> Progress:
    """Return the progress that the fields of `practice.json` describe."""
    cards, boards = {}, {}
    for row in fields.sections("positions"):
        position, game = row.text("position").lower(), row.text("game").lower()
        cards[position] = Card(game, row.integer("streak"), _read_date(row.text("due")))
    for row in fields.sections("boards"):
        variant = Variant(row.integer("size"), row.integer("k"), row.boolean("misere"))
        boards[variant] = BoardProgress(row.integer("solved"), row.integer("points"))
    puzzles = tuple(
        PastPuzzle(row.text("position").lower(), row.boolean("defence"))
        for row in (fields.sections("puzzles") if "puzzles" in fields else ())
    )
    return Progress(cards, boards, puzzles)


def _read_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise FormatError(f"due must be a date such as 2026-01-31, not {text[:20]!r}.") from None


class StoredBlunder(NamedTuple):
    """A blunder that was found in one of the user's games.

    Attributes:
        ply: How many moves had been played before it.
        position: The `position_key` of the board that it was played on.
        goal: The code of the best move's label, such as "W3" for a win in 3 or "D" for a draw.
        kind: The kind of mistake, such as "missed a win".
        is_oversight: Whether it overlooks a pattern short enough for a person to see.
    """

    ply: int
    position: str
    goal: str
    kind: str
    is_oversight: bool = True


Blunders = Sequence[StoredBlunder]


def position_key(board: Board) -> str:
    """Return a key that a position shares with its rotations and reflections."""
    rules = board.rules
    return f"k={rules.k}{' misere' if rules.misere else ''} {board.canonical_text.lower()}"


def review_key(record: GameRecord) -> str:
    """Return the key for a game's blunders: its rules, the sides that people had, and its moves."""
    rules = record.rules
    return f"{rules} {rules.early_draw} {rules.first} {''.join(record.humans)} {record.moves}"


def dump_reviews(reviews: dict[str, Blunders]) -> dict[str, Any]:
    """Return the object that `reviews.json` holds, given each game's blunders by `review_key`."""
    return {_REVIEWS_KEY: reviews}


def load_reviews(fields: Fields) -> dict[str, Blunders]:
    """Return each game's blunders by `review_key`, from the object that `dump_reviews` returned."""
    games = fields.unchecked[_REVIEWS_KEY]
    return {key: [StoredBlunder(*row) for row in rows] for key, rows in games.items()}


class PastGame(NamedTuple):
    """A game that the user played, with its blunders or, if it is not reviewed yet, None."""

    record: GameRecord
    blunders: Blunders | None


class OwnMistake(NamedTuple):
    """A position in which the user has blundered in `times` games, the latest being `record`."""

    record: GameRecord
    blunder: StoredBlunder
    times: int


@dataclass(frozen=True)
class Learning:
    """How the user is getting on: what is due for practice, recent form, and common mistakes.

    Attributes:
        games: The user's latest games on the chosen boards, newest first.
        progress: What practice remembers, on all the boards.
        picked: The `position_key` of a mistake that the user has asked to practise, if any.
    """

    games: Sequence[PastGame]
    progress: Progress
    boards: BoardFilter
    today: date
    picked: str = ""

    @cached_property
    def due(self) -> list[OwnMistake]:
        """Return the mistakes to practise today.

        Oversights come first, and of those the ones made while the game could still be saved.
        Among equals the most repeated comes first, and then the latest.
        """
        latest: dict[str, tuple[GameRecord, StoredBlunder]] = {}
        game_ids: dict[str, set[str]] = {}
        for record, blunders in self.games:
            for blunder in reversed(blunders or ()):
                if not self._is_users_own(record, blunder):
                    continue
                latest.setdefault(blunder.position, (record, blunder))
                game_ids.setdefault(blunder.position, set()).add(record.id)
        due = [
            OwnMistake(record, blunder, len(game_ids[position]))
            for position, (record, blunder) in latest.items()
            if self.progress.is_due(position, record.id, self.today)
        ]

        def priority(mistake: OwnMistake) -> tuple[bool, bool, int]:
            was_lost = mistake.blunder.goal.startswith("L")
            return not mistake.blunder.is_oversight, was_lost, -mistake.times

        return sorted(due, key=priority)

    @property
    def solved(self) -> int:
        """Return how many exercises have been solved on the chosen boards."""
        boards = self.progress.boards.items()
        return sum(board.solved for variant, board in boards if self.boards.allows(variant))

    @property
    def unreviewed(self) -> int:
        """Return how many games have not been searched for blunders yet."""
        return sum(game.blunders is None for game in self.games)

    @property
    def form(self) -> list[str]:
        """Return `W`, `D` or `L` for each recent game against the computer, oldest first."""
        letters = []
        for record, _ in self._own_games[:_GAMES_IN_FORM]:
            winner = record.result.winner
            letters.append(
                "D" if winner is Player.NONE else "W" if winner in record.humans else "L"
            )
        return letters[::-1]

    def trend(self) -> tuple[list[float], int]:
        """Split the latest reviewed games into a few groups of equal size, to show improvement.

        Return each group's mean number of blunders a game, oldest first, and the size of a group.
        """
        counts = [len(blunders) for blunders in self._latest_reviews]
        length = max(1, len(counts) // _POINTS_IN_TREND)
        starts = range(0, len(counts) - length + 1, length)[:_POINTS_IN_TREND]
        return [sum(counts[start : start + length]) / length for start in starts][::-1], length

    def kinds(self) -> Counter[str]:
        """Count the blunders of each kind in the latest reviewed games."""
        return Counter(blunder.kind for blunders in self._latest_reviews for blunder in blunders)

    def _is_users_own(self, record: GameRecord, blunder: StoredBlunder) -> bool:
        """Tell whether a blunder is the user's. Between two people, only the user can say so."""
        card = self.progress.cards.get(blunder.position)
        was_practised = card is not None and card.game == record.id
        return len(record.humans) == 1 or was_practised or blunder.position == self.picked

    @property
    def _latest_reviews(self) -> list[Blunders]:
        """Return the blunders of each of the user's latest reviewed games, newest first."""
        reviews = [blunders for _, blunders in self._own_games if blunders is not None]
        return reviews[:_GAMES_IN_TREND]

    @property
    def _own_games(self) -> list[PastGame]:
        """Return the first ending of each game against the computer, newest first.

        A two-player game is left out, because nothing says which side was the user's.
        """
        first_endings = (game for game in self.games if not game.record.repeat)
        return [game for game in first_endings if len(game.record.humans) == 1]

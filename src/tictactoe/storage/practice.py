"""`practice.json`: when each of your mistakes is due again, and your level at puzzles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

from tictactoe.engine import Rules
from tictactoe.storage.fields import Fields, FormatError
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

"""The opening books: what is proven about the first plies of the rule sets that are slow to solve.

A book is gzipped text. Each line is a board in canonical form, with X as the starter, and the
label of the move that led to it. There are two kinds:

- A full book has the exact label of every board with up to so many marks.
- A strategy book has one proven answer to every move of the opponent's, from the empty board.

`write_books.py` writes them, and `check_books.py` proves the strategies again.
"""

import gzip
from pathlib import Path

from tictactoe.engine import Board, Cell, Player, Position, Rules
from tictactoe.search.labels import DRAW_OR_WIN, UNKNOWN, Label, Result
from tictactoe.search.lines import cells_holding, indexes

FOLDER = Path(__file__).with_name("books")
# The most marks on a board in each full book.
FULL_BOOKS = {
    Rules(4, 3, misere=True): 5,
    Rules(4, 4, misere=True): 3,
    Rules(5, 4): 5,
    Rules(5, 5, misere=True): 5,
}
# What each side's strategy secures, as the label of its first move.
STRATEGY_BOOKS = {
    Rules(5, 3, misere=True): {Player.O: Label(Result.WIN, 24, at_most=True)},
    Rules(5, 4, misere=True): {Player.X: DRAW_OR_WIN, Player.O: DRAW_OR_WIN},
}
MARKS_IN_STRATEGY = 11  # From here the solver is exact.


class Book:
    """The entries for one rule set. The file is read when a board within its range comes up."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._codes: dict[str, str] | None = None
        self._is_strategy = rules in STRATEGY_BOOKS
        # A full book knows nothing of the moves from its last boards; a strategy book does.
        self._too_many = MARKS_IN_STRATEGY + 1 if self._is_strategy else FULL_BOOKS.get(rules, 0)

    def labels(self, board: Board) -> dict[int, Label]:
        """The moves that the book knows something of, by cell index."""
        if board.filled_count >= self._too_many:
            return {}
        # No reply to a strategy's move escapes what that move secured.
        bound = self._entry(board).for_reply() if self._is_strategy else UNKNOWN
        labels = {
            move: self._entry(after(board, move)).combined_with(bound)
            for move in indexes(cells_holding(board, Cell.NONE))
        }
        return {move: label for move, label in labels.items() if label != UNKNOWN}

    def _entry(self, board: Board) -> Label:
        if self._codes is None:
            self._codes = read(self._rules)
        code = self._codes.get(board.canonical_text)
        return Label.from_code(code) if code else UNKNOWN


def after(board: Board, move: int) -> Board:
    """The board once the side to move has taken the cell with this index."""
    return board.place(Position.from_index(move, board.size), board.to_move)


def file_name(rules: Rules) -> str:
    """The book's name inside `FOLDER`."""
    return f"{rules.size}x{rules.size}-k{rules.k}{'-misere' if rules.misere else ''}.txt.gz"


def read(rules: Rules) -> dict[str, str]:
    """A whole book: label codes by board."""
    packed = (FOLDER / file_name(rules)).read_bytes()
    words = gzip.decompress(packed).decode("ascii").split()
    return dict(zip(words[::2], words[1::2], strict=True))

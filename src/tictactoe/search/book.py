"""The opening books: stored results for the first moves of the games that are slowest to solve.

A book is gzipped text. Each line holds a board, in canonical form with X as the starter, and the
label of the move that led to that board. There are two kinds of book:

- A full book has the exact label of every board with up to a certain number of marks.
- A strategy book has one proven answer to every move of the opponent's, from the empty board on.

`write_books.py` writes the books, and `check_books.py` proves the strategies again.
"""

from pathlib import Path

from tictactoe.engine import Board, Player, Position, Rules
from tictactoe.search.labels import DRAW_OR_WIN, UNKNOWN, Label, Result
from tictactoe.search.lines import legal_moves

FOLDER = Path(__file__).with_name("books")
# The most marks on any board in each full book.
FULL_BOOKS = {
    Rules(4, 3, misere=True): 5,
    Rules(4, 4, misere=True): 3,
    Rules(5, 4): 5,
    Rules(5, 5, misere=True): 5,
}
# What each side's strategy is sure to get, as the label of that side's first move.
STRATEGY_BOOKS = {
    Rules(5, 3, misere=True): {Player.O: Label(Result.WIN, 24, at_most=True)},
    Rules(5, 4, misere=True): {Player.X: DRAW_OR_WIN, Player.O: DRAW_OR_WIN},
}
# The most marks on any board in a strategy book. From there on, the solver is exact.
MARKS_IN_STRATEGY = 11


class Book:
    """The opening book for one rule set. Its file is read only when a board needs it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._codes: dict[str, str] | None = None
        self._is_strategy = rules in STRATEGY_BOOKS
        # A full book has no labels for the moves from its fullest boards. A strategy book has
        # some, since the label of the strategy's move limits what any reply can achieve.
        self._too_many_marks = (
            MARKS_IN_STRATEGY + 1 if self._is_strategy else FULL_BOOKS.get(rules, 0)
        )

    def labels(self, board: Board) -> dict[int, Label]:
        """Return the label of each move that the book knows something about, by cell index."""
        if board.filled_count >= self._too_many_marks:
            return {}
        # After a strategy's move, no reply can do better than the strategy allows.
        bound = self._look_up(board).for_reply() if self._is_strategy else UNKNOWN
        labels = {
            move: self._look_up(board_after(board, move)).combined_with(bound)
            for move in legal_moves(board)
        }
        return {move: label for move, label in labels.items() if label != UNKNOWN}

    def _look_up(self, board: Board) -> Label:
        """Return the label of the move that led to `board`, or `UNKNOWN` if the book lacks it."""
        if self._codes is None:
            self._codes = read_book(self._rules)
        code = self._codes.get(board.canonical_text)
        return Label.from_code(code) if code else UNKNOWN


def board_after(board: Board, move: int) -> Board:
    """Return the board after the side to move has taken the cell with the index `move`."""
    return board.place(Position.from_index(move, board.size), board.to_move)


def file_name(rules: Rules) -> str:
    """Return the name of the file in `FOLDER` that holds the book for `rules`."""
    return f"{rules.size}x{rules.size}-k{rules.k}{'-misere' if rules.misere else ''}.txt.gz"


def read_book(rules: Rules) -> dict[str, str]:
    """Read the book for `rules`, and return its label codes by the canonical text of each board."""
    import gzip  # Most runs read no book, and importing this would slow their start-up.

    with gzip.open(FOLDER / file_name(rules), "rt", encoding="ascii") as file:
        words = file.read().split()
    return dict(zip(words[::2], words[1::2], strict=True))

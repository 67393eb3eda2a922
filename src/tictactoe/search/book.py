"""The opening books: labels for the first plies of the rule sets that are slow to solve.

A book is gzipped text. Each line is a board in canonical form, with X as the starter, and the
label of the move that led to it. `python -m tictactoe.search.write_books` writes them.
"""

from functools import cache

from tictactoe.engine import Board, Position, Rules
from tictactoe.search.labels import Label

# Each book holds every board with up to this many marks.
MARKS_IN_BOOK = {
    Rules(4, 3, misere=True): 5,
    Rules(4, 4, misere=True): 3,
    Rules(5, 4): 5,
    Rules(5, 5, misere=True): 5,
}


def file_name(rules: Rules) -> str:
    """The book's name inside the package's `books` folder."""
    return f"{rules.size}x{rules.size}-k{rules.k}{'-misere' if rules.misere else ''}.txt.gz"


def covers(board: Board) -> bool:
    """Does a book hold the label of every move from here?"""
    return board.filled_count < MARKS_IN_BOOK.get(board.rules.variant, 0)


def entry_key(board: Board, move: int) -> str:
    """The board after `move`, as a book spells it."""
    return board.place(Position.from_index(move, board.size), board.to_move).canonical_text


def look_up(board: Board, move: int) -> Label:
    """The label of a move from a board that a book `covers`."""
    return Label.from_code(load(board.rules.variant)[entry_key(board, move)])


@cache
def load(rules: Rules) -> dict[str, str]:
    """A whole book: label codes by board."""
    # Imported here, so that a program which opens no book does not pay for them.
    import gzip
    from importlib.resources import files

    packed = (files("tictactoe.search") / "books" / file_name(rules)).read_bytes()
    words = gzip.decompress(packed).decode("ascii").split()
    return dict(zip(words[::2], words[1::2], strict=True))

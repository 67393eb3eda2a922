"""Writes the opening books with the solver itself: `python -m tictactoe.search.write_books`."""

import gzip
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tictactoe.engine import Board, Rules, available_moves
from tictactoe.search import book
from tictactoe.search.root import Root
from tictactoe.search.solver import shared_prover


def openings(rules: Rules, marks: int) -> dict[str, tuple[Board, int]]:
    """For each book entry with up to `marks` marks, one board and move that lead to it."""
    entries: dict[str, tuple[Board, int]] = {}
    boards = [Board.empty(rules)]
    for _ in range(marks):
        next_boards = []
        for board in boards:
            for position in available_moves(board):
                move = position.to_index(rules.size)
                if (key := book.entry_key(board, move)) not in entries:
                    entries[key] = board, move
                    next_boards.append(board.place(position, board.to_move))
        boards = next_boards
    return entries


def write_book(rules: Rules, marks: int, folder: Path) -> Path:
    """Solve every entry, on all cores, and write the book."""
    entries = openings(rules, marks)
    with ProcessPoolExecutor() as pool:
        codes = pool.map(_solve_entry, entries.values(), chunksize=32)
        lines = sorted(f"{key} {code}\n" for key, code in zip(entries, codes, strict=True))
    path = folder / book.file_name(rules)
    # With no timestamp in it, the same book is the same bytes.
    path.write_bytes(gzip.compress("".join(lines).encode("ascii"), mtime=0))
    return path


def _solve_entry(entry: tuple[Board, int]) -> str:
    board, move = entry
    return Root(board, shared_prover(board.rules)).label(move).code


if __name__ == "__main__":
    for book_rules, book_marks in book.MARKS_IN_BOOK.items():
        written = write_book(book_rules, book_marks, Path(__file__).with_name("books"))
        print(f"{written.name}: {written.stat().st_size:,} bytes", file=sys.stderr)

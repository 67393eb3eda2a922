"""Writes the opening books with the solver itself: `python -m tictactoe.search.write_books`.

On two cores that takes about 35 minutes, and up to 4 GB a core. `--only NAME` writes one book.
"""

import argparse
import gzip
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tictactoe.engine import Board, Player, Rules
from tictactoe.engine.tactics import safe_cells
from tictactoe.search import book
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.misere import mirroring_move
from tictactoe.search.exact.prover import Prover, ProverRoot
from tictactoe.search.labels import Label
from tictactoe.search.lines import legal_moves
from tictactoe.search.potential import likeliest_first

# A proof from the empty board is many times slower if its cache overflows. This one can take 4 GB.
LARGE_CACHE = 1 << 22


def full_book(rules: Rules, marks: int) -> dict[str, Label]:
    """Return the exact label of every board with up to `marks` marks, by its canonical text."""
    entries: dict[str, Label] = {}
    prover = new_prover(rules, LARGE_CACHE)

    def add_moves_from(board: Board) -> None:
        root = ProverRoot(board, prover)
        for move in legal_moves(board):
            after = book.board_after(board, move)
            if (key := after.canonical_text) not in entries:
                entries[key] = root.label(move)
                if after.filled_count < marks:
                    add_moves_from(after)

    add_moves_from(Board.empty(rules))
    return entries


def strategy_book(rules: Rules, goals: dict[Player, Label], marks: int) -> dict[str, Label]:
    """Return a misère strategy for each side in `goals`, as labels by a board's canonical text.

    It holds the boards, with up to `marks` marks, that the side moves to in order to get its goal.
    """
    entries: dict[str, Label] = {}
    prover = new_prover(rules, LARGE_CACHE)

    def add_answer(board: Board, goal: Label) -> None:
        # A move to a board that is already in the book needs no proof, and keeps the book small.
        moves = likeliest_first(board)
        if not any(book.board_after(board, move).canonical_text in entries for move in moves):
            add(book.board_after(board, proven_move(board, goal, prover)), goal)

    def add(board: Board, label: Label) -> None:
        entries[board.canonical_text] = label
        if board.filled_count + 2 <= marks:
            for replied in safe_replies(board):
                add_answer(replied, label.for_reply().for_reply())

    if Player.X in goals:
        add_answer(Board.empty(rules), goals[Player.X])
    if Player.O in goals:
        # Enter the empty board as if O had moved to it, two plies before O's first move.
        add(Board.empty(rules), goals[Player.O].for_previous_move().for_previous_move())
    return entries


def safe_replies(board: Board) -> Iterator[Board]:
    """Yield the board after each move that does not lose at once in misère."""
    return (board.place(cell, board.to_move) for cell in safe_cells(board, board.to_move))


def proven_move(board: Board, goal: Label, prover: Prover) -> int:
    """Return the cell index of the likeliest move that is proven to achieve `goal`."""
    if goal.worst == 0 and (mirroring := mirroring_move(board)) is not None:
        return mirroring
    root = ProverRoot(board, prover)
    for move in likeliest_first(board):
        if root.achieves(move, goal):
            return move
    raise ValueError(f"No move from {board:compact} achieves {goal.code}.")


def save(entries: dict[str, Label], path: Path) -> None:
    """Write a book to `path`, with no timestamp, so that equal books are equal files."""
    lines = sorted(f"{key} {label.code}\n" for key, label in entries.items())
    path.write_bytes(gzip.compress("".join(lines).encode("ascii"), mtime=0))


def _write(rules: Rules) -> str:
    """Work out and save the book for `rules`, and return a line that reports its size."""
    if rules in book.FULL_BOOKS:
        entries = full_book(rules, book.FULL_BOOKS[rules])
    else:
        entries = strategy_book(rules, book.STRATEGY_BOOKS[rules], book.MARKS_IN_STRATEGY)
    path = book.FOLDER / book.file_name(rules)
    save(entries, path)
    return f"{path.name}: {len(entries):,} boards, {path.stat().st_size:,} bytes"


def main() -> None:
    """Write the books that are named, or all of them, one on each core."""
    books = {book.file_name(rules): rules for rules in [*book.STRATEGY_BOOKS, *book.FULL_BOOKS]}
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--only", choices=books, action="append")
    chosen = [books[name] for name in parser.parse_args().only or books]
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        for report in pool.map(_write, chosen):
            print(report, file=sys.stderr)


if __name__ == "__main__":
    main()

"""Writes the opening books with the solver itself: `python -m tictactoe.search.write_books`."""

import argparse
import gzip
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tictactoe.engine import Board, Player, Rules
from tictactoe.engine.tactics import safe_cells
from tictactoe.search import book
from tictactoe.search.estimate import likeliest_first
from tictactoe.search.labels import Label
from tictactoe.search.mirroring import mirroring_move
from tictactoe.search.prover import Prover
from tictactoe.search.root import Root, new_prover

# A proof from the empty board is many times slower if its cache overflows. This is about 4 GB.
LARGE_CACHE = 1 << 22


def full_book(rules: Rules, marks: int) -> dict[str, Label]:
    """The exact label of every board with up to `marks` marks."""
    entries: dict[str, Label] = {}
    prover = new_prover(rules, LARGE_CACHE)

    def add_moves_from(board: Board) -> None:
        root = Root(board, prover)
        for move in root.moves:
            after = book.after(board, move)
            if (key := after.canonical_text) not in entries:
                entries[key] = root.label(move)
                if after.filled_count < marks:
                    add_moves_from(after)

    add_moves_from(Board.empty(rules))
    return entries


def strategy_book(rules: Rules, goals: dict[Player, Label], marks: int) -> dict[str, Label]:
    """For misère: the boards with up to `marks` marks that a side steers for, to reach its goal."""
    entries: dict[str, Label] = {}
    prover = new_prover(rules, LARGE_CACHE)

    def add_answer(board: Board, goal: Label) -> None:
        # A move that joins a line already in the book needs no proof, and keeps the book small.
        moves = likeliest_first(board)
        if not any(book.after(board, move).canonical_text in entries for move in moves):
            add(book.after(board, proven_move(board, goal, prover)), goal)

    def add(board: Board, label: Label) -> None:
        entries[board.canonical_text] = label
        if board.filled_count + 2 <= marks:
            for replied in safe_replies(board):
                add_answer(replied, label.for_reply().for_reply())

    if Player.X in goals:
        add_answer(Board.empty(rules), goals[Player.X])
    if Player.O in goals:
        # As if O had made the move that led to the empty board.
        add(Board.empty(rules), goals[Player.O].for_previous_move().for_previous_move())
    return entries


def safe_replies(board: Board) -> Iterator[Board]:
    """The board after each move that does not lose at once."""
    return (board.place(cell, board.to_move) for cell in safe_cells(board, board.to_move))


def proven_move(board: Board, goal: Label, prover: Prover) -> int:
    """The likeliest move that achieves `goal`."""
    if goal.worst == 0 and (mirroring := mirroring_move(board)) is not None:
        return mirroring
    root = Root(board, prover)
    for move in likeliest_first(board):
        if root.achieves(move, goal):
            return move
    raise ValueError(f"No move from {board:compact} achieves {goal.code}.")


def save(entries: dict[str, Label], path: Path) -> None:
    """Write a book. With no timestamp in it, the same book is the same bytes."""
    lines = sorted(f"{key} {label.code}\n" for key, label in entries.items())
    path.write_bytes(gzip.compress("".join(lines).encode("ascii"), mtime=0))


def _write(rules: Rules) -> str:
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

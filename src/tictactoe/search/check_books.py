"""Proves the strategy books: `python -m tictactoe.search.check_books`.

From the empty board, it follows every move that the book offers and every reply of the opponent's.
At the book's edge, where its entries stop, the prover checks the last move. From there on, the
solver is exact. It takes about 8 minutes on two cores, so the tests check only a sample.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor

from tictactoe.engine import Board, Outcome, Player, Rules, check_winner
from tictactoe.search.book import STRATEGY_BOOKS, Book, board_after
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.prover import ProverRoot
from tictactoe.search.labels import Label
from tictactoe.search.solver import is_exact
from tictactoe.search.write_books import LARGE_CACHE, safe_replies

Replies = Callable[[Board], Iterable[Board]]


class FaultyBookError(Exception):
    """Raised when a book has no answer to some move, or a wrong answer."""


def check(rules: Rules, side: Player, goal: Label, replies: Replies = safe_replies) -> int:
    """Prove that the book gets `goal` for `side`, against every board that `replies` yields.

    Return the number of positions proven at the book's edge, or raise `FaultyBookError`.
    """
    book, prover = Book(rules), new_prover(rules, LARGE_CACHE)
    seen: set[str] = set()

    def edges(board: Board) -> Iterator[tuple[Board, int, Label]]:
        """Follow the book from `board`, and yield each board, move and label where it ends."""
        answers = {
            move: label for move, label in book.labels(board).items() if label.worst >= goal.worst
        }
        if not answers:
            raise FaultyBookError(f"{rules}: the book has no answer to {board:compact}.")
        for move, label in answers.items():
            answered = board_after(board, move)
            if answered.canonical_text not in seen:
                seen.add(answered.canonical_text)
                is_over = check_winner(answered) is not Outcome.IN_PROGRESS
                if is_over or is_exact(answered, after_plies=1):
                    yield board, move, label
                else:
                    for replied in replies(answered):
                        yield from edges(replied)

    empty, proven = Board.empty(rules), 0
    for start in [empty] if side is empty.to_move else replies(empty):
        for board, move, label in edges(start):
            if not ProverRoot(board, prover).achieves(move, label):
                answered = board_after(board, move)
                raise FaultyBookError(f"{rules}: {answered:compact} is not {label.code}.")
            proven += 1
    return proven


def main() -> None:
    """Check every strategy, one on each core."""
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        checks = {
            f"{rules}, {side}: {goal.results}": pool.submit(check, rules, side, goal)
            for rules, goals in STRATEGY_BOOKS.items()
            for side, goal in goals.items()
        }
        try:
            for claim, proven in checks.items():
                print(f"{claim}. {proven.result():,} positions proven at the edge.", flush=True)
        except FaultyBookError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()

"""Finding the line of best play behind a label such as "Win in 5", to show it to the user.

A search keeps only the label, and not the moves that prove it. So each move of the line is found
by searching again, for any move that achieves the label that the position must have.
"""

from collections.abc import Sequence
from functools import cached_property

from tictactoe.engine import Board, Outcome, Position, Rules, check_winner
from tictactoe.engine.tactics import completing_cells
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.misere import mirroring_move
from tictactoe.search.exact.prover import Prover, ProverRoot
from tictactoe.search.labels import Label, Result
from tictactoe.search.potential import likeliest_first
from tictactoe.search.selective.search import Root, Search
from tictactoe.search.solver import SHARED_SOLVER, is_exact

# The node limits of the first and the last round of `_prove_again`.
_FIRST_ALLOWANCE, _LAST_ALLOWANCE = 400, 102_400
# A prover's node takes about as long as this many nodes of the selective search.
_PROVER_NODE_COST = 8


def perfect_line(board: Board, move: Position, label: Label) -> tuple[Position, ...]:
    """Return best play from after `move` to the end of the game, given that move's `label`.

    The line is empty if the label is not proven. After a label "in at most N" the game may end
    sooner, and the line stops early if the label rests on more than one search can prove.
    """
    return ProofFollower(board.rules).line(board, move, label)


class ProofFollower:
    """Finds the line of best play that achieves a label, by searching again at each move.

    It keeps its proofs, so one follower is quicker for all the lines of a game.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def line(self, board: Board, move: Position, label: Label) -> tuple[Position, ...]:
        """Return best play from after `move` to the end of the game, as `perfect_line` does."""
        line: list[Position] = []
        board = board.place(move, board.to_move)
        while label.is_proven and check_winner(board) is Outcome.IN_PROGRESS:
            label = label.for_reply()
            step = self.next_move(board, label, prefer=())
            if step is None:
                break
            line.append(step)
            board = board.place(step, board.to_move)
        return tuple(line)

    def next_move(self, board: Board, value: Label, prefer: Sequence[Position]) -> Position | None:
        """Return a move that achieves the position's `value`, or None if none is found.

        It tries the moves in `prefer` first, then any blocks, and then the rest by potential.
        """
        blocks = [] if board.rules.misere else completing_cells(board, board.to_move.opponent)
        order = [move.to_index(board.size) for move in (*prefer, *blocks)] + likeliest_first(board)
        move = self._first_to_achieve(board, value, order)
        return None if move is None else Position.from_index(move, board.size)

    def _first_to_achieve(self, board: Board, value: Label, order: list[int]) -> int | None:
        """Return a move that achieves `value`: the first in `order`, or the easiest to prove."""
        if is_exact(board):
            best = [move.to_index(board.size) for move in SHARED_SOLVER.solve(board).choices]
            return next(move for move in order if move in best)
        if value.result is Result.LOSS and value.at_most:
            return self._longest_defence(board, order)
        in_book = SHARED_SOLVER.book(board.rules).labels(board)
        for move in order:
            if move in in_book and in_book[move].rank >= value.rank:
                return move
        if value.worst == 0 and (mirroring := mirroring_move(board)) is not None:
            return mirroring
        return self._prove_again(board, value, order)

    def _longest_defence(self, board: Board, order: list[int]) -> int:
        """Return the move in a lost position that a short search finds to lose most slowly."""
        if board.rules.misere:
            root = ProverRoot(board, self._prover)
            return next((move for move in order if not root.ends_within(move, 1)), order[0])
        selective, lengths = Root(board, self._search), dict[int, int]()
        for move in dict.fromkeys(order):
            short = (selective.label_within(move, plies) for plies in (2, 4, 6))
            plies = next((label.plies for label in short if label.plies), None)
            if plies is None:  # This loss is longer than any short one, and that is enough.
                return move
            lengths[move] = plies
        return max(lengths, key=lengths.__getitem__)

    def _prove_again(self, board: Board, value: Label, order: list[int]) -> int | None:
        """Search for a move that achieves `value`, and return it, or None if that costs too much.

        Some search proved the value cheaply for some move, but it is not known which, and the
        wrong one may be very costly. So each is tried in turn, with a node limit that grows each
        round.
        """
        root, allowance = ProverRoot(board, self._prover), _FIRST_ALLOWANCE
        while allowance <= _LAST_ALLOWANCE:
            if value.result is Result.WIN and value.plies and not board.rules.misere:
                selective = Root(board, self._search)
                if (win := selective.find_win(order, allowance, value.plies)) is not None:
                    return win
                # `find_win` misses a win that needs a quiet move.
                win, _ = selective.choose(order, allowance, value.plies)
                if selective.label(win).rank >= value.rank:
                    return win
            for place, move in enumerate(order, start=1):
                with self._prover.meter.allowing(allowance // _PROVER_NODE_COST // place):
                    if root.achieves(move, value):
                        return move
            allowance *= 4
        return None

    @cached_property
    def _prover(self) -> Prover:
        return new_prover(self._rules)

    @cached_property
    def _search(self) -> Search:
        return Search(self._rules)

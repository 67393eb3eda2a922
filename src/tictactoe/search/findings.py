"""What is known so far about a position that is too large to solve outright.

Each search adds to the `Findings` as it goes, so one that runs out of nodes loses nothing that it
has proven. Throughout, a move is a cell index.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tictactoe.engine import Board, Cell, Player
from tictactoe.engine.geometry import symmetries
from tictactoe.search.exact.prover import result_after
from tictactoe.search.labels import UNKNOWN, Label, Result, SearchStats
from tictactoe.search.lines import legal_moves, representatives
from tictactoe.search.potential import likeliest_first
from tictactoe.search.solution import Solution, by_position


class Findings:
    """What has been found so far about the moves of one unfinished position.

    Attributes:
        board: The position in its canonical form. That is the one searched, so that a mirror
            image, or the other colour, gets the same answer.
        best_only: Whether only a best move is wanted, so that the search may stop once it has one.
        labels: The label of one move from each set of mirror images, likeliest first.
        scores: The selective search's score for each move that it has ranked.
        searched: Every forced win or loss within this many plies has been found.
    """

    def __init__(self, board: Board, known: Iterable[tuple[int, Label]], best_only: bool) -> None:
        text, canonical = board.starter_as_x, board.canonical_text
        self.board = Board(tuple(map(Cell, canonical)), replace(board.rules, first=Player.X))
        self.best_only = best_only
        self.searched = 0
        self.scores: dict[int, int] = {}
        firsts = representatives(self.board)
        self.labels = {
            move: UNKNOWN for move in likeliest_first(self.board) if firsts[move] == move
        }
        sources = next(
            order for order in symmetries(board.size) if [text[at] for at in order] == [*canonical]
        )
        self._given = board
        self._searched_as = {move: firsts[sources.index(move)] for move in legal_moves(board)}
        for move, label in known:
            self.learn(self._searched_as[move], label)

    def solution(self, stats: SearchStats, guesses: bool = True) -> Solution:
        """Return the findings as the solution of the board that was given."""
        board, moves = self._given, self._searched_as.items()
        labels = by_position(board, {move: self.labels[twin] for move, twin in moves})
        scores = {move: self.scores[twin] for move, twin in moves if twin in self.scores}
        return Solution(board, labels, stats, self.searched, guesses, by_position(board, scores))

    def learn(self, move: int, label: Label) -> None:
        """Add what `label` proves to what is known about `move`."""
        self.labels[move] = self._tightened(self.labels[move].combined_with(label))

    def deepen(self, label_within: Callable[[int, int], Label], most_plies: int) -> None:
        """Look for forced wins and losses, one ply deeper at a time, up to `most_plies`.

        `label_within(move, plies)` must miss none, so that the first one found is the shortest.
        """
        while self.searched < most_plies and not self._is_best_move_known():
            plies = self.searched + 1
            result = result_after(plies, self.board.rules.misere)
            for move, label in self.labels.items():
                may_come_sooner = label.at_most and label.result is result
                if may_come_sooner or self.is_open(move, result):
                    self.learn(move, label_within(move, plies))
            self.searched = plies
            self.labels |= {move: self._tightened(label) for move, label in self.labels.items()}

    def is_open(self, move: int, result: Result) -> bool:
        """Tell whether it is still unknown if `move` leads to `result`."""
        label = self.labels[move]
        return not label.is_proven and label.ruled_out is not result

    def has_win(self) -> bool:
        """Tell whether some move is proven to win."""
        return any(label.result is Result.WIN for label in self.labels.values())

    def surviving_moves(self) -> list[int]:
        """Return the moves that are not proven to lose."""
        return [move for move, label in self.labels.items() if label.result is not Result.LOSS]

    def is_choice_made(self) -> bool:
        """Tell whether only a best move is wanted, and a move wins or all the others lose."""
        return self.best_only and (self.has_win() or len(self.surviving_moves()) == 1)

    def _is_best_move_known(self) -> bool:
        """Tell whether the choice is made, and no other move might win sooner."""
        wins = [label for label in self.labels.values() if label.result is Result.WIN]
        return self.is_choice_made() and (not wins or any(label.is_exact for label in wins))

    def _tightened(self, label: Label) -> Label:
        """Return `label` with its length made exact, if every shorter length has been searched."""
        # One side's wins differ in length by an even number of plies.
        if label.at_most and label.plies and label.plies - 2 <= self.searched:
            return replace(label, at_most=False)
        return label

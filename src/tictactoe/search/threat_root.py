"""Turning the threat search's answers into labels for the moves of one position."""

from functools import partial

from tictactoe.engine import Board
from tictactoe.search.labels import UNKNOWN, Label, Result
from tictactoe.search.threats import NEVER, ThreatSearch, deepen


class ThreatRoot:
    """An unfinished position of normal play, and the search to ask. A move is a cell's index."""

    def __init__(self, board: Board, search: ThreatSearch) -> None:
        self.rules = board.rules
        self.search = search
        self.own = search.counters.marks(board, board.to_move)
        self.opposing = search.counters.marks(board, board.to_move.opponent)
        self.empty = search.counters.empty(self.own, self.opposing)
        self._wins_at_once = search.tactics(self.own, self.opposing, self.empty).threats
        self._must_block = search.tactics(self.opposing, self.own, self.empty).threats

    def label_within(self, move: int, plies: int) -> Label:
        """A win within an odd number of plies, or a loss within an even one, if it finds that."""
        moves = (plies + 1) // 2
        if plies % 2:
            needed = self._moves_to_win(move, moves, quiet=0)
            return _win(needed if needed <= moves else None)
        needed = self._moves_to_lose(move, moves)
        return _loss(needed if needed <= moves else None)

    def find_win(
        self, candidates: list[int], quiet: int = 0, plies: int = NEVER
    ) -> dict[int, Label]:
        """The first of the `candidates` that is found to win, with its label; or nothing."""
        winner = []

        def search(limit: int) -> int:
            least = NEVER
            for move in candidates:
                least = min(least, self._moves_to_win(move, limit, quiet))
                if least <= limit:
                    winner.append(move)
                    break
            return least

        needed = deepen(search, (plies + 1) // 2)
        return {move: _win(needed) for move in winner}

    def find_loss(self, move: int) -> Label:
        """Look for the opponent's win after a move, at any length."""
        return _loss(deepen(partial(self._moves_to_lose, move)))

    def _moves_to_win(self, move: int, moves: int, quiet: int) -> int:
        cell = 1 << move
        if cell & self._wins_at_once:
            return 1
        if self._must_block & ~cell:
            return NEVER
        own = self.own + self.search.counters.steps[move]
        return 1 + self.search.defend(own, self.opposing, self.empty ^ cell, moves - 1, quiet)

    def _moves_to_lose(self, move: int, moves: int) -> int:
        cell = 1 << move
        if cell & self._wins_at_once:
            return NEVER
        if self._must_block & ~cell:
            return 1
        own = self.own + self.search.counters.steps[move]
        return self.search.attack(self.opposing, own, self.empty ^ cell, moves, 0)


def _win(moves: int | None) -> Label:
    return Label(Result.WIN, 2 * moves - 1, at_most=True) if moves else UNKNOWN


def _loss(moves: int | None) -> Label:
    return Label(Result.LOSS, 2 * moves, at_most=True) if moves else UNKNOWN

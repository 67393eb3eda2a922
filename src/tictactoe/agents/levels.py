"""The levels below `impossible`, and the ladder that they make on each board.

A ply is one move by one side.
"""

from collections.abc import Sequence
from random import Random

from tictactoe.agents.protocol import ensure_rng
from tictactoe.engine import Board, Cell, GameState, Position, Rules, tactics
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.geometry import all_positions
from tictactoe.search import Result, SearchStats, solve
from tictactoe.search.labels import top_ranked
from tictactoe.search.potential import move_potentials
from tictactoe.search.solution import moves_when_lost

# Every level, easiest first.
LEVELS = ("beginner", "casual", "club", "expert", "impossible")

_CASUAL_PERFECT_SHARE = 0.6
# From this size up, a move far from every mark looks absurd, so random moves stay near the marks.
_LARGE_SIZE = 6
# A move that looks less than half as good as the most natural one is never played.
_LEAST_APPEAL = 0.5


def ladder(rules: Rules) -> tuple[str, ...]:
    """Return the names of the levels that differ in strength under `rules`, easiest first.

    `club` and `expert` need a board on which long combinations decide games. Elsewhere they score
    about as well as `impossible`: the starter wins at once if k is 3, and a line that is long for
    its board is too easy to block.

    >>> ladder(Rules(3)), len(ladder(Rules(9)))
    (('beginner', 'casual', 'impossible'), 5)
    """
    if rules.misere or rules.k == 4:
        has_combinations = rules.size >= 5
    else:
        has_combinations = rules.k == 5 and rules.size >= 7
    return LEVELS if has_combinations else ("beginner", "casual", "impossible")


class BeginnerAgent:
    """An agent that takes a win if it has one, and otherwise plays at random."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(tactics.wins(state) or _random_candidates(state))


class CasualAgent:
    """An agent that always wins or blocks if it can.

    Otherwise it plays the solver's best move 60% of the time, and a random move the rest.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self.last_stats: SearchStats | None = None
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        self.last_stats = SearchStats()
        if urgent := tactics.wins(state) or tactics.blocks(state):
            return self._rng.choice(urgent)
        if self._rng.random() >= _CASUAL_PERFECT_SHARE:
            return self._rng.choice(_random_candidates(state))
        solution = solve(state.board, best_only=True)
        self.last_stats = solution.stats
        return self._rng.choice(solution.choices)


class ShortSightedAgent:
    """An agent that calculates a few plies ahead, and beyond that plays what looks natural.

    It takes the fastest win that it sees, and avoids every loss that it sees. So it errs as a
    person does: it overlooks a long combination, but never a short one.

    Args:
        sight: How many plies it sees, counting its own move. With 4 it answers an open three,
            and with 6 it also stops a move that would make two open threes.
        sharpness: How strongly it prefers the cells that build or block the most lines. The
            higher the number, the stronger and the less varied its play.
    """

    def __init__(self, sight: int, sharpness: float, rng: Random | None = None) -> None:
        self.last_stats: SearchStats | None = None
        self._sight = sight
        self._sharpness = sharpness
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        board = state.board
        solution = solve(board, horizon=self._sight, best_only=True)
        self.last_stats = solution.stats
        moves = tuple(top_ranked(solution.labels))
        if solution.value.result is Result.LOSS:
            moves = moves_when_lost(board, moves)
        appeals = _natural_moves(board, moves)
        weights = [appeal**self._sharpness for appeal in appeals.values()]
        return self._rng.choices(list(appeals), weights)[0]


def _natural_moves(board: Board, moves: Sequence[Position]) -> dict[Position, float]:
    """Return the `moves` that a person would consider, each with its appeal.

    The appeal comes from the cell's potential. It is 1 for the move that looks best, and less for
    the others.
    """
    potentials = move_potentials(board)
    # In misère a potential is negative, so each is measured from just below the lowest.
    floor = min(potentials.values()) - 1
    heights = {move: potentials[move.to_index(board.size)] - floor for move in moves}
    top = max(heights.values())
    return {move: height / top for move, height in heights.items() if height / top >= _LEAST_APPEAL}


def _random_candidates(state: GameState) -> list[Position]:
    """Return the cells that a random move is drawn from.

    On a large board the cells are next to a mark or, for the first move, around the centre.
    """
    board, moves = state.board, tactics.playable(state)
    if board.size < _LARGE_SIZE:
        return moves
    marks = [cell for cell in all_positions(board.size) if board[cell] is not Cell.NONE]
    anchors = marks or [Position(board.size // 2, board.size // 2)]
    near = [
        move
        for move in moves
        if any(abs(move.row - cell.row) <= 1 and abs(move.col - cell.col) <= 1 for cell in anchors)
    ]
    return near or moves

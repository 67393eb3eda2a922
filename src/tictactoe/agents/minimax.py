"""Minimax with alpha-beta pruning and a cache, and the agent that plays by it.

Every value is from X's point of view: X picks the greatest, and O the least. A ply is one move by
one side. ALGORITHMS.md works through an example.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from random import Random

from tictactoe.agents.protocol import ensure_rng
from tictactoe.engine import Board, GameState, Outcome, Player, Position, check_winner
from tictactoe.engine.game import require_unfinished
from tictactoe.errors import AgentError
from tictactoe.search import SearchStats, solve
from tictactoe.search.solution import moves_when_lost

INFINITY = 100  # No board has enough cells for a value this large.
_SIGN = {Player.X: 1, Player.O: -1, Player.NONE: 0}
_EASY_RANDOM_SHARE = 0.4
_MEDIUM_DEPTH = 2
_ONE_CACHE_HIT = SearchStats(cache_hits=1)

# A function that takes a board, a depth, alpha and beta, and returns the board's value.
Search = Callable[[Board, int, int, int], int]

# A tournament meets the same few thousand boards again and again, so each is searched once.
_known_best_moves: dict[tuple[Board, int | None], tuple[Position, ...]] = {}


@lru_cache(maxsize=100_000)
def alpha_beta(board: Board, depth: int, alpha: int, beta: int, watch: Search | None = None) -> int:
    """Return the value of `board` when both sides play their best for up to `depth` plies.

    A win for X is positive and a win for O negative. Its size is 1 plus the number of cells
    left empty, so a faster win counts for more. A draw, or a game that is unfinished at the depth
    limit, is 0.

    `alpha` and `beta` are the window: by choosing other moves earlier, X can already get at least
    `alpha`, and O can hold X to at most `beta`. A result strictly between them is exact. A result
    of `alpha` or less is only an upper bound on the true value, and one of `beta` or more is only
    a lower bound. Either is enough to show that one side will avoid this board.

    The cache is sound because its key is every argument, and the result depends on nothing else.
    If the key were the board alone, a bound that was found in a narrow window could be returned
    to a caller with a wider window, which would take it for the exact value.

    `watch`, if given, is called in place of each recursive call. Play never uses it: it lets
    `solve --tree` and `solve --compare` record the search.

    >>> alpha_beta(Board.parse("XO.|.X.|..O"), 5, -INFINITY, INFINITY)
    3
    """
    outcome = check_winner(board)
    if outcome is not Outcome.IN_PROGRESS or depth == 0:
        return _SIGN[outcome.winner] * (board.empty_count + 1)
    search, mover = watch or alpha_beta, board.to_move
    best = -INFINITY if mover is Player.X else INFINITY
    for move in board.empty_positions:
        value = search(board.place(move, mover), depth - 1, alpha, beta)
        if mover is Player.X:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break  # The opponent has a better choice earlier on, so the other moves do not matter.
    return best


def best_moves(board: Board, depth: int | None = None) -> tuple[Position, ...]:
    """Return every move that is best for the side to move, looking `depth` plies ahead.

    With no `depth` the search goes to the end of the game.

    >>> [str(move) for move in best_moves(Board.parse("X..|.O.|..X"))]
    ['B1', 'A2', 'C2', 'B3']
    """
    mover, plies = board.to_move, depth or board.empty_count
    # Each move gets the widest window, so that its value is exact. In a narrower window, a worse
    # move could return a bound that equals the best value, and so look like a tie.
    values = {
        move: _SIGN[mover] * alpha_beta(board.place(move, mover), plies - 1, -INFINITY, INFINITY)
        for move in board.empty_positions
    }
    best = max(values.values())
    moves = tuple(move for move in values if values[move] == best)
    # A side that must lose still blocks a threat, in case the opponent overlooks the win.
    return moves_when_lost(board, moves) if best < 0 else moves


class Difficulty(StrEnum):
    """How well `MinimaxAgent` plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class MinimaxAgent:
    """An agent that takes the fastest win, or else a draw, or else the slowest loss.

    It picks at random among equal moves. Hard searches to the end of the game, and medium two
    plies ahead; `depth` sets any other limit. Easy plays a random move 40% of the time, and
    otherwise plays as hard does. After each move, `last_stats` holds the number of positions
    that were searched, and of cache hits.
    """

    def __init__(
        self,
        difficulty: Difficulty | str = Difficulty.HARD,
        depth: int | None = None,
        rng: Random | None = None,
    ) -> None:
        if difficulty not in list(Difficulty):
            raise AgentError(f"The difficulty must be easy, medium or hard, not {difficulty!r}.")
        if depth is not None and depth < 1:
            raise AgentError(f"The depth must be at least 1, not {depth}.")
        self.difficulty = Difficulty(difficulty)
        self.depth = depth or (_MEDIUM_DEPTH if difficulty == Difficulty.MEDIUM else None)
        self.last_stats: SearchStats | None = None
        self._random_share = _EASY_RANDOM_SHARE if difficulty == Difficulty.EASY else 0.0
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        board = state.board
        if self._random_share and self._rng.random() < self._random_share:
            moves, self.last_stats = board.empty_positions, SearchStats()
        elif board.rules.size == 3:
            moves, self.last_stats = _search_and_count(board, self.depth)
        else:
            # Plain alpha-beta is too slow above 3x3. The solver in `search/` prunes far more.
            solution = solve(board, horizon=self.depth, best_only=True)
            moves, self.last_stats = solution.choices, solution.stats
        return self._rng.choice(moves)


def _search_and_count(board: Board, depth: int | None) -> tuple[tuple[Position, ...], SearchStats]:
    """Return the best moves, and the work of finding them.

    Each miss in the cache of `alpha_beta` counts as one node, which is one position searched.
    """
    if moves := _known_best_moves.get((board, depth)):
        return moves, _ONE_CACHE_HIT
    before = alpha_beta.cache_info()
    moves = _known_best_moves[board, depth] = best_moves(board, depth)
    after = alpha_beta.cache_info()
    return moves, SearchStats(after.misses - before.misses, after.hits - before.hits)

"""Making puzzles, by watching games between learners for a chance or a danger.

An attack is a position with a forced win. A defence is a position with no such win, in which at
least half the moves lose within `SIGHT` plies and the rest do not lose. A ply is one move by one
side.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from tictactoe.coach.exercises import Exercise
from tictactoe.coach.reasons import SIGHT
from tictactoe.engine import Board, GameError, GameState, Rules, make_move, new_game
from tictactoe.engine.tactics import blocks, playable, safe_cells, wins
from tictactoe.search import DRAW, UNKNOWN, Label, Result, Solver, check_cancelled, is_exact, solve
from tictactoe.search.potential import sort_by_potential
from tictactoe.search.selective.threats import win_by_threats

# A player ranks the moves by how natural they look. Each move is this many times as likely to be
# played as the one before it, so at 1 the player has no preference.
_CAREFUL, _LOOSE, _RANDOM = 0.6, 0.8, 1.0
# A search looks at this many positions, divided by the board's size, for a puzzle of full length.
_POSITIONS_TIMES_SIZE = 2_400
# How many more such searches to make for an attack before giving up.
_PATIENCE = 8
# A longer danger than this level's would be too hard to see coming.
_TOP_LEVEL_OF_DEFENCE = 2
# On a board that is not solved, each sound defence needs a slow check, so there may be only a few.
_MOST_UNPROVEN_DEFENCES = 5
_DEFENCE_CHECKER = Solver(budget=10_000)


def top_level(rules: Rules) -> int:
    """Return the hardest level of puzzle whose answers can all be marked reliably under `rules`."""
    if rules.k == 3 and not rules.misere:
        return 2
    if is_exact(new_game(rules).board):
        return 4
    return 2 if rules.misere else 3


def make_puzzle(
    rules: Rules,
    level: int,
    rng: Random,
    defend: bool = False,
    is_fresh: Callable[[Board], bool] = lambda _board: True,
) -> Exercise:
    """Return a defence if `defend` is true and one turns up, and otherwise an attack.

    Each `level` makes the win or the danger two plies longer. If none of that length turns up, the
    longest shorter one is used. Only a board that `is_fresh` is used. Raise `GameError` if no
    puzzle turns up at all.
    """
    rules = replace(rules, early_draw=False)

    def positions(looseness: float) -> Iterator[GameState]:
        batch = islice(_positions(rules, looseness, rng), _POSITIONS_TIMES_SIZE // rules.size)
        return (state for state in batch if is_fresh(state.board))

    danger = _win_length(rules, min(level, _TOP_LEVEL_OF_DEFENCE)) + 1
    if defend and (puzzle := _find_defence(positions(_LOOSE), danger)):
        return puzzle
    # Where lines are long, a win may turn up only against an opponent who plays at random.
    for looseness in (_LOOSE, *[_RANDOM] * _PATIENCE):
        if puzzle := _find_attack(positions(looseness), _win_length(rules, level)):
            return puzzle
    raise GameError(f"No puzzle was found for {rules}: try a smaller --k.")


def _win_length(rules: Rules, level: int) -> int:
    """Return the plies in a win of this `level`. In misère the loser makes the last move."""
    return 2 * level if rules.misere else 2 * level + 1


def _positions(rules: Rules, looseness: float, rng: Random) -> Iterator[GameState]:
    """Yield, from one game after another, each position with no line to complete or to block.

    The players see a threat but not a fork, as learners do. One of them is careful, and the other
    has the given `looseness`.
    """
    while True:
        state, players = new_game(rules), rng.sample((_CAREFUL, looseness), 2)
        while not state.is_over:
            check_cancelled()
            urgent = wins(state) or blocks(state)
            if state.history and not urgent:
                yield state
            moves = sort_by_potential(state.board, urgent or playable(state))
            weights = [players[len(state.history) % 2] ** rank for rank in range(len(moves))]
            state = make_move(state, rng.choices(moves, weights)[0])


def _longest_first(
    positions: Iterable[GameState], measure: Callable[[Board], Label], plies: int
) -> Iterator[tuple[GameState, Label]]:
    """Yield each position to which `measure` gives a win or a loss, with that label.

    One of the full length, `plies`, is yielded as soon as it is found. The shorter ones come last.
    """
    shorter = []
    for state in positions:
        label = measure(state.board)
        if label.plies == plies:
            yield state, label
        elif label.plies:
            shorter.append((state, label))
    yield from sorted(shorter, key=lambda found: found[1].plies or 0, reverse=True)


def _find_attack(positions: Iterable[GameState], plies: int) -> Exercise | None:
    """Return a position with a win within `plies` that the user could miss, if there is one."""
    for state, win in _longest_first(positions, lambda at: _win_within(at, plies), plies):
        if not (is_exact(state.board) or state.rules.misere):
            return Exercise(state, win)
        solution = solve(state.board, horizon=None if is_exact(state.board) else plies)
        if len(solution.best) < state.board.empty_count:
            return Exercise(state, solution.value)
    return None


def _find_defence(positions: Iterable[GameState], plies: int) -> Exercise | None:
    """Return a position with a fair defence against a loss within `plies`, if there is one."""
    for state, _ in _longest_first(positions, lambda at: _danger(at, plies), plies):
        if is_exact(state.board):
            if _is_fair_if_solved(state):
                return Exercise(state, DRAW)
        elif _is_fair_if_unsolved(state.board):
            return Exercise(state, UNKNOWN)
    return None


def _is_fair_if_solved(state: GameState) -> bool:
    """Tell whether a position is drawn, and at least half of its moves lose, all of them soon."""
    solution, moves = solve(state.board), playable(state)
    losses = [plies for move in moves if (plies := solution.labels[move].plies)]
    return solution.value == DRAW and 2 * len(losses) >= len(moves) and max(losses) <= SIGHT


def _is_fair_if_unsolved(board: Board) -> bool:
    """Tell whether all but a few moves lose soon, and no winner is found after any of the few."""
    if win_by_threats(board, board.empty_count).plies:
        return False
    afters = (
        board.place(move, board.to_move) for move in sort_by_potential(board, board.empty_positions)
    )
    surviving = (each for each in afters if not _win_within(each, SIGHT - 1).plies)
    few = list(islice(surviving, _MOST_UNPROVEN_DEFENCES + 1))
    if not 0 < len(few) <= min(_MOST_UNPROVEN_DEFENCES, board.empty_count // 2):
        return False
    # The worst-looking move is the likeliest to fail, so it is checked first.
    return not any(_DEFENCE_CHECKER.solve(each, best_only=True).value.plies for each in few[::-1])


def _danger(board: Board, plies: int) -> Label:
    """Return the label of a loss within `plies` after a careless move, or else `UNKNOWN`."""
    moves = safe_cells(board, board.to_move) if board.rules.misere else board.empty_positions
    if len(moves) < 2 or (board.rules.misere and not is_exact(board)):
        return UNKNOWN
    after = board.place(sort_by_potential(board, moves)[-1], board.to_move)
    return _win_within(after, plies - 1).for_previous_move()


def _win_within(board: Board, plies: int) -> Label:
    """Return the label of a win within `plies` for the side to move, or else `UNKNOWN`."""
    if not board.rules.misere:
        return replace(win_by_threats(board, plies), at_most=False)
    # A short win in misère needs the opponent to be nearly out of safe cells, so check that first.
    if len(safe_cells(board, board.to_move.opponent)) > plies + 2:
        return UNKNOWN
    value = solve(board, horizon=plies, best_only=True).value
    return value if value.result is Result.WIN else UNKNOWN

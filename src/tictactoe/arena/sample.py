"""The positions that an audit drops an agent into: all of them on 3x3, and a sample above it.

Positions from random games test little, because most are decided already or need only a win or a
block. So the sample comes from well-played games. It takes the positions in which some move changes
the result, evenly across their depths: how many plies ahead a player must see to be sure of a sound
move. The deepest positions are rare, so nearly all that are found get in.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, zip_longest
from random import Random

from tictactoe.arena.referee import derived_seed
from tictactoe.engine import (
    Board,
    GameState,
    Position,
    Rules,
    make_move,
    new_game,
    reachable_states,
    tactics,
)
from tictactoe.search import Result, Solution, solve
from tictactoe.search.solver import LARGEST_SOLVED_SIZE

EXHAUSTIVE_SIZE = 3
SOLVED_SAMPLE, UNSOLVED_SAMPLE = 300, 30

# How many positions are looked at for each one in the sample. On 4x4 they are quick to solve, and
# only one in 600 is as deep as 8 plies.
_LOOKS_ON_4X4, _LOOKS_ELSEWHERE = 20, 2


@lru_cache(maxsize=1)  # A whole class is asked about the same positions.
def audit_positions(rules: Rules, count: int | None, seed: int) -> list[GameState]:
    """Return every unfinished 3x3 position, or `count` of a larger board's; fewest marks first."""
    if rules.size == EXHAUSTIVE_SIZE:
        return [state for state in reachable_states(rules) if not state.is_over]
    count = count or (SOLVED_SAMPLE if rules.size <= LARGEST_SOLVED_SIZE else UNSOLVED_SAMPLE)
    looks = count * (_LOOKS_ON_4X4 if rules.size == 4 else _LOOKS_ELSEWHERE)
    rng = Random(derived_seed(seed, "positions"))
    by_depth: dict[int, dict[Board, GameState]] = defaultdict(dict)
    while looks > 0:
        for state, solution in _well_played_game(rules, rng):
            looks -= 1
            for depth, candidate in _candidates(state, solution):
                by_depth[depth].setdefault(candidate.board, candidate)

    # Where no move changes the result the depth is 0. Such positions only fill a short sample.
    fillers = by_depth.pop(0, {}).values()
    deepest_first = [by_depth[depth].values() for depth in sorted(by_depth, reverse=True)]
    in_turn = filter(None, chain.from_iterable(zip_longest(*deepest_first)))
    distinct = {state.board: state for state in chain(in_turn, fillers)}
    return sorted(islice(distinct.values(), count), key=lambda state: len(state.history))


def _well_played_game(rules: Rules, rng: Random) -> Iterator[tuple[GameState, Solution]]:
    """Yield each position of a game, with its solution. No move in it is a proven mistake."""
    state = new_game(rules)
    while not state.is_over:
        solution = solve(state.board, best_only=True)
        yield state, solution
        state = make_move(state, rng.choice(_sound_moves(state, solution)))


def _sound_moves(state: GameState, solution: Solution) -> list[Position]:
    """Return the moves that are proven to keep the result or else, those not proven to spoil it."""
    proven = [move for move in solution.labels if solution.keeps_result(move)]
    plausible = [move for move in tactics.playable(state) if not solution.is_blunder(move)]
    return proven or plausible or list(solution.best)


def _candidates(state: GameState, solution: Solution) -> Iterator[tuple[int, GameState]]:
    """Yield a position with its depth, and the won position that its subtlest blunder leads to."""
    labels, value = solution.labels, solution.value
    spoiling = [move for move in labels if not solution.keeps_result(move)]
    losing = {move: labels[move].plies or 0 for move in spoiling if labels[move].best < 0}
    if value.result is Result.WIN and spoiling:
        yield value.plies or 0, state
    else:
        yield max(losing.values(), default=0) if value.result is Result.DRAW else 0, state
    if losing:
        subtlest = max(losing, key=losing.__getitem__)
        if not (after := make_move(state, subtlest)).is_over:
            yield losing[subtlest] - 1, after

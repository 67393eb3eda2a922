"""The positions that a bot is tried on. They are the same in every run."""

from functools import cache
from random import Random
from typing import NamedTuple

from tictactoe.engine import GameState, Player, Position, Rules, make_move, new_game, tactics
from tictactoe.search import is_exact, solve

_MOST_GAMES = 12
_CHANCE_TO_BLOCK = 0.6


class Question(NamedTuple):
    """A position with its one `right` move, or None where no such position turned up."""

    state: GameState
    right: Position | None


@cache
def question(rules: Rules, side: Player, number: int) -> Question:
    """Return a late position in which `side` must complete a line, or else block one.

    Late positions are quick to search, and leave few cells for a confused bot to hit by luck.
    Where the side can win, so could its opponent, which shows up a bot that mistakes its side.
    """
    for attempt in range(_MOST_GAMES * (10 if rules.size == 3 else 1)):
        game = careless_game(rules, f"{side} {number} {attempt}")
        own_turns = [
            each for each in game if each.next_player is side and each.board.empty_count > 2
        ]
        # Half of the questions come from sooner in the game, where whole lines are still empty.
        for state in own_turns[-3:] if number % 4 < 2 else own_turns[::-1]:
            wins, blocks = tactics.wins(state), tactics.blocks(state)
            right = tactics.playable(state) if rules.misere else wins or blocks
            is_wanted = rules.misere or (blocks and blocks != wins and bool(wins) == number % 2)
            if is_wanted and len(right) == 1 and _is_only_sound_move(state, right[0]):
                return Question(state, right[0])
    return Question(own_turns[-1], None)


def careless_game(rules: Rules, seed: str) -> list[GameState]:
    """Return the unfinished positions of a random game, in which nobody hurries to end it."""
    rng, states = Random(seed), [new_game(rules)]
    while not (state := states[-1]).is_over:
        safe = tactics.safe_cells(state.board, state.next_player)
        blocks = [move for move in tactics.blocks(state) if move in safe]
        moves = blocks if blocks and rng.random() < _CHANCE_TO_BLOCK else safe
        states.append(make_move(state, rng.choice(moves or state.board.empty_positions)))
    return states[:-1]


def _is_only_sound_move(state: GameState, move: Position) -> bool:
    if not is_exact(state.board):
        return True  # No bot is perfect here, and any good one sees a single move ahead.
    solution = solve(state.board)
    return [each for each in solution.labels if solution.keeps_result(each)] == [move]

"""Every position that a game can reach."""

from collections import deque
from collections.abc import Iterator

from tictactoe.engine.game import GameState, make_move, new_game
from tictactoe.engine.rules import CLASSIC, Rules


def reachable_states(rules: Rules = CLASSIC) -> Iterator[GameState]:
    """One game for each position, finished ones too; lazily, and fewest marks first.

    >>> sum(1 for _ in reachable_states(Rules()))
    5478
    """
    start = new_game(rules)
    yield start
    frontier, seen = deque([start]), set()
    while frontier:
        state = frontier.popleft()
        text = state.board.text
        for move in state.board.empty_positions:
            # Two moves in three lead to a known position, which its text shows most cheaply.
            index = move.to_index(rules.size)
            text_after = text[:index] + state.next_player + text[index + 1 :]
            if text_after not in seen:
                seen.add(text_after)
                yield (after := make_move(state, move))
                if not after.is_over:
                    frontier.append(after)

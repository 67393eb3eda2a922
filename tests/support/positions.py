"""The positions in which there is a move to choose."""

from functools import cache

from tictactoe import reachable_states


@cache
def every_position(rules):
    return tuple(state for state in reachable_states(rules) if not state.is_over)


def distinct_positions(rules):
    """Every position, less its mirror images."""
    return list({state.board.canonical_text: state for state in every_position(rules)}.values())

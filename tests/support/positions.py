"""The positions in which there is a move to choose."""

from tictactoe import reachable_states


def every_position(rules):
    return [state for state in reachable_states(rules) if not state.is_over]

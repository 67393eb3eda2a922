"""Wins, blocks and safe moves, for the simpler agents."""

from tictactoe.engine import GameState, Position, available_moves
from tictactoe.engine.threats import completing_cells, safe_cells


def wins(state: GameState) -> list[Position]:
    """The moves that win at once. Misère has none."""
    return [] if state.rules.misere else completing_cells(state.board, state.next_player)


def blocks(state: GameState) -> list[Position]:
    """The cells where the opponent would win next. Misère has none."""
    return [] if state.rules.misere else completing_cells(state.board, state.next_player.opponent)


def playable(state: GameState) -> list[Position]:
    """The legal moves, less those that lose at once in misère while any other remains."""
    safe = safe_cells(state.board, state.next_player) if state.rules.misere else []
    return safe or available_moves(state.board)

"""One-move tactics, read straight off the board."""

from tictactoe.engine.board import Board, available_moves
from tictactoe.engine.game import GameState
from tictactoe.engine.geometry import all_lines, all_positions
from tictactoe.engine.player import Cell, Player
from tictactoe.engine.position import Position


def completing_cells(board: Board, player: Player) -> list[Position]:
    """The cells where `player` would complete a line: threats or, in misère, cells to shun."""
    size, k, text = board.size, board.rules.k, board.text
    indexes = set()
    for line in all_lines(size, k):
        run = text[line.start : line.stop : line.step]
        if run.count(player) == k - 1 and Cell.NONE in run:
            indexes.add(line[run.index(Cell.NONE)])
    return [all_positions(size)[index] for index in sorted(indexes)]


def safe_cells(board: Board, player: Player) -> list[Position]:
    """The empty cells where `player` would complete no line."""
    completing = completing_cells(board, player)
    return [position for position in available_moves(board) if position not in completing]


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

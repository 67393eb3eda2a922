"""One-move tactics that need no search: wins, blocks and, in misère, safe cells."""

from tictactoe.engine.board import Board, available_moves
from tictactoe.engine.game import GameState
from tictactoe.engine.geometry import all_lines, all_positions
from tictactoe.engine.player import Cell, Player
from tictactoe.engine.position import Position


def completing_cells(board: Board, player: Player) -> list[Position]:
    """Return the empty cells where a mark by `player` would complete a line."""
    size, k, text = board.size, board.rules.k, board.text
    indexes = set()
    for line in all_lines(size, k):
        run = text[line.start : line.stop : line.step]
        if run.count(player) == k - 1 and Cell.NONE in run:
            indexes.add(line[run.index(Cell.NONE)])
    return [all_positions(size)[index] for index in sorted(indexes)]


def safe_cells(board: Board, player: Player) -> list[Position]:
    """Return the empty cells where a mark by `player` would complete no line."""
    completing = completing_cells(board, player)
    return [position for position in available_moves(board) if position not in completing]


def wins(state: GameState) -> list[Position]:
    """Return the moves that win at once. In misère there are none."""
    return [] if state.rules.misere else completing_cells(state.board, state.next_player)


def blocks(state: GameState) -> list[Position]:
    """Return the cells where the opponent threatens to win next turn. In misère there are none."""
    return [] if state.rules.misere else completing_cells(state.board, state.next_player.opponent)


def playable(state: GameState) -> list[Position]:
    """Return the legal moves. In misère, leave out those that lose at once, unless all do."""
    safe = safe_cells(state.board, state.next_player) if state.rules.misere else []
    return safe or available_moves(state.board)

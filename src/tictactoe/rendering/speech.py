"""Saying a board and its overlay in words, for a screen reader.

>>> from tictactoe import Rules, parse_moves
>>> for sentence in sentences(parse_moves("C3 B2 D4", Rules(5)), Overlay()):
...     print(sentence)
X has C3 and D4.
O has B2.
Last move: X at D4.
"""

from collections.abc import Iterator

from tictactoe.engine import Cell, GameState, available_moves
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.notation import list_cells
from tictactoe.engine.player import SIDES
from tictactoe.rendering.overlay import Overlay

# A listener can keep only a few cells in mind, so a longer list of empty cells is not read out.
_MOST_EMPTY_CELLS_NAMED = 8


def sentences(state: GameState, overlay: Overlay) -> list[str]:
    """Return short sentences that say where the marks are, and then what the overlay shows."""
    return [*_position(state, overlay), *_advice(state, overlay), *_labels(state, overlay)]


def _position(state: GameState, overlay: Overlay) -> Iterator[str]:
    """Say what is on the board, with its last move, any completed line, and the cursor."""
    board, empty = state.board, available_moves(state.board)
    if not board.filled_count:
        yield f"The {board.size} by {board.size} board is empty."
    for side in SIDES:
        if cells := [at for at in all_positions(board.size) if board[at] is side]:
            yield f"{side} has {list_cells(cells)}."
    if 0 < len(empty) <= _MOST_EMPTY_CELLS_NAMED and not overlay.labels:
        yield f"Empty: {list_cells(empty)}."
    if overlay.last_move and state.history:
        yield f"Last move: {state.history[-1].player} at {state.history[-1].position}."
    for line in state.winning_lines:
        yield f"{board[line.positions[0]]} has a line: {list_cells(line.positions)}."
    if at := overlay.cursor:
        yield f"Cursor: {at}, {'empty' if board[at] is Cell.NONE else f'taken by {board[at]}'}."


def _advice(state: GameState, overlay: Overlay) -> Iterator[str]:
    """Say what the coach points out: a hint or a pattern, a mistake, and a line of play."""
    if cells := overlay.marked:
        is_hint = not overlay.mistake and all(state.board[at] is Cell.NONE for at in cells)
        yield f"Hint: {list_cells(cells, 'or')}." if is_hint else f"Look at {list_cells(cells)}."
    if overlay.tried:
        yield f"Tried: {list_cells(overlay.tried)}."
    if overlay.mistake:
        yield f"Mistake: {state.next_player} at {overlay.mistake}."
    if overlay.better:
        yield f"Better: {list_cells(overlay.better, 'or')}."
    if ghosts := overlay.ghosts:
        # A line that the mistaken side starts is one that it could have played instead.
        is_missed = overlay.mistake and ghosts[0].player is state.next_player
        moves = ", ".join(f"{ghost.player} at {ghost.position}" for ghost in ghosts)
        yield f"{'The line missed' if is_missed else 'What could follow'}: {moves}."


def _labels(state: GameState, overlay: Overlay) -> Iterator[str]:
    """Say each proven label once, with the cells that have it. The best label comes first."""
    if not overlay.labels:
        return
    known = overlay.known_labels
    labels = sorted(dict.fromkeys(known.values()), key=lambda label: label.rank, reverse=True)
    groups = {str(label): [at for at in known if known[at] == label] for label in labels}
    if unproven := [at for at in available_moves(state.board) if at not in known]:
        groups["Not proven"] = unproven
    # The largest group comes last, where "every other cell" can stand for it.
    largest = max(groups, key=lambda name: len(groups[name]))
    rest = groups.pop(largest) if len(groups[largest]) > _MOST_EMPTY_CELLS_NAMED else None
    for name, cells in groups.items():
        yield f"{name}: {list_cells(cells)}."
    if rest:
        yield f"{largest}: every {'other' if groups else 'empty'} cell."

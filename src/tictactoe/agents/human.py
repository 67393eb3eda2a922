"""The agent that asks a person for each move."""

from collections.abc import Callable

from tictactoe.engine import GameError, GameState, Position, make_move
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.notation import parse_cell


class HumanAgent:
    """An agent that asks a person for a cell until the answer is a legal move.

    `ask` shows a prompt and returns the answer. Its errors, such as EOFError, are not caught.
    `tell` shows why an answer was refused.
    """

    def __init__(
        self, ask: Callable[[str], str] = input, tell: Callable[[str], object] = print
    ) -> None:
        self._ask = ask
        self._tell = tell

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        while True:
            entry = self._ask(f"{state.next_player} to move: ")
            if not entry.strip():
                continue
            try:
                position = parse_cell(entry, state.board.size)
                make_move(state, position)  # The engine is the only judge of what is legal.
            except GameError as error:
                self._tell(str(error))
            else:
                return position

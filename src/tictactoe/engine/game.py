"""A game's state, and the pure functions that lead from one state to the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tictactoe.engine.board import Board
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.outcome import Outcome, WinCondition, check_winner, move_order, winning_lines
from tictactoe.engine.player import Player, as_player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import DEFAULT_RULES, Rules
from tictactoe.errors import GameOverError, InvalidMoveError, WrongTurnError

_IN_PROGRESS = Outcome.IN_PROGRESS  # Looking up an enum's member at every move is slow.


@dataclass(frozen=True)
class Move:
    """One entry in a game's history.

    Attributes:
        timestamp: Seconds since the game began. It is ignored when moves are compared.
        move_number: The move's place in the game, from 1, counting both sides' moves.
    """

    player: Player
    position: Position
    timestamp: float = field(default=0.0, compare=False)
    move_number: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "player", as_player(self.player))
        object.__setattr__(self, "timestamp", float(self.timestamp))


@dataclass(frozen=True)
class GameState:
    """A game at one moment. It never changes: a move gives a new state.

    `winning_lines` are the lines that the last move completed, if any.
    """

    board: Board
    next_player: Player
    history: tuple[Move, ...] = ()
    outcome: Outcome = _IN_PROGRESS
    winning_lines: tuple[WinCondition, ...] = ()

    def __post_init__(self) -> None:
        # Turn plain strings into enum members. `"X" == Player.X`, so the cache of
        # `_place_and_judge` could otherwise give one game's plain "X" to another game.
        if type(self.next_player) is not Player:
            object.__setattr__(self, "next_player", as_player(self.next_player))
        if type(self.outcome) is not Outcome:
            object.__setattr__(self, "outcome", Outcome(self.outcome))

    @classmethod
    def from_board(cls, board: Board) -> GameState:
        """Make up a game that arrives at `board`. Raise `NotationError` if no game can."""
        if not isinstance(board, Board):
            raise TypeError(f"from_board takes a Board, as from Board.parse, not {type(board)}")
        history = tuple(
            Move(board[position], position, move_number=number)
            for number, position in enumerate(move_order(board), start=1)
        )
        return cls(board, board.to_move, history, check_winner(board), winning_lines(board))

    @property
    def rules(self) -> Rules:
        """The rules of this game, which its board carries."""
        return self.board.rules

    @property
    def is_over(self) -> bool:
        """Whether the game has been won, drawn or abandoned."""
        return self.outcome is not _IN_PROGRESS

    @property
    def positions(self) -> tuple[Position, ...]:
        """The cells that have been played, in order."""
        return tuple([move.position for move in self.history])


def new_game(rules: Rules = DEFAULT_RULES) -> GameState:
    """Return the state before the first move."""
    return GameState(Board.empty(rules), rules.first)


def make_move(state: GameState, position: Position, timestamp: float = 0.0) -> GameState:
    """Return the state after the next player marks `position`.

    Raise an `InvalidMoveError` if the game is over, or the cell is taken or off the board.
    """
    if state.outcome is not _IN_PROGRESS:
        raise GameOverError(f"{position} cannot be played: the game is over.")
    if not isinstance(position, Position):
        raise InvalidMoveError(f"A move must be a Position, not {type(position).__name__}.")
    player = state.next_player
    move, board, outcome, lines = _place_and_judge(state.board, player, position.row, position.col)
    if timestamp:
        move = replace(move, timestamp=timestamp)
    return GameState(board, player.opponent, (*state.history, move), outcome, lines)


# Boards and moves never change, so games can share the cached ones. The cache has room for all
# 16,167 pairs of a 3x3 board and a legal move.
@lru_cache(maxsize=1 << 14)
def _place_and_judge(
    board: Board, player: Player, row: int, col: int
) -> tuple[Move, Board, Outcome, tuple[WinCondition, ...]]:
    """Return a move, the board that it leads to, that board's outcome, and its completed lines."""
    position = all_positions(board.size)[Position(row, col).to_index(board.size)]
    move = Move(player, position, move_number=board.filled_count + 1)
    after = board.place(position, player)
    outcome = check_winner(after)
    return move, after, outcome, () if outcome is _IN_PROGRESS else winning_lines(after)


def replay(rules: Rules, moves: Iterable[Move | Position]) -> GameState:
    """Play `moves` from the empty board, and return the state that they lead to.

    An illegal move raises an `InvalidMoveError` that gives the move's number.
    """
    state = new_game(rules)
    for number, move in enumerate(moves, start=1):
        try:
            if not isinstance(move, Move):
                state = make_move(state, move)
            elif move.player is state.next_player or state.is_over:
                state = make_move(state, move.position, move.timestamp)
            else:
                raise WrongTurnError(f"It is {state.next_player}'s turn, not {move.player}'s.")
        except InvalidMoveError as error:
            raise type(error)(f"Move {number}: {error}") from None
    return state


def undo(state: GameState) -> GameState:
    """Return the state before the last move, by replaying all the moves before it."""
    if not state.history:
        raise InvalidMoveError("There is no move to undo.")
    return replay(state.rules, state.history[:-1])


def abandon(state: GameState) -> GameState:
    """Return the same game, marked as given up before its end."""
    require_unfinished(state)
    return replace(state, outcome=Outcome.ABANDONED)


def require_unfinished(state: GameState) -> None:
    """Raise `GameOverError` if the game is over."""
    if state.outcome is not _IN_PROGRESS:
        raise GameOverError("The game is over.")


def timeline(state: GameState) -> list[GameState]:
    """Return every state of a game, from the empty board up to and including `state`."""
    states = [new_game(state.rules)]
    for move in state.history:
        states.append(make_move(states[-1], move.position, move.timestamp))
    return [*states[:-1], state]  # Replaying would not show that `state` was abandoned.


def reachable_states(rules: Rules = DEFAULT_RULES) -> Iterator[GameState]:
    """Yield one state for each board that a game can reach, fewest marks first.

    >>> sum(1 for _ in reachable_states(Rules()))
    5478
    """
    layer = [new_game(rules)]
    yield layer[0]
    while layer:
        next_layer: dict[Board, GameState] = {}
        for state in layer:
            for move in state.board.empty_positions:
                after = make_move(state, move)
                if after.board not in next_layer:
                    next_layer[after.board] = after
                    yield after
        layer = [state for state in next_layer.values() if not state.is_over]

"""A game's state, and the pure functions that lead from one state to the next."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tictactoe.engine.board import Board
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.outcome import Outcome, WinCondition, check_winner, winning_lines
from tictactoe.engine.player import SIDES, Player, as_player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import CLASSIC, Rules
from tictactoe.errors import GameOverError, InvalidMoveError, NotationError, WrongTurnError

# Room for every step of the 3x3 game, which has 16,167 between 5,478 boards.
_REMEMBERED_STEPS = 1 << 15
# For a program that fills that memo at once: by default, a tenth of its time would go on looking
# for garbage among new objects that are all kept.
GC_THRESHOLD = 50_000
_Judged = tuple[Board, Outcome, tuple[WinCondition, ...]]
_IN_PROGRESS = Outcome.IN_PROGRESS


@dataclass(frozen=True)
class Move:
    """One entry of a game's history. `timestamp` is monotonic seconds since the game began."""

    player: Player
    position: Position
    timestamp: float = field(default=0.0, compare=False)
    move_number: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "player", as_player(self.player))
        object.__setattr__(self, "timestamp", float(self.timestamp))


@dataclass(frozen=True)
class GameState:
    """Everything there is to know about a game at one moment."""

    board: Board
    next_player: Player
    history: tuple[Move, ...] = ()
    outcome: Outcome = _IN_PROGRESS
    winning_lines: tuple[WinCondition, ...] = ()

    def __post_init__(self) -> None:
        if type(self.next_player) is not Player:
            object.__setattr__(self, "next_player", as_player(self.next_player))
        if type(self.outcome) is not Outcome:
            object.__setattr__(self, "outcome", Outcome(self.outcome))

    @classmethod
    def from_board(cls, board: Board) -> GameState:
        """A game that arrives at `board`, or a `NotationError` saying why no game can."""
        if not isinstance(board, Board):
            raise TypeError(f"from_board takes a Board, as from Board.parse, not {type(board)}")
        history = tuple(
            Move(board[position], position, move_number=number)
            for number, position in enumerate(move_order(board), start=1)
        )
        return cls(board, board.to_move, history, check_winner(board), winning_lines(board))

    @property
    def rules(self) -> Rules:
        """The rules that the board carries."""
        return self.board.rules

    @property
    def is_over(self) -> bool:
        """Has the game been won, drawn or abandoned?"""
        return self.outcome is not _IN_PROGRESS

    @property
    def positions(self) -> tuple[Position, ...]:
        """The cells played, in order."""
        return tuple([move.position for move in self.history])


def new_game(rules: Rules = CLASSIC) -> GameState:
    """The state before the first move."""
    return GameState(Board.empty(rules), rules.first)


def make_move(state: GameState, position: Position, timestamp: float = 0.0) -> GameState:
    """The state after the next player marks `position`; raises `InvalidMoveError` if it may not."""
    if state.outcome is not _IN_PROGRESS:
        raise GameOverError(f"{position} cannot be played: the game is over.")
    if not isinstance(position, Position):
        raise InvalidMoveError(f"A move must be a Position, not {type(position).__name__}.")
    player, history = state.next_player, state.history
    move, (board, outcome, lines) = _step(state.board, position.row, position.col, player)
    if timestamp:
        move = replace(move, timestamp=timestamp)
    return GameState(board, player.opponent, (*history, move), outcome, lines)


# Nothing can change a board or a move, so any number of games can share the answers below. That
# needs equal values to be alike, which is why each class coerces what it is built from.


@lru_cache(maxsize=_REMEMBERED_STEPS)
def _step(board: Board, row: int, col: int, player: Player) -> tuple[Move, _Judged]:
    move = _move(player, row, col, board.filled_count + 1)
    return move, _judge(board.place(move.position, player))


@lru_cache(maxsize=_REMEMBERED_STEPS // 4)
def _move(player: Player, row: int, col: int, number: int) -> Move:
    return Move(player, Position(row, col), move_number=number)


@lru_cache(maxsize=_REMEMBERED_STEPS // 4)
def _judge(board: Board) -> _Judged:
    """Judge a board, and intern it so that equal boards are one object."""
    outcome = check_winner(board)
    return board, outcome, () if outcome is _IN_PROGRESS else winning_lines(board)


def replay(rules: Rules, moves: Iterable[Move | Position]) -> GameState:
    """The state that a list of moves leads to. An error names the number of the faulty move."""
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
    """The state before the last move: the history, played again one move short."""
    if not state.history:
        raise InvalidMoveError("There is no move to undo.")
    return replay(state.rules, state.history[:-1])


def abandon(state: GameState) -> GameState:
    """The same position, given up unfinished."""
    require_unfinished(state)
    return replace(state, outcome=Outcome.ABANDONED)


def require_unfinished(state: GameState) -> None:
    """Raise `GameOverError` unless there is a move to make."""
    if state.outcome is not _IN_PROGRESS:
        raise GameOverError("The game is over.")


def timeline(state: GameState) -> list[GameState]:
    """Every state of a game, from the empty board to this one."""
    states = [new_game(state.rules)]
    for move in state.history:
        states.append(make_move(states[-1], move.position, move.timestamp))
    return [*states[:-1], state]


def move_order(board: Board) -> list[Position]:
    """The marked cells in an order that a game could take, or a `NotationError` if none can."""
    first, second = board.rules.first, board.rules.first.opponent
    marks = {side: [at for at in all_positions(board.size) if board[at] is side] for side in SIDES}
    if len(marks[first]) - len(marks[second]) not in (0, 1):
        raise NotationError(
            f"That board is impossible: X has {len(marks[SIDES[0]])} marks and O has "
            f"{len(marks[SIDES[1]])}, but {first} starts and the sides take turns."
        )
    if lines := winning_lines(board):
        last_mover = board.to_move.opponent
        if len({line.player for line in lines}) > 1:
            raise NotationError("That board is impossible: both sides have a line.")
        if lines[0].player is not last_mover:
            raise NotationError(
                f"That board is impossible: {last_mover} moved after {lines[0].player}'s line."
            )
        on_every_line = set.intersection(*(set(line.positions) for line in lines))
        if not on_every_line:
            raise NotationError("That board is impossible: no one move completes all its lines.")
        marks[last_mover].sort(key=on_every_line.__contains__)
    turns = (first, second)
    return [marks[turns[ply % 2]][ply // 2] for ply in range(board.filled_count)]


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

"""Judging an agent's answers against the solver, and adding up what they show."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tictactoe.engine import Board, GameState, Player, Position
from tictactoe.search import Result, Solution, solve
from tictactoe.search.mistakes import name_mistake

NO_LEGAL_MOVE = "no legal move"

_EXAMPLES_A_KIND = 2


@dataclass(frozen=True)
class Blunder:
    """An answer that threw the result away, or that was no legal move at all.

    Attributes:
        kind: What it overlooked, such as "missed a block".
        move: The move that it gave, or None if it gave no legal move.
        detail: What the move leads to, or why there was none.
        loses: Whether this answer loses the game, by play or by forfeit.
    """

    state: GameState
    kind: str
    move: Position | None
    detail: str
    best: tuple[Position, ...]
    loses: bool

    @property
    def side(self) -> Player:
        return self.state.next_player

    def to_dict(self) -> dict[str, Any]:
        """Return this blunder as `audit --json` gives an example."""
        return {
            "kind": self.kind,
            "board": format(self.state.board, "compact"),
            "moves": [move.name for move in self.state.positions],
            "played": self.move and self.move.name,
            "detail": self.detail,
            "best": [move.name for move in self.best],
        }


@dataclass(frozen=True)
class Findings:
    """What some answers came to. Each position counts once, however often it was asked.

    Attributes:
        ungraded: In how many of the positions the solver could not judge the answer.
        blunders: The first blunder in each position that had one, fewest marks first.
    """

    positions: int = 0
    ungraded: int = 0
    blunders: tuple[Blunder, ...] = ()

    @property
    def graded(self) -> int:
        """The number of positions in which the solver could tell a blunder from a sound move."""
        return self.positions - self.ungraded

    @property
    def kinds(self) -> dict[str, int]:
        """How many blunders there are of each kind, commonest first."""
        return dict(Counter(blunder.kind for blunder in self.blunders).most_common())

    def examples(self, kind: str) -> list[Blunder]:
        """Return a few blunders of one kind: those with the fewest marks."""
        return [blunder for blunder in self.blunders if blunder.kind == kind][:_EXAMPLES_A_KIND]


class AnswerLog:
    """An agent's answers, graded as they come.

    Attributes:
        moves: How often it gave each move on each board. None stands for any failure.
        states: The first state in which it was asked about each board.
        blunders: Its first blunder on each board that had one.
        fatal_blunders: Its first blunder on each board that loses the game.
    """

    def __init__(self) -> None:
        self.moves: dict[Board, Counter[Position | None]] = {}
        self.states: list[GameState] = []
        self.blunders: dict[Board, Blunder] = {}
        self.fatal_blunders: dict[Board, Blunder] = {}
        self.varies = False
        self._unproven: set[Board] = set()

    def record(self, state: GameState, answer: Position | str) -> None:
        """Keep a legal move, or the reason that there was none."""
        move = None if isinstance(answer, str) else answer
        if (given := self.moves.get(state.board)) is None:
            given = self.moves[state.board] = Counter()
            self.states.append(state)
        if move not in given:
            self.varies = self.varies or bool(given)
            self._grade(state, answer)
        given[move] += 1

    def findings(self) -> Findings:
        blunders = [self.blunders[board] for board in self.moves if board in self.blunders]
        blunders.sort(key=lambda blunder: len(blunder.state.history))
        ungraded = len(self._unproven - self.blunders.keys())
        return Findings(len(self.moves), ungraded, tuple(blunders))

    def _grade(self, state: GameState, answer: Position | str) -> None:
        board, solution = state.board, _solution(state.board)
        if isinstance(answer, str):
            blunder = Blunder(state, NO_LEGAL_MOVE, None, answer, solution.best, loses=True)
        elif (keeps_result := solution.keeps_result(answer)) is False:
            label, value = solution.labels[answer], solution.value
            kind = str(name_mistake(label, value, board.rules.misere))
            loses = label.result is Result.LOSS
            blunder = Blunder(state, kind, answer, f"{label}, not {value}", solution.best, loses)
        else:
            if keeps_result is None:
                self._unproven.add(board)
            return
        self.blunders.setdefault(board, blunder)
        if blunder.loses:
            self.fatal_blunders.setdefault(board, blunder)


# The solver does not keep what it finds on a large board, where each search takes up to a second.
@lru_cache(maxsize=1000)
def _solution(board: Board) -> Solution:
    return solve(board)

"""An agent's answers, graded as they come."""

from collections import Counter
from dataclasses import dataclass

from tictactoe.arena.grading import Blunder, Grader
from tictactoe.engine import Board, GameState, Position

_EXAMPLES_A_KIND = 2


@dataclass(frozen=True)
class Findings:
    """What some answers came to. Each position counts once, however often it was asked."""

    positions: int = 0
    ungraded: int = 0
    blunders: tuple[Blunder, ...] = ()

    @property
    def graded(self) -> int:
        """The positions in which the solver could tell a blunder from a sound move."""
        return self.positions - self.ungraded

    @property
    def kinds(self) -> dict[str, int]:
        """How many blunders there are of each kind, commonest first."""
        return dict(Counter(blunder.kind for blunder in self.blunders).most_common())

    def examples(self, kind: str) -> list[Blunder]:
        """The blunders of a kind that have the fewest marks."""
        return [blunder for blunder in self.blunders if blunder.kind == kind][:_EXAMPLES_A_KIND]


class AnswerLog:
    """The moves that an agent has given in each position. None stands for any failure."""

    def __init__(self, grader: Grader) -> None:
        self.moves: dict[Board, set[Position | None]] = {}
        self.states: list[GameState] = []
        self.blunders: dict[Board, Blunder] = {}
        self.varies = False
        self._grader = grader
        self._unproven: set[Board] = set()

    def record(self, state: GameState, answer: Position | str) -> None:
        """Keep a move, or why there was none."""
        board, move = state.board, None if isinstance(answer, str) else answer
        if move in (given := self.moves.get(board, ())):
            return
        if board not in self.blunders:
            blunder, is_proven = self._grader.grade(state, answer)
            if blunder:
                self.blunders[board] = blunder
            elif not is_proven:
                self._unproven.add(board)
        if given:
            self.varies = True
        else:
            self.states.append(state)
        self.moves.setdefault(board, set()).add(move)

    def findings(self) -> Findings:
        """The totals so far, with the blunders that have the fewest marks first."""
        blunders = [self.blunders[board] for board in self.moves if board in self.blunders]
        blunders.sort(key=lambda blunder: len(blunder.state.history))
        ungraded = len(self._unproven - self.blunders.keys())
        return Findings(len(self.moves), ungraded, tuple(blunders))

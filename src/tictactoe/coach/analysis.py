"""Verdicts on moves and on whole games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tictactoe.coach.reasons import FAULTS, Reason, find_reason
from tictactoe.coach.wording import explain, suggest
from tictactoe.engine import GameState, Player, Position
from tictactoe.engine.game import timeline
from tictactoe.search import Label, Result, Solution, solve
from tictactoe.search.estimate import estimate_moves


class Verdict(StrEnum):
    """A blunder changes the result. An inexact move is a slower win or a faster loss."""

    BEST = "best"
    INEXACT = "inexact"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Judgement:
    """All that the coach has to say about one move from the position `before`."""

    before: GameState
    solution: Solution
    reason: Reason
    explanation: str

    @property
    def number(self) -> int:
        """The move's number in the game."""
        return len(self.before.history) + 1

    @property
    def verdict(self) -> Verdict:
        """How the move compares with the best."""
        label, value = self.reason.label, self.reason.value
        if not (label.is_proven and value.is_proven):
            return Verdict.UNKNOWN
        if label == value:
            return Verdict.BEST
        return Verdict.INEXACT if label.result is value.result else Verdict.BLUNDER

    @property
    def is_mistake(self) -> bool:
        """Did it overlook something? That can be proven where the position's value is not."""
        return self.reason.motif in FAULTS


@dataclass(frozen=True)
class Analysis:
    """A game and the judgement of each of its moves."""

    game: GameState
    moves: tuple[Judgement, ...]

    @property
    def deciding_move(self) -> Judgement | None:
        """The last blunder, if the result is known to have stood ever since."""
        blunders = [move for move in self.moves if move.verdict is Verdict.BLUNDER]
        stood = blunders and len(set(self.swing[blunders[-1].number :])) == 1
        return blunders[-1] if stood else None

    @property
    def swing(self) -> list[Player | None]:
        """Who would win with perfect play, at the start and after each move.

        `Player.NONE` is a draw, and None is not known.
        """
        start = [_favoured(move.reason.value, move.reason.player) for move in self.moves[:1]]
        return start + [_favoured(move.reason.label, move.reason.player) for move in self.moves]

    def accuracy(self, player: Player) -> tuple[int, int]:
        """How many of a side's moves kept the result, and how many got a verdict."""
        verdicts = [
            move.verdict
            for move in self.moves
            if move.reason.player is player and move.verdict is not Verdict.UNKNOWN
        ]
        return len(verdicts) - verdicts.count(Verdict.BLUNDER), len(verdicts)


def judge(before: GameState, move: Position, followed_by: Sequence[Position] = ()) -> Judgement:
    """Judge one legal move. The line keeps to what really followed, while that was perfect."""
    solution = solve(before.board)
    reason = find_reason(before.board, move, solution, followed_by)
    return Judgement(before, solution, reason, explain(reason))


def hint(state: GameState) -> Judgement:
    """One best move for an unfinished game, and why."""
    solution = solve(state.board, best_only=True)
    scores = estimate_moves(state.board)
    move = max(solution.best, key=lambda best: scores[best.to_index(state.board.size)])
    reason = find_reason(state.board, move, solution)
    return Judgement(state, solution, reason, suggest(reason))


def analyze(game: GameState, on_progress: Callable[[int], None] = lambda _done: None) -> Analysis:
    """Judge every move of a game, finished or not."""
    positions = game.positions
    moves = []
    for ply, before in enumerate(timeline(game)[:-1]):
        moves.append(judge(before, positions[ply], positions[ply + 1 :]))
        on_progress(ply + 1)
    return Analysis(game, tuple(moves))


def _favoured(label: Label, mover: Player) -> Player | None:
    sides = {Result.WIN: mover, Result.LOSS: mover.opponent, Result.DRAW: Player.NONE}
    return sides.get(label.result)

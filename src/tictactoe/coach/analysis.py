"""Verdicts on moves and on whole games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tictactoe.coach.reasons import FAULTS, Reason, find_reason
from tictactoe.coach.wording import explain, suggest
from tictactoe.engine import Board, GameState, Player, Position, make_move
from tictactoe.engine.game import timeline
from tictactoe.search import UNKNOWN, Label, Result, Solution, is_exact, perfect_line, solve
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
        keeps_result = self.solution.keeps_result(self.reason.move)
        if keeps_result is None:
            return Verdict.UNKNOWN
        if not keeps_result:
            return Verdict.BLUNDER
        return Verdict.INEXACT if self.solution.is_inexact(self.reason.move) else Verdict.BEST

    @property
    def is_mistake(self) -> bool:
        """Did the move overlook something? That can be known even where the verdict is not."""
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
        if not blunders:
            return None
        since = set(self.swing[blunders[-1].number :])
        return blunders[-1] if len(since) == 1 and None not in since else None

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


def judge(
    before: GameState,
    move: Position,
    followed_by: Sequence[Position] = (),
    reply: Judgement | None = None,
) -> Judgement:
    """Judge one legal move. The line keeps to what really followed, while that was perfect.

    What is proven about the next position is proven about this move. The judgement of the `reply`
    has that already, with all that was carried back to it.
    """
    board, after = before.board, make_move(before, move)
    carried, following = UNKNOWN, None
    if not (is_exact(board) or after.is_over):
        following = reply.solution if reply else solve(after.board)
        carried = following.value.for_previous_move()
    solution = solve(board, known={move: carried})
    label = solution.labels[move]
    if following and label.is_proven and label == carried:
        line = _best_play(after.board, following, reply)
    else:
        line = perfect_line(board, move, label, followed_by)
    reason = find_reason(board, move, solution, line)
    return Judgement(before, solution, reason, explain(reason))


def hint(state: GameState) -> Judgement:
    """One best move for an unfinished game, and why."""
    solution = solve(state.board, best_only=True)
    scores = estimate_moves(state.board)
    move = max(solution.choices, key=lambda best: scores[best.to_index(state.board.size)])
    line = perfect_line(state.board, move, solution.labels[move])
    reason = find_reason(state.board, move, solution, line)
    return Judgement(state, solution, reason, suggest(reason))


def analyze(game: GameState, on_progress: Callable[[int], None] = lambda _done: None) -> Analysis:
    """Judge every move of a game, finished or not. Last first, so that proofs carry back."""
    positions = game.positions
    moves: list[Judgement] = []
    for ply, before in reversed(list(enumerate(timeline(game)[:-1]))):
        reply = moves[-1] if moves else None
        moves.append(judge(before, positions[ply], positions[ply + 1 :], reply))
        on_progress(len(moves))
    return Analysis(game, tuple(reversed(moves)))


def _best_play(board: Board, solution: Solution, played: Judgement | None) -> tuple[Position, ...]:
    """Best play from a position, by way of the move `played` there if that is as good as any."""
    move = solution.choices[0]
    if played and played.reason.label.rank == solution.labels[move].rank:
        return (played.reason.move, *played.reason.line)
    return (move, *perfect_line(board, move, solution.labels[move]))


def _favoured(label: Label, mover: Player) -> Player | None:
    sides = {Result.WIN: mover, Result.LOSS: mover.opponent, Result.DRAW: Player.NONE}
    return sides.get(label.result)

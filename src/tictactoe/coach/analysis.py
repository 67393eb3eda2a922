"""Verdicts on moves and on whole games."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tictactoe.coach import wording
from tictactoe.coach.reasons import Reason, find_reason
from tictactoe.engine import Board, GameState, Player, Position, make_move
from tictactoe.engine.game import timeline
from tictactoe.search import Label, Result, Solution, solve
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.budget import GAME_EFFORT, HINT_EFFORT, MOVE_EFFORT, Effort
from tictactoe.search.estimate import sort_by_estimate
from tictactoe.search.labels import moves_when_lost
from tictactoe.search.mistakes import Mistake
from tictactoe.search.whole_game import GameSolver

_ONE_MOVE_OVERSIGHTS = (Mistake.MISSED_WIN, Mistake.MISSED_BLOCK, Mistake.COMPLETED_LINE)


class Verdict(StrEnum):
    """A blunder gives the result away. An inexact move is a slower win or a faster loss."""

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
        solution, move = self.solution, self.reason.move
        if solution.is_blunder(move):
            return Verdict.BLUNDER
        if not solution.keeps_result(move):
            return Verdict.UNKNOWN
        return Verdict.INEXACT if solution.is_inexact(move) else Verdict.BEST

    @property
    def is_doubtful(self) -> bool:
        """Is this a blunder only because the other moves are not proven to lose as well?"""
        is_proven = self.solution.keeps_result(self.reason.move) is False
        return self.verdict is Verdict.BLUNDER and not is_proven

    @property
    def is_mistake(self) -> bool:
        """Is there something to learn here? An inexact move has to be a plain oversight."""
        mistake = self.reason.mistake
        if self.verdict is Verdict.INEXACT:
            return mistake in _ONE_MOVE_OVERSIGHTS or self.reason.ignored is not None
        return bool(mistake)

    @property
    def favoured(self) -> Player | None:
        """Who wins with best play after the move: `Player.NONE` in a draw, None if unproven."""
        us = self.reason.player
        sides = {Result.WIN: us, Result.LOSS: us.opponent, Result.DRAW: Player.NONE}
        return sides.get(self.reason.label.result)

    @property
    def remark(self) -> str:
        """The explanation in two or three words, if there is anything to say."""
        return wording.remark(self.reason)

    @property
    def lesson(self) -> str:
        """What to take from a mistake to the next game."""
        return wording.lesson(self.reason)

    def to_dict(self) -> dict[str, Any]:
        """One of the `moves` of `analyze --json`."""
        document = {
            "number": self.number,
            "player": str(self.reason.player),
            "move": self.reason.move.name,
            "label": self.reason.label.to_dict(),
            "best": [move.name for move in self.solution.best],
            "verdict": str(self.verdict),
            "explanation": self.explanation,
            "line": [move.name for move in self.reason.line],
        }
        return document | {"certain": False} if self.is_doubtful else document


@dataclass(frozen=True, repr=False)
class Analysis:
    """A game and the judgement of each move. Until it `is_complete`, the earliest are missing."""

    game: GameState
    moves: tuple[Judgement, ...] = ()
    is_complete: bool = False

    @property
    def deciding_move(self) -> Judgement | None:
        """The last blunder, if the result is known to have stood ever since."""
        for move in reversed(self.moves):
            if move.favoured is None or move.favoured is not self.moves[-1].favoured:
                return None
            if move.verdict is Verdict.BLUNDER:
                return move
        return None

    def judgement(self, number: int) -> Judgement | None:
        """The judgement of the move with this number, once it has been made."""
        index = number - self.moves[0].number if self.moves else -1
        return self.moves[index] if 0 <= index < len(self.moves) else None

    def blunders(self, *sides: Player) -> list[Judgement]:
        """Those of these sides."""
        own = (move for move in self.moves if move.reason.player in sides)
        return [move for move in own if move.verdict is Verdict.BLUNDER]

    def to_dict(self) -> dict[str, Any]:
        """What `analyze --json` prints."""
        deciding = self.deciding_move
        return {
            "outcome": str(self.game.outcome),
            "moves": [move.to_dict() for move in self.moves],
            "deciding_move": deciding.number if deciding else None,
        }

    def __repr__(self) -> str:
        deciding = self.deciding_move
        decided = f"; move {deciding.number} decided: {deciding.explanation}" if deciding else ""
        return f"<Analysis of {len(self.moves)} moves{decided}>"


def analyze(game: GameState) -> Analysis:
    """Judge every move of a game, finished or not."""
    if not isinstance(game, GameState):
        raise TypeError(f"analyze takes a GameState, as from parse_moves, not {type(game)}")
    return deque(analyze_in_steps(game), maxlen=1)[0]


def analyze_in_steps(
    game: GameState,
    start: int = 0,
    effort: Effort = GAME_EFFORT,
    at_the_end: Mapping[Position, Label] = {},
) -> Iterator[Analysis]:
    """The analysis as it grows, from the last move back to the one after `start` moves."""
    solver, states, moves = GameSolver(game.rules, effort), timeline(game), game.positions
    solutions: dict[int, Solution] = {}
    judged: dict[int, Judgement] = {}
    for ply, solution in solver.solutions(game, start, at_the_end):
        solutions[ply] = solution
        if ply < len(moves):
            board, move = states[ply].board, moves[ply]
            following, reply = solutions[ply + 1], judged.get(ply + 1)
            label = solution.labels[move]
            if (
                following.labels
                and label.is_proven
                and label == following.value.for_previous_move()
            ):
                line = _best_play(states[ply + 1].board, following, reply, solver.follower)
            else:
                line = solver.follower.line(board, move, label)
            reason = find_reason(board, move, solution, line, solver.follower)
            judged[ply] = Judgement(states[ply], solution, reason, wording.explain(reason))
            yield Analysis(game, tuple(judged[each] for each in sorted(judged)))
    yield Analysis(game, tuple(judged[each] for each in sorted(judged)), is_complete=True)


def judge(before: GameState, move: Position, against_the_computer: bool = False) -> Judgement:
    """Judge one legal move, with more care than a whole game allows.

    With the most care, it is held `against_the_computer`'s full search for a reply.
    """
    after = make_move(before, move)
    replies = solve(after.board, best_only=True).labels if against_the_computer else {}
    *_, analysis = analyze_in_steps(after, len(before.history), MOVE_EFFORT, replies)
    return analysis.moves[0]


def hint(state: GameState) -> Judgement:
    """The move that the computer would play in an unfinished game, and why."""
    board, solver = state.board, GameSolver(state.rules, HINT_EFFORT)
    solution = solve(board, best_only=True)
    choices = solution.choices
    if not (solution.value.is_proven or solution.value.worst >= 0 or board.rules.misere):
        # The computer stops once it has a move; a person wants to know which others lose.
        solution = solver.solve(board, known=solution.labels)
        top = solution.labels[solution.choices[0]]
        choices = tuple(at for at in choices if solution.labels[at] == top) or solution.choices
    move = sort_by_estimate(board, choices)[0]
    line = solver.follower.line(board, move, solution.labels[move])
    reason = find_reason(board, move, solution, line, solver.follower)
    return Judgement(state, solution, reason, wording.suggest(reason))


def _best_play(
    board: Board, solution: Solution, played: Judgement | None, follower: ProofFollower
) -> tuple[Position, ...]:
    """Return best play from `board`. It starts with the move `played` if no move is better."""
    move = sort_by_estimate(board, solution.choices)[0]
    as_good = tuple(
        other
        for other, label in solution.labels.items()
        if label.rank == solution.labels[move].rank
    )
    if solution.value.result is Result.LOSS:
        as_good = moves_when_lost(board, as_good)
    if played and played.reason.move in as_good:
        return (played.reason.move, *played.reason.line)
    return (move, *follower.line(board, move, solution.labels[move]))

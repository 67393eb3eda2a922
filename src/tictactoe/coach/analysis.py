"""Judging one move or a whole game, and giving hints."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from tictactoe.coach.reasons import Reason, find_looming, find_reason
from tictactoe.coach.wording import explain, lesson, remark, suggest
from tictactoe.engine import Board, GameState, Player, Position, make_move
from tictactoe.engine.game import timeline
from tictactoe.engine.player import SIDES
from tictactoe.search import Label, Result, Solution, solve
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.labels import top_ranked
from tictactoe.search.potential import sort_by_potential
from tictactoe.search.solution import moves_when_lost
from tictactoe.search.whole_game import GameSolver

_RANDOM_OPENING = "The tournament made this move at random. "


class Verdict(StrEnum):
    """How a move compares with the best move."""

    BEST = "best"  # It keeps the win, draw or loss, and no move is proven to be better.
    INEXACT = "inexact"  # It keeps the result, but wins later or loses sooner.
    BLUNDER = "blunder"  # It turns a win into a draw or a loss, or a draw into a loss.
    UNKNOWN = "unknown"  # The search could not tell.


@dataclass(frozen=True)
class Judgement:
    """All that the coach has to say about one move, made in the position `before`.

    `estimate` is the score that X can expect after the move, from 0 to 1, or None if the rules
    have no estimate. If `is_opening`, a tournament made the move at random, so nobody is to blame.
    """

    before: GameState
    solution: Solution
    reason: Reason
    explanation: str
    estimate: float | None = None
    is_opening: bool = False

    @property
    def number(self) -> int:
        """Return the move's number in the game, counting both sides' moves from 1."""
        return len(self.before.history) + 1

    @property
    def verdict(self) -> Verdict:
        """Return how the move compares with the best move."""
        solution, move = self.solution, self.reason.move
        if solution.is_blunder(move):
            return Verdict.BLUNDER
        if not solution.keeps_result(move):
            return Verdict.UNKNOWN
        return Verdict.INEXACT if solution.is_inexact(move) else Verdict.BEST

    @property
    def is_doubtful(self) -> bool:
        """Tell whether the move counts as a blunder although no other is proven to be better."""
        is_proven = self.solution.keeps_result(self.reason.move) is False
        return self.verdict is Verdict.BLUNDER and not is_proven

    @property
    def is_mistake(self) -> bool:
        """Tell whether the move is worth pointing out as a mistake.

        A slower win or a faster loss counts only if it is an oversight.
        """
        if self.is_opening or not self.reason.mistake:
            return False
        return self.reason.is_oversight or self.verdict is not Verdict.INEXACT

    @property
    def favoured(self) -> Player | None:
        """Return who wins with best play after the move.

        That is `Player.NONE` for a draw, and None if the result is not proven.
        """
        us = self.reason.player
        sides = {Result.WIN: us, Result.LOSS: us.opponent, Result.DRAW: Player.NONE}
        return sides.get(self.reason.label.result)

    @property
    def remark(self) -> str:
        """Return the name of the move's mistake, or else a few words on the move, or else ""."""
        return remark(self.reason)

    @property
    def lesson(self) -> str:
        """Return advice on avoiding the move's mistake next time, or "" if it was no mistake."""
        return lesson(self.reason)

    def to_dict(self) -> dict[str, Any]:
        """Return the judgement as `analyze --json` prints it in its list of `moves`."""
        document = {
            "number": self.number,
            "player": str(self.reason.player),
            "move": self.reason.move.name,
            "label": self.reason.label.to_dict(),
            "estimate": self.estimate,
            "best": [move.name for move in self.solution.best],
            "verdict": str(self.verdict),
            "explanation": self.explanation,
            "line": [move.name for move in self.reason.line],
        }
        document |= {"certain": False} if self.is_doubtful else {}
        return document | {"opening": True} if self.is_opening else document


@dataclass(frozen=True, repr=False)
class Analysis:
    """A game, with a judgement of each of its moves.

    The `moves` are in the order of play, but the last is judged first. So the earliest are missing
    until the analysis `is_complete`.
    """

    game: GameState
    moves: tuple[Judgement, ...] = ()
    is_complete: bool = False
    humans: tuple[Player, ...] = ()

    @property
    def deciding_move(self) -> Judgement | None:
        """Return the last blunder, if the result is proven not to change after it, or else None."""
        for move in reversed(self.moves):
            if move.favoured is None or move.favoured is not self.moves[-1].favoured:
                return None
            if move.verdict is Verdict.BLUNDER:
                return move
        return None

    @property
    def lesson_move(self) -> Judgement | None:
        """Return the mistake that has most to teach, or None if there is no mistake.

        If a person played the computer, it is the person's own. The loser's mistakes come first,
        and then oversights, since a person could have seen them. Of several oversights it is the
        deciding move, or else one made while the game could still be saved, or else the one with
        the shortest pattern since the deciding move.
        """
        deciding = self.deciding_move

        def worth(move: Judgement) -> tuple[int, ...]:
            reason = move.reason
            return (
                reason.player is not self.game.outcome.winner,
                reason.is_oversight,
                move is deciding,
                reason.value.result is not Result.LOSS,
                deciding is not None and move.number > deciding.number,
                -len(reason.plan) if reason.is_oversight else 0,
                move.number,
            )

        own = (move for move in self.moves if move.reason.player in (self.humans or SIDES))
        return max((move for move in own if move.is_mistake), key=worth, default=None)

    def judgement(self, number: int) -> Judgement | None:
        """Return the judgement of the move with this `number`, or None if it is not judged yet."""
        index = number - self.moves[0].number if self.moves else -1
        return self.moves[index] if 0 <= index < len(self.moves) else None

    def blunders(self, *sides: Player) -> list[Judgement]:
        """Return the judgements of the blunders that any of the given `sides` made."""
        own = (move for move in self.moves if move.reason.player in sides and not move.is_opening)
        return [move for move in own if move.verdict is Verdict.BLUNDER]

    def to_dict(self) -> dict[str, Any]:
        """Return the analysis as `analyze --json` prints it."""
        deciding, to_learn = self.deciding_move, self.lesson_move
        return {
            "rules": vars(self.game.rules) | {"first": str(self.game.rules.first)},
            "outcome": str(self.game.outcome),
            "moves": [move.to_dict() for move in self.moves],
            "deciding_move": deciding.number if deciding else None,
            "lesson_move": to_learn.number if to_learn else None,
        }

    def __repr__(self) -> str:
        deciding = self.deciding_move
        decided = f"; move {deciding.number} decided: {deciding.explanation}" if deciding else ""
        return f"<Analysis of {len(self.moves)} moves{decided}>"


def analyze(game: GameState, humans: Collection[Player] = ()) -> Analysis:
    """Judge every move of a game, whether or not the game has finished.

    `humans` are the sides that people played. If any are given, `lesson_move` is one of theirs.
    """
    if not isinstance(game, GameState):
        raise TypeError(f"analyze takes a GameState, as from parse_moves, not {type(game)}")
    return deque(analyze_in_steps(game, humans=humans), maxlen=1)[0]


def analyze_in_steps(
    game: GameState,
    start: int = 0,
    proofs: Mapping[Board, Mapping[Position, Label]] = {},
    opening_plies: int = 0,
    humans: Collection[Player] = (),
) -> Iterator[Analysis]:
    """Yield the analysis each time that it grows, working back from the last move.

    Args:
        start: How many of the game's first moves to leave unjudged.
        proofs: Any labels that are already known for the game's boards.
        opening_plies: How many of the first moves a tournament made at random.
    """
    analysis = Analysis(game, humans=tuple(map(Player, humans)))
    solver, states, moves = GameSolver(game.rules, proofs), timeline(game), game.positions
    solutions: dict[int, Solution] = {}
    judged: dict[int, Judgement] = {}
    for ply, solution in solver.solutions(game, start):
        solutions[ply] = solution
        if ply < len(moves):
            board, move = states[ply].board, moves[ply]
            following, reply = solutions[ply + 1], judged.get(ply + 1)
            label = solution.labels[move]
            if _ranks_replies(following, label):
                line = _best_play(states[ply + 1].board, following, reply, solver.follower)
            else:
                line = solver.follower.line(board, move, label)
            reason = find_reason(board, move, solution, line, solver.follower)
            is_opening, estimate = ply < opening_plies, _estimate_for_x(reason, following)
            text = f"{_RANDOM_OPENING if is_opening else ''}{explain(reason)}"
            judged[ply] = Judgement(states[ply], solution, reason, text, estimate, is_opening)
            analysis = replace(analysis, moves=tuple(judged[each] for each in sorted(judged)))
            yield analysis
    yield replace(analysis, is_complete=True)


def teachable_mistakes(game: GameState, sides: Collection[Player]) -> list[Judgement]:
    """Return the mistakes of the given `sides` that are worth practising, in the order of play.

    They are the blunders, and the oversights: moves that overlook a short pattern, even in a
    position that is lost anyway. A mistake's one name is its `remark`, and its advice is
    `MistakeName(name).tip`.
    """
    own = (move for move in analyze(game).moves if move.reason.player in sides)
    return [move for move in own if move.verdict is Verdict.BLUNDER or move.reason.is_oversight]


def judge(before: GameState, move: Position) -> Judgement:
    """Judge one legal `move`, with all that the computer's search finds before it and after it."""
    after, proofs = (
        make_move(before, move),
        {before.board: solve(before.board, best_only=True).labels},
    )
    *_, analysis = analyze_in_steps(after, len(before.history), proofs)
    return analysis.moves[0]


def hint(state: GameState, among: Collection[Position] = ()) -> Judgement:
    """Return the move that the computer would play in an unfinished game, with an explanation.

    If `among` names any moves, return the best of those.
    """
    board, solution, follower = state.board, solve(state.board), ProofFollower(state.rules)
    ranking = sorted(solution.ranking, key=lambda move: move not in solution.choices)
    move = next(move for move in ranking if not among or move in among)
    line = follower.line(board, move, solution.labels[move])
    reason = find_reason(board, move, solution, line, follower)
    if not reason.danger and reason.value.result is not Result.WIN:
        reason = replace(reason, looming=find_looming(board, move, solution, follower))
    return Judgement(state, solution, reason, suggest(reason))


def _estimate_for_x(reason: Reason, following: Solution) -> float | None:
    """Return X's expected score after a move, given the solution of the position that follows."""
    if reason.label.is_proven:
        score = reason.label.bound(0.5)
    elif following.estimate is None:
        return None
    else:
        score = reason.label.bound(1 - following.estimate)
    return round(score if reason.player is Player.X else 1 - score, 3)


def _ranks_replies(following: Solution, label: Label) -> bool:
    """Tell whether the next position's solution shows how to answer a move with this `label`.

    It must prove the label. Upper bounds do not show which defence is the longest, because the
    move that was searched least often has the highest bound.
    """
    if not following.labels:
        return False
    value = following.value
    is_bounded_loss = value.result is Result.LOSS and value.at_most
    return label.is_proven and label == value.for_previous_move() and not is_bounded_loss


def _best_play(
    board: Board, solution: Solution, played: Judgement | None, follower: ProofFollower
) -> tuple[Position, ...]:
    """Return best play from `board`. It starts with the move `played` if no move is better."""
    labels = solution.labels
    top = top_ranked(labels)
    # A label that is only a bound ties with an exact one, and yet its move may lose sooner.
    as_good = tuple([move for move in top if labels[move].is_exact] or top)
    if solution.value.result is Result.LOSS:
        as_good = moves_when_lost(board, as_good)
    if played and played.reason.move in as_good:
        return (played.reason.move, *played.reason.line)
    move = sort_by_potential(
        board, [move for move in solution.choices if move in as_good] or as_good
    )[0]
    return (move, *follower.line(board, move, labels[move]))

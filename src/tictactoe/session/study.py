"""All that the coach has worked out for an analysis board, and the jobs that work it out."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Literal

from tictactoe.coach.analysis import Analysis, Judgement, analyze_in_steps, judge
from tictactoe.engine import Board, GameState, Position, replay
from tictactoe.engine.game import timeline
from tictactoe.search import Label, Solution, solve
from tictactoe.session.jobs import Job
from tictactoe.storage import SavedGame


class Study:
    """The analysis of one game, the verdicts on moves that were tried, and the best moves.

    Nothing is searched twice, so going back to a position shows it at once.

    Attributes:
        states: The game's position after each number of moves.
        analysis: The verdicts on the game's own moves, as far as they are known.
        revised: The numbers of the moves whose comments have changed since they were first given.
    """

    def __init__(self, game: SavedGame) -> None:
        # Playing the moves again undoes an abandonment, so that moves can be tried at the end.
        self.states = timeline(replay(game.state.rules, game.state.history))
        self.analysis = Analysis(game.state)
        self.revised: set[int] = set()
        self._game = game
        self._tried: dict[tuple[Board, Position], Judgement] = {}
        self._solutions: dict[Board, Solution] = {}
        # Those solutions with what the analysis adds. Each frame reads one several times.
        self._shown: dict[Board, Solution] = {}
        # What the full searches prove and the analysis missed, and how much of it that has had.
        self._proofs: dict[Board, Mapping[Position, Label]] = {}
        self._proofs_used = 0

    @property
    def is_analysed(self) -> bool:
        """Tell whether the analysis is complete, and knows all that has been proven."""
        return self.analysis.is_complete and self._proofs_used == len(self._proofs)

    def analyze(self) -> Iterator[Analysis]:
        """Return the game's analysis as it grows. A job can run through it on another thread."""
        game, proofs = self._game, dict(self._proofs)
        return analyze_in_steps(game.state, 0, proofs, game.opening_plies, game.humans)

    def take(self, analysis: Analysis) -> None:
        """Keep a newer analysis, and note which comments it changes."""
        if analysis.is_complete:
            self._proofs_used = len(self._proofs)
        elif self.analysis.is_complete:
            return  # The earlier analysis stays on show until this one is whole.
        for old in self.analysis.moves:
            if (new := analysis.judgement(old.number)) and new.explanation != old.explanation:
                self.revised.add(old.number)
        self.analysis = analysis
        self._shown.clear()

    def judgement(self, before: GameState, move: Position) -> Judgement | None:
        """Return the verdict on any `move`, if it is known. The game's own moves keep theirs."""
        played = self._played_from(before.board)
        is_played = played and played.reason.move == move
        return played if is_played else self._tried.get((before.board, move))

    def solution(self, board: Board) -> Solution | None:
        """Return the best moves on `board`, if they are known."""
        if board not in self._shown and (solution := self._solutions.get(board)):
            # The analysis works back from the end, so it may prove more than a search from here.
            played = self._played_from(board)
            self._shown[board] = solution.knowing(played.solution.labels) if played else solution
        return self._shown.get(board)

    def is_searched(self, board: Board) -> bool:
        """Tell whether the best moves on `board` are known."""
        return board in self._solutions

    def analysis_job(self) -> Job[Any]:
        """Return the job that analyses the game."""
        steps = self.analyze()
        return Job(("analysis", self._game.state, len(self._proofs)), lambda: steps, self.take)

    def verdict_job(self, before: GameState, move: Position) -> Job[Any]:
        """Return the job that judges a move that was tried."""
        keep = partial(self._tried.__setitem__, (before.board, move))
        return Job(("verdict", before.board, move), lambda: [judge(before, move)], keep)

    def solution_job(self, board: Board, is_awaited: bool) -> Job[Any]:
        """Return the job that finds the best moves on `board`."""

        def keep(solution: Solution) -> None:
            self._solutions[board], played = solution, self._played_from(board)
            if played and solution.value.is_proven and not played.solution.value.is_proven:
                self._proofs[board] = solution.labels

        delays: Literal["screen", "nothing"] = "screen" if is_awaited else "nothing"
        return Job(("solve", board), lambda: [solve(board)], keep, delays)

    def _played_from(self, board: Board) -> Judgement | None:
        played = self.analysis.judgement(board.filled_count + 1)
        return played if played and played.before.board == board else None

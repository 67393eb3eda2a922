"""All that the coach has worked out for an analysis board, and the jobs that work it out."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tictactoe.coach.analysis import Analysis, Judgement, analyze_in_steps, judge
from tictactoe.engine import Board, GameState, Position, replay
from tictactoe.engine.game import timeline
from tictactoe.search import Solution, solve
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

    def analyze(self) -> Iterator[Analysis]:
        """Yield the game's analysis as it grows. This changes nothing, so a job can call it."""
        game = self._game
        return analyze_in_steps(game.state, opening_plies=game.opening_plies, humans=game.humans)

    def take(self, analysis: Analysis) -> None:
        """Keep a newer analysis, and note which comments it changes."""
        for old in self.analysis.moves:
            if (new := analysis.judgement(old.number)) and new.explanation != old.explanation:
                self.revised.add(old.number)
        self.analysis = analysis

    def judgement(self, before: GameState, move: Position) -> Judgement | None:
        """Return the verdict on any `move`, if it is known. The game's own moves keep theirs."""
        played = self._played_from(before.board)
        is_played = played and played.reason.move == move
        return played if is_played else self._tried.get((before.board, move))

    def solution(self, board: Board) -> Solution | None:
        """Return the best moves on `board`, if they are known."""
        return self._solutions.get(board)

    def analysis_job(self) -> Job[Any]:
        """Return the job that analyses the game."""
        return Job(("analysis", self._game.state), self.analyze, self.take)

    def verdict_job(self, before: GameState, move: Position) -> Job[Any]:
        """Return the job that judges a move that was tried."""
        keep = partial(self._tried.__setitem__, (before.board, move))
        return Job(("verdict", before.board, move), lambda: [judge(before, move)], keep)

    def solution_job(self, board: Board, is_awaited: bool) -> Job[Any]:
        """Return the job that finds the best moves on `board`, once the analysis is complete."""
        played = self._played_from(board)

        def search() -> list[Solution]:
            # The analysis works back from the end, so it may prove more than a search from here.
            return [solve(board).knowing(played.solution.labels) if played else solve(board)]

        keep = partial(self._solutions.__setitem__, board)
        return Job(("solve", board), search, keep, "screen" if is_awaited else "nothing")

    def _played_from(self, board: Board) -> Judgement | None:
        played = self.analysis.judgement(board.filled_count + 1)
        return played if played and played.before.board == board else None

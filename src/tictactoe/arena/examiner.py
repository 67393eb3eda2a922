"""Putting an audit's questions to an agent: dropped into a position, or through a whole game."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.arena.grading import AnswerLog
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import Mover, Seat, play_game
from tictactoe.engine import Board, GameState, Player, Rules, new_game
from tictactoe.errors import AgentError, CrashError, GameError, TooSlowError

# To wait out the limit, or to start a new process, in thousands of positions would take hours.
MOST_TIMEOUTS, _MOST_CRASHES = 10, 50
_SECONDS_BETWEEN_REPORTS = 0.1


class GaveUpError(GameError):
    """The agent hangs or crashes in too many positions for the audit to go on."""


class WholeGame(NamedTuple):
    """A game from the empty board. If `state` is not over, the agent forfeited, and so lost."""

    state: GameState
    is_lost: bool
    seed: int


class Examiner:
    """Asks the agent in `seat`, which draws its randomness from `rng`, and logs its answers.

    `expected_questions` is an estimate, for the progress bar. `most_timeouts` counts positions.
    """

    def __init__(self, seat: Seat, rng: Random, rules: Rules, observer: Observer) -> None:
        self.seat = seat
        self.start = new_game(rules)
        self.expected_questions = 1
        self.most_timeouts = MOST_TIMEOUTS
        self._rng = rng
        self._observer = observer
        self._next_report = 0.0
        # The boards on which the agent has hung or crashed, with the error. None is asked again.
        self._breakdowns: dict[Board, AgentError] = {}

    def drop_into(self, states: Iterable[GameState], log: AnswerLog) -> None:
        """Ask about each position, as the first question of a new game."""
        for state in states:
            if state.board not in self._breakdowns:
                self.seat.start_game()
            with suppress(AgentError):
                self._move(log, state)

    def play(self, side: Player, seed: int, opponent: Mover, log: AnswerLog) -> WholeGame:
        """Play a game from the empty board, with the agent as `side`."""
        self._rng.seed(seed)
        self.seat.start_game()
        movers: dict[Player, Mover] = {side: partial(self._move, log), side.opponent: opponent}
        state, forfeit = play_game(self.start, movers)
        return WholeGame(state, bool(forfeit) or state.outcome.winner is side.opponent, seed)

    @property
    def breaks_down_at_once(self) -> bool:
        """Whether the agent has hung or crashed over the first move of a game."""
        return any(board.filled_count < 2 for board in self._breakdowns)

    def start_afresh(self) -> None:
        """Give a bot a new process, and a new chance wherever it has hung or crashed."""
        self.seat.close()
        self._breakdowns.clear()

    def _move(self, log: AnswerLog, state: GameState) -> GameState:
        """Return the state after the agent's move, or raise its `AgentError`. Log either."""
        self._report_progress()
        try:
            if error := self._breakdowns.get(state.board):
                raise AgentError(str(error))
            after = self.seat.move(state)
        except AgentError as error:
            log.record(state, str(error))
            if isinstance(error, TooSlowError | CrashError):
                self._note_breakdown(state.board, error)
            raise
        log.record(state, after.history[-1].position)
        return after

    def _report_progress(self) -> None:
        if (now := perf_counter()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            share = self.seat.clock.moves / self.expected_questions
            self._observer.audited(self.seat.label, min(share, 0.99))

    def _note_breakdown(self, board: Board, error: AgentError) -> None:
        self._breakdowns[board] = error
        timeouts = sum(isinstance(each, TooSlowError) for each in self._breakdowns.values())
        if timeouts > self.most_timeouts:
            habit = "keeps running out of time" if self.most_timeouts else "hangs"
        elif len(self._breakdowns) - timeouts > _MOST_CRASHES:
            habit = "keeps crashing"
        else:
            return
        raise GaveUpError(f"The audit stopped: it {habit}. On {board:compact} {error}.")

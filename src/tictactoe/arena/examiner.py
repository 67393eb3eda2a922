"""Putting an audit's questions to an agent: dropped into a position, or through a whole game."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.agents import Agent, AgentError
from tictactoe.arena.answer_log import AnswerLog
from tictactoe.arena.observer import Observer, Stopwatch
from tictactoe.arena.referee import Conditions, describe_failure
from tictactoe.bots import Adapter, Bot
from tictactoe.engine import (
    Board,
    Cell,
    GameState,
    InvalidMoveError,
    Player,
    Position,
    make_move,
    new_game,
)
from tictactoe.errors import CrashError, TooSlowError

# To wait out the limit, or to start a new process, in thousands of positions would take hours.
MOST_TIMEOUTS, _MOST_CRASHES = 10, 50
_SECONDS_BETWEEN_REPORTS = 0.1
_STATES_AT_ONCE = 100

_Answer = Position | AgentError


class GaveUpError(AgentError):
    """The agent hangs or crashes in too many positions for the audit to go on."""


class Game(NamedTuple):
    """Where a game stopped, and whether the agent lost. It `is_whole` if no move was reused."""

    state: GameState
    is_lost: bool
    is_whole: bool


class Examiner:
    """Asks one agent. `rng` is the one that it was built with."""

    def __init__(
        self, label: str, agent: Agent, rng: Random, conditions: Conditions, observer: Observer
    ) -> None:
        self.stopwatch = Stopwatch(observer)
        self.expected_questions = 1
        self.most_timeouts = MOST_TIMEOUTS
        self._label = label
        self._agent = agent
        self._rng = rng
        self._start = new_game(conditions.rules)
        self._move_timeout = conditions.move_timeout
        self._observer = observer
        self._questions = 0
        self._next_report = 0.0
        # The positions that have cost it time or its process, each with why. None is asked again.
        self._fatal: dict[Board, AgentError] = {}

    def load(self) -> None:
        """Raise `AgentError` if the agent cannot be loaded."""
        self._begin_waiting()
        if isinstance(self._agent, Bot | Adapter):
            self._agent.load()

    def drop_into(self, states: Sequence[GameState], log: AnswerLog) -> None:
        """Ask about each position, as the first question of a new game."""
        states = [state for state in states if not self._fatal or state.board not in self._fatal]
        # A bot thinks ahead while its answers are graded, so slow grading would add to its time.
        at_once = _STATES_AT_ONCE if self._start.board.size == 3 else 1
        done = 0
        while done < len(states):
            self._begin_waiting()
            for answer in self._answer_each(states[done : done + at_once]):
                self._record(states[done], answer, log)
                done += 1
                self._begin_waiting()

    def play(
        self,
        seat: Player,
        seed: int,
        reply: Callable[[GameState], Position | None],
        log: AnswerLog,
        reuse: bool = False,
    ) -> Game:
        """Play a game from the empty board, or until the opponent's `reply` is None.

        With `reuse`, a slow agent need not work out again a move that it has given with this seed.
        """
        self._rng.seed(seed)
        state, is_whole = self._start, True
        while not state.is_over:
            if state.next_player is seat:
                self._begin_waiting()
                answer, is_reused = self._ask(state, len(state.history) < 2, reuse)
                is_whole = is_whole and not is_reused
                if not (move := self._record(state, answer, log)):
                    return Game(state, True, is_whole)
            elif not (move := reply(state)):
                break
            state = make_move(state, move)
        return Game(state, state.outcome.winner is seat.opponent, is_whole)

    def forget_fatal_positions(self) -> bool:
        """Give it a new chance in each, and say whether any came before its first move."""
        at_the_start = any(board.filled_count < 2 for board in self._fatal)
        self._fatal.clear()
        return at_the_start

    def _answer_each(self, states: Sequence[GameState]) -> Iterator[_Answer]:
        if isinstance(self._agent, Bot):
            return self._agent.answer_each(states)
        return (self._ask(state, is_first=True, reuse=False)[0] for state in states)

    def _ask(self, state: GameState, is_first: bool, reuse: bool) -> tuple[_Answer, bool]:
        if self._fatal and state.board in self._fatal:
            return self._fatal[state.board], False
        agent = self._agent
        try:
            if not isinstance(agent, Bot | Adapter):
                return agent.choose_move(state), False
            if is_first:
                agent.start_game()
            began = perf_counter()
            answer = agent.recall_move(state) if reuse else (agent.choose_move(state), False)
            if self._move_timeout and perf_counter() - began > self._move_timeout:
                raise TooSlowError(self._move_timeout)  # One in this process cannot be stopped.
        except AgentError as error:
            return error, False
        return answer

    def _begin_waiting(self) -> None:
        self.stopwatch.waiting_for = self._label, (now := perf_counter())
        if now >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._observer.audited(
                self._label, min(self._questions / self.expected_questions, 0.99)
            )

    def _record(self, state: GameState, answer: _Answer, log: AnswerLog) -> Position | None:
        """Log an answer, and give it back if it is a legal move."""
        self.stopwatch.waiting_for = None
        self._questions += 1
        try:
            if isinstance(answer, AgentError):
                raise answer.with_traceback(None)
            if state.board[answer] is not Cell.NONE:
                make_move(state, answer)  # For its words. It would be slow to try every answer.
        except (AgentError, InvalidMoveError) as error:
            log.record(state, describe_failure(error))
            if isinstance(error, TooSlowError | CrashError):
                self._note_fatal(state.board, error)
            return None
        log.record(state, answer)
        return answer

    def _note_fatal(self, board: Board, error: AgentError) -> None:
        self._fatal[board] = error
        timeouts = sum(isinstance(each, TooSlowError) for each in self._fatal.values())
        if timeouts > self.most_timeouts:
            habit = "keeps running out of time" if self.most_timeouts else "hangs"
        elif len(self._fatal) - timeouts > _MOST_CRASHES:
            habit = "keeps crashing"
        else:
            return
        raise GaveUpError(f"The audit stopped: it {habit}. On {board:compact} {error}.")

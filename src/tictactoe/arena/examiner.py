"""Putting an audit's questions to an agent: dropped into a position, or through a whole game.

Each question comes with a seed, made from the seed of its game and from the board. So an agent with
no memory gives one answer for one seed, whether it is dropped in or gets there by play. Its answers
can then be recalled, which saves a slow agent from searching the same opening in hundreds of games.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.grading import AnswerLog
from tictactoe.arena.referee import Conditions, Mover, Seat, Stopwatch, derived_seed, play_game
from tictactoe.engine import Board, GameState, Player, Position, make_move, new_game
from tictactoe.engine.player import SIDES
from tictactoe.errors import AgentError, CrashError, GameError, TooSlowError

# To wait out the limit, or to start a new process, in thousands of positions would take hours.
MOST_TIMEOUTS, _MOST_CRASHES = 10, 50
_SECONDS_BETWEEN_REPORTS = 0.1


class GaveUpError(GameError):
    """The agent hangs or crashes too often to go on. An `AgentError` would cost just one game."""


class WholeGame(NamedTuple):
    """A game from the empty board. If `state` is not over, the agent forfeited, and so lost."""

    state: GameState
    is_lost: bool
    seed: int
    seeds: Mapping[Board, int]


class _Asked(NamedTuple):
    """A move or else why there was none; its `seed`; and whether the agent `drew` on that."""

    answer: Position | str
    seed: int
    drew: bool


class Examiner:
    """Seats an entrant, asks it, and logs its answers. Close the `seat` at the end.

    Attributes:
        expected_questions: An estimate, for the progress bar.
        is_erratic: Whether its answer has changed where it drew no number from the seed.
        remembers: Whether its object has kept a note, which a later move could use.
        times_asked: How often it has been dropped into each position.
        seed_of: A seed under which it gave each move on each board. None stands for a failure.
    """

    def __init__(self, entrant: Entrant, conditions: Conditions, stopwatch: Stopwatch) -> None:
        self._rng = Random()
        self.seat = Seat(entrant, self._rng, stopwatch, conditions)
        self.start = new_game(conditions.rules)
        self.expected_questions = 1
        self._most_timeouts = MOST_TIMEOUTS if conditions.move_timeout else 0
        self._observer = stopwatch.observer
        self._next_report = 0.0
        # The boards on which the agent has hung or crashed, with the error. None is asked again.
        self._breakdowns: dict[Board, AgentError] = {}
        self._asked: dict[tuple[Position, ...], _Asked] = {}
        self.is_erratic = self.remembers = False
        self.times_asked: Counter[tuple[Position, ...]] = Counter()
        self.seed_of: dict[tuple[Board, Position | None], int] = {}

    def drop_into(
        self, states: Iterable[GameState], seed: int, log: AnswerLog, afresh: bool = False
    ) -> None:
        """Log the answer in each position, as the first of a game. Recall it unless `afresh`."""
        for state in states:
            self._record(log, state, self._recall(state, seed, afresh))

    def play(
        self,
        side: Player,
        seed: int,
        opponent: Mover,
        log: AnswerLog,
        is_live: bool,
        seeds: Mapping[Board, int] = {},
    ) -> WholeGame:
        """Play a game with the agent as `side`. Unless it `is_live`, recall the agent's answers.

        On the boards in `seeds`, those take the place of the game's `seed`.
        """

        def move(state: GameState) -> GameState:
            asked = (self._ask if is_live else self._recall)(state, seeds.get(state.board, seed))
            if is_live and len(state.history) < len(SIDES) and state.positions not in self._asked:
                self._asked[state.positions] = asked  # A first move is as good as a drop-in.
                self.times_asked[state.positions] += 1
            self._record(log, state, asked)
            if isinstance(asked.answer, str):
                raise AgentError(asked.answer)
            return make_move(state, asked.answer)

        if is_live:
            self._rng.seed(seed)
            self.seat.start_game()
        state, forfeit = play_game(self.start, {side: move, side.opponent: opponent})
        return WholeGame(state, bool(forfeit) or state.outcome.winner is side.opponent, seed, seeds)

    def start_afresh(self) -> None:
        """Give a bot a new process, and a new chance wherever it has hung or crashed."""
        self.seat.close()
        self._breakdowns.clear()

    def _recall(self, state: GameState, seed: int, afresh: bool = False) -> _Asked:
        """Return the agent's answer when it is dropped in. Ask only if that is not known."""
        known = self._asked.get(key := state.positions)
        if known and not afresh and (known.seed == seed or not (known.drew or self.is_erratic)):
            return known
        if state.board not in self._breakdowns:
            self._rng.seed(derived_seed(seed, "start", state.board.text))
            self.seat.start_game()
        asked = self._asked[key] = self._ask(state, seed)
        self.times_asked[key] += 1
        if known and not known.drew and known.answer != asked.answer:
            self.is_erratic = True
        return asked

    def _ask(self, state: GameState, seed: int) -> _Asked:
        self._report_progress()
        if error := self._breakdowns.get(state.board):
            return _Asked(str(error), seed, drew=False)
        bot, own_seed = self.seat.bot, derived_seed(seed, state.board.text)
        self._rng.seed(own_seed)
        before = bot or self._rng.getstate()
        try:
            move = self.seat.move(state, own_seed).history[-1].position
        except AgentError as error:
            if isinstance(error, TooSlowError | CrashError):
                self._note_breakdown(state.board, error)
            return _Asked(str(error), seed, drew=True)  # Chance may have led to the failure.
        self.remembers |= bool(bot and bot.last_answer.remembers)
        return _Asked(move, seed, bot.last_answer.drew if bot else before != self._rng.getstate())

    def _record(self, log: AnswerLog, state: GameState, asked: _Asked) -> None:
        log.record(state, answer := asked.answer)
        self.seed_of[state.board, None if isinstance(answer, str) else answer] = asked.seed

    def _report_progress(self) -> None:
        if (now := perf_counter()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            share = self.seat.clock.moves / self.expected_questions
            self._observer.audited(self.seat.label, min(share, 0.99))

    def _note_breakdown(self, board: Board, error: AgentError) -> None:
        self._breakdowns[board] = error
        timeouts = sum(isinstance(each, TooSlowError) for each in self._breakdowns.values())
        if timeouts > self._most_timeouts:
            habit = "keeps running out of time" if self._most_timeouts else "hangs"
        elif len(self._breakdowns) - timeouts > _MOST_CRASHES:
            habit = "keeps crashing"
        else:
            return
        raise GaveUpError(f"The audit stopped: it {habit}. On {board:compact} {error}.")

"""Grading agents against the solver: dropped into many positions, and then in whole games."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from tictactoe.arena.audit_result import INTERRUPTED, Audit
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.examiner import Examiner, GaveUpError
from tictactoe.arena.grading import AnswerLog
from tictactoe.arena.observer import Observer
from tictactoe.arena.pool import share_out
from tictactoe.arena.referee import Conditions, Seat, Stopwatch, derived_seed
from tictactoe.arena.sample import EXHAUSTIVE_SIZE, audit_positions
from tictactoe.arena.whole_games import WholeGames
from tictactoe.bots.adapter import Adapter
from tictactoe.bots.client import Bot
from tictactoe.bots.trial import settle_shape
from tictactoe.engine import Board, Player, Rules
from tictactoe.engine.player import SIDES
from tictactoe.errors import AgentError
from tictactoe.search import is_exact, solve

DEFAULT_TRIES = 5
_TRIES_TO_SPOT_VARIETY = 2
# Roughly how many questions the whole games take, for the progress bar.
_QUESTIONS_A_ROUND, _QUESTIONS_AGAINST_SOLVER = 3000, 100
# An agent needs whole games if, dropped in, it fails this many of the positions that it got right
# in them, and this share. An agent with no memory does that by chance once in a thousand audits.
_MIN_FAILURES_IF_STATEFUL, _MIN_SHARE_IF_STATEFUL = 10, 0.1
# If its answers have never varied, chance cannot explain even a few.
_MIN_FAILURES_IF_STEADY = 3


@dataclass(frozen=True)
class AuditPlan:
    """How to audit.

    Attributes:
        positions: How many positions to sample above 3x3, or None for the usual number.
        tries: How many times to ask an agent whose answers vary.
        hang_limit: If moves have no limit, the seconds after which a bot is taken to hang.
    """

    conditions: Conditions
    positions: int | None = None
    tries: int = DEFAULT_TRIES
    hang_limit: float | None = None


def audit_all(
    entrants: Sequence[Entrant], plan: AuditPlan, jobs: int, observer: Observer
) -> list[Audit]:
    """Return each entrant's audit, in order. After Ctrl-C, return those that were begun here."""
    audits, jobs = {}, min(jobs, len(entrants))
    results = share_out(partial(_audit_each, plan), iter(entrants), jobs, observer, in_order=False)
    with suppress(KeyboardInterrupt), closing(results):
        for result in results:
            audits[result.entrant] = result
            if result.is_interrupted:
                break
            observer.audited(result.entrant.label, 1)
    return [audits[entrant] for entrant in entrants if entrant in audits]


def _audit_each(
    plan: AuditPlan, entrants: Iterator[Entrant], observer: Observer
) -> Generator[Audit, None, None]:
    for entrant in entrants:
        yield _Auditor(entrant, plan).run(observer)


class _Auditor:
    """Runs one agent's audit. It fills in the result as it goes, in case the audit ends early."""

    def __init__(self, entrant: Entrant, plan: AuditPlan) -> None:
        self._plan = plan
        self._rules, self._seed = plan.conditions.rules, plan.conditions.seed
        self._log = AnswerLog()
        self._audit = Audit(entrant, plan.conditions, self._rules.size == EXHAUSTIVE_SIZE)

    def run(self, observer: Observer) -> Audit:
        audit, stopwatch, bot = self._audit, Stopwatch(observer), None
        # What a user calls an agent must not change its grade.
        name = "bot" if audit.entrant.is_users_own else audit.entrant.name
        rng = Random(derived_seed(self._seed, name))
        move_timeout = audit.conditions.move_timeout
        try:
            seat = Seat(audit.entrant, rng, stopwatch, move_timeout)
            examiner, bot = Examiner(seat, rng, self._rules, observer), seat.user_code
            if not move_timeout and isinstance(bot, Bot):
                bot.move_timeout, examiner.most_timeouts = self._plan.hang_limit, 0
            with closing(seat), stopwatch.running():
                self._examine(examiner)
        except (AgentError, GaveUpError) as error:
            audit.error = str(error)
        except KeyboardInterrupt:
            audit.error = INTERRUPTED
        audit.dropped_in = self._log.findings()
        audit.varies |= self._log.varies
        audit.reuses_object = isinstance(bot, Adapter) and bot.reuses_object
        return audit

    def _examine(self, examiner: Examiner) -> None:
        audit, seat = self._audit, examiner.seat
        seat.load()
        with seat.waited_for():
            if seat.user_code and (failure := settle_shape(seat.user_code, self._rules)):
                raise AgentError(f"Cannot grade {audit.entrant.name}: {failure}.")
        try:
            self._drop_into_positions(examiner)
        except GaveUpError as error:
            if examiner.breaks_down_at_once:
                raise
            # An agent that hangs only when it is dropped into mid-game may still play whole games.
            audit.error, examiner.most_timeouts = str(error), 0

        games = WholeGames(examiner, self._seed)
        if audit.exhaustive:
            games.against_every_reply(self._rounds)
            if isinstance(seat.user_code, Bot):
                games.as_first_games()
        else:
            games.against_solver()
        audit.lost_seat = _lost_seat(self._rules)
        self._note_games(games)
        if self._log.blunders and not audit.error:
            self._follow_up_blunders(examiner, games)
        if isinstance(seat.user_code, Bot) and not audit.error:
            audit.unrepeated = [side for side in games.defeats if not games.repeats_defeat(side)]

    def _drop_into_positions(self, examiner: Examiner) -> None:
        states = audit_positions(self._rules, self._plan.positions, self._seed)
        while self._audit.tries < self._tries:
            in_games = self._rounds * _QUESTIONS_A_ROUND
            in_games = in_games if self._audit.exhaustive else _QUESTIONS_AGAINST_SOLVER
            examiner.expected_questions = self._tries * len(states) + in_games
            self._audit.tries += 1
            examiner.drop_into(states, self._log)

    def _follow_up_blunders(self, examiner: Examiner, games: WholeGames) -> None:
        """Find out whether the blunders that the agent made when dropped in matter in play."""
        audit = self._audit
        audit.fails_out_of_context = self._failures_out_of_context(examiner, games.log)
        if audit.fails_out_of_context or not is_exact(examiner.start.board):
            return
        for side in SIDES:
            if side not in games.defeats and (blunder := games.pursue(side, self._log)):
                audit.eluded.append(blunder)
        self._note_games(games)

    def _failures_out_of_context(
        self, examiner: Examiner, in_play: AnswerLog
    ) -> tuple[int, int] | None:
        """Drop the agent into the positions that it got right in play.

        Return how many it fails, and how many there are, if that is too many to be chance.
        """
        if in_play.blunders and (self._log.varies or self._plan.tries == 1):
            return None  # It may be right at one time and wrong at another by chance.
        later = [state for state in in_play.states if len(state.history) >= 2]
        again = AnswerLog()
        examiner.drop_into([state for state in later if state.board not in in_play.blunders], again)
        failed, graded = len(again.blunders), again.findings().graded
        if self._log.varies or self._audit.tries == 1:
            enough = max(_MIN_FAILURES_IF_STATEFUL, _MIN_SHARE_IF_STATEFUL * graded)
        else:
            enough = _MIN_FAILURES_IF_STEADY
        return (failed, graded) if failed >= enough else None

    def _note_games(self, games: WholeGames) -> None:
        self._audit.in_play = games.log.findings()
        self._audit.beaten_by |= {side: game.state for side, game in games.defeats.items()}
        self._audit.varies |= games.probes.varies

    @property
    def _tries(self) -> int:
        most = self._plan.tries
        return most if self._log.varies else min(most, _TRIES_TO_SPOT_VARIETY)

    @property
    def _rounds(self) -> int:
        return self._plan.tries if self._log.varies else 1


def _lost_seat(rules: Rules) -> Player | None:
    """Return the side that is proven to lose from the empty board, if either is."""
    value, starter = solve(Board.empty(rules)).value, rules.first
    return starter if value.best < 0 else starter.opponent if value.worst > 0 else None

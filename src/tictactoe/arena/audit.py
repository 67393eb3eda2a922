"""Grading agents against the solver: dropped into many positions, and then in whole games."""

from collections import deque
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
from tictactoe.arena.referee import Conditions, Seat, Stopwatch, derived_seed, settled
from tictactoe.arena.sample import EXHAUSTIVE_SIZE, audit_positions
from tictactoe.arena.whole_games import WholeGames
from tictactoe.engine import Board, Player, Rules
from tictactoe.engine.player import SIDES
from tictactoe.errors import AgentError
from tictactoe.search import is_exact, solve

DEFAULT_TRIES = 5
# On 3x3 these positions are asked again in any case. The first is the reply to the centre.
_SPOT_CHECKS = slice(5, None, 8)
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
    """

    conditions: Conditions
    positions: int | None = None
    tries: int = DEFAULT_TRIES
    sides: Sequence[Player] = SIDES


def audit_all(
    entrants: Sequence[Entrant], plan: AuditPlan, jobs: int, observer: Observer
) -> Iterator[Audit]:
    """Yield each audit as soon as it and those before it are done. After Ctrl-C, yield the rest."""
    audits: dict[Entrant, Audit] = {}
    waiting, jobs = deque(entrants), min(jobs, len(entrants))
    results = share_out(partial(_audit_each, plan), iter(entrants), jobs, observer, in_order=False)
    with suppress(KeyboardInterrupt), closing(results):
        for result in results:
            audits[result.entrant] = result
            if result.is_interrupted:
                break
            observer.audited(result.entrant.label, 1)
            while waiting and waiting[0] in audits:
                yield audits[waiting.popleft()]
    yield from (audits[entrant] for entrant in waiting if entrant in audits)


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
        self._audit = Audit(
            entrant, plan.conditions, self._rules.size == EXHAUSTIVE_SIZE, plan.sides
        )
        self._round_seeds = [derived_seed(self._seed, "round", n) for n in range(plan.tries)]

    def run(self, observer: Observer) -> Audit:
        audit, stopwatch, rng = self._audit, Stopwatch(observer), Random()
        try:
            audit.entrant = entrant = settled(
                audit.entrant, audit.conditions, observer, audit.sides
            )
            if entrant.call and entrant.call.failure:
                raise AgentError(f"Cannot grade {entrant.name}: {entrant.call.failure}")
            with (
                closing(Seat(entrant, rng, stopwatch, audit.conditions)) as seat,
                stopwatch.running(),
            ):
                examiner = Examiner(seat, rng, self._rules, observer)
                if not audit.conditions.move_timeout:
                    examiner.most_timeouts = 0
                try:
                    self._examine(examiner)
                finally:
                    audit.tries = min(
                        max(examiner.times_asked.values(), default=0), self._plan.tries
                    )
        except (AgentError, GaveUpError) as error:
            audit.error = str(error)
        except KeyboardInterrupt:
            audit.error = INTERRUPTED
        audit.dropped_in = self._log.findings()
        audit.varies |= self._log.varies
        return audit

    def _examine(self, examiner: Examiner) -> None:
        audit, seeds = self._audit, self._round_seeds
        audit.lost_seat = _lost_seat(self._rules)
        games = WholeGames(examiner, audit.sides, self._seed, is_live=True)
        if audit.exhaustive:
            games.as_first_games(seeds[0])
        else:
            games.against_solver()
        self._note_games(games)
        self._drop_into_positions(examiner)
        if audit.exhaustive and self._is_forgetful(examiner, games.log):
            recalled = WholeGames(examiner, audit.sides, self._seed, is_live=False)
            self._play_on(examiner, recalled)
            if all(map(recalled.repeats_defeat, recalled.defeats)):
                return
        self._play_on(examiner, games)
        if examiner.seat.bot and examiner.seat.bot.has_process:
            audit.unrepeated = [side for side in games.defeats if not games.repeats_defeat(side)]

    def _drop_into_positions(self, examiner: Examiner) -> None:
        """Ask about each position once, and again wherever the answer may vary."""
        audit, (first_seed, *later_seeds) = self._audit, self._round_seeds
        every = audit_positions(self._rules, self._plan.positions, self._seed)
        states = [state for state in every if state.next_player in audit.sides]
        examiner.expected_questions = 2 * len(states)
        examiner.drop_into(states, first_seed, self._log)
        # Chance from outside the seed, or a memory of earlier games, shows only on asking again.
        checked = every[_SPOT_CHECKS] if audit.exhaustive else every
        checked = [state for state in checked if state.next_player in audit.sides]
        for seed in later_seeds[:1]:
            examiner.drop_into(checked, seed, self._log, afresh=True)
        for seed in later_seeds:
            examiner.drop_into(states, seed, self._log)

    def _is_forgetful(self, examiner: Examiner, first_games: AnswerLog) -> bool:
        """Tell whether the agent's answers seem to depend on the position and the seed alone."""
        again = AnswerLog()
        later = [state for state in first_games.states if len(state.history) >= len(SIDES)]
        examiner.drop_into(later, self._round_seeds[0], again)
        is_alike = all(
            first_games.moves[board].keys() == again.moves[board].keys() for board in again.moves
        )
        return is_alike and not (examiner.is_erratic or examiner.remembers)

    def _play_on(self, examiner: Examiner, games: WholeGames) -> None:
        """Try every reply, and find out whether blunders made when dropped in matter in play."""
        audit = self._audit
        audit.eluded = []
        if audit.exhaustive:
            for seed in self._round_seeds if self._log.varies else self._round_seeds[:1]:
                games.against_every_reply(seed)
        self._note_games(games)
        if self._log.blunders and games.is_live:
            audit.fails_out_of_context = self._failures_out_of_context(examiner, games.log)
        if audit.fails_out_of_context or not is_exact(examiner.start.board):
            return
        for side in audit.sides:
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
        sound = [state for state in later if state.board not in in_play.blunders]
        examiner.drop_into(sound, self._round_seeds[0], again)
        failed, graded = len(again.blunders), again.findings().graded
        if self._log.varies or self._plan.tries == 1:
            enough = max(_MIN_FAILURES_IF_STATEFUL, _MIN_SHARE_IF_STATEFUL * graded)
        else:
            enough = _MIN_FAILURES_IF_STEADY
        return (failed, graded) if failed >= enough else None

    def _note_games(self, games: WholeGames) -> None:
        self._audit.in_play = games.log.findings()
        defeats = {side: game.state for side, game in games.defeats.items()}
        self._audit.beaten_by = dict.fromkeys(SIDES) | defeats
        self._audit.varies |= games.probes.varies


def _lost_seat(rules: Rules) -> Player | None:
    """Return the side that is proven to lose from the empty board, if either is."""
    value, starter = solve(Board.empty(rules)).value, rules.first
    return starter if value.best < 0 else starter.opponent if value.worst > 0 else None

"""Grading agents against the solver: dropped into many positions, and then in whole games."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial

from tictactoe.arena.audit_result import INTERRUPTED, Audit
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.examiner import Examiner, GaveUpError
from tictactoe.arena.grading import AnswerLog
from tictactoe.arena.observer import Observer
from tictactoe.arena.pool import share_out
from tictactoe.arena.referee import Conditions, Stopwatch, derived_seed, settled
from tictactoe.arena.sample import EXHAUSTIVE_SIZE, audit_positions
from tictactoe.arena.whole_games import WholeGames
from tictactoe.engine import Board, GameState, Player, Rules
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
        rules = plan.conditions.rules
        audit = Audit(entrant, plan.conditions, rules.size == EXHAUSTIVE_SIZE, plan.sides)
        try:
            audit.entrant = entrant = settled(entrant, plan.conditions, observer, plan.sides)
            if entrant.call and entrant.call.failure:
                raise AgentError(f"Cannot grade {entrant.name}: {entrant.call.failure}")
            stopwatch = Stopwatch(observer)
            examiner = Examiner(entrant, plan.conditions, stopwatch)
            with closing(examiner.seat), stopwatch.running():
                _Auditor(audit, plan, examiner).run()
        except (AgentError, GaveUpError) as error:
            audit.error = str(error)
        except KeyboardInterrupt:
            audit.error = INTERRUPTED
        yield audit


class _Auditor:
    """Fills in one agent's `audit`. If that ends early, it has what was found until then."""

    def __init__(self, audit: Audit, plan: AuditPlan, examiner: Examiner) -> None:
        self._audit, self._plan, self._examiner = audit, plan, examiner
        self._rules, self._seed = plan.conditions.rules, plan.conditions.seed
        self._round_seeds = [derived_seed(self._seed, "round", n) for n in range(plan.tries)]
        self._log = AnswerLog()
        self._games = WholeGames(examiner, plan.sides, self._seed, is_live=True)

    def run(self) -> None:
        audit = self._audit
        try:
            audit.lost_seat = _lost_seat(self._rules)
            self._examine()
        finally:
            games, most_asked = self._games, max(self._examiner.times_asked.values(), default=0)
            audit.tries = min(most_asked, self._plan.tries)
            audit.varies = self._log.varies or games.probes.varies
            audit.dropped_in = self._log.findings()
            audit.in_play = games.log.findings() if games.log.moves else None
            audit.beaten_by |= {side: game.state for side, game in games.defeats.items()}

    def _examine(self) -> None:
        audit, games, bot = self._audit, self._games, self._examiner.seat.bot
        if audit.exhaustive:
            games.as_first_games(self._round_seeds[0])
        else:
            games.against_solver()
        self._drop_into_positions()
        if audit.exhaustive and self._is_forgetful():
            recalled = WholeGames(self._examiner, audit.sides, self._seed, is_live=False)
            self._play_on(recalled)
            if all(map(recalled.repeats_defeat, recalled.defeats)):
                self._games = recalled
                return
        self._play_on(games)
        if bot and bot.has_process:
            audit.unrepeated = [side for side in games.defeats if not games.repeats_defeat(side)]

    def _drop_into_positions(self) -> None:
        """Ask about each position once, and again wherever the answer may vary."""
        audit, examiner, (first_seed, *later_seeds) = self._audit, self._examiner, self._round_seeds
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

    def _is_forgetful(self) -> bool:
        """Tell whether the agent's answers seem to depend on the position and the seed alone."""
        in_play = self._games.log
        alone = self._asked_alone(in_play.states).moves
        is_alike = all(in_play.moves[board].keys() == alone[board].keys() for board in alone)
        return is_alike and not (self._examiner.is_erratic or self._examiner.remembers)

    def _play_on(self, games: WholeGames) -> None:
        """Try every reply, and find out whether blunders made when dropped in matter in play."""
        audit = self._audit
        audit.eluded = []
        if audit.exhaustive:
            games.against_every_reply(self._round_seeds[: None if self._log.varies else 1])
        if self._log.blunders and games.is_live:
            audit.fails_out_of_context = self._failures_out_of_context(games.log)
        if audit.fails_out_of_context or not is_exact(self._examiner.start.board):
            return
        for side in audit.sides:
            if side not in games.defeats and (blunder := games.pursue(side, self._log)):
                audit.eluded.append(blunder)

    def _failures_out_of_context(self, in_play: AnswerLog) -> tuple[int, int] | None:
        """Drop the agent into the positions that it got right in play.

        Return how many it fails, and how many there are, if that is too many to be chance.
        """
        may_vary = self._log.varies or self._plan.tries == 1
        if in_play.blunders and may_vary:
            return None  # It may be right at one time and wrong at another by chance.
        sound = [state for state in in_play.states if state.board not in in_play.blunders]
        alone = self._asked_alone(sound).findings()
        by_chance = max(_MIN_FAILURES_IF_STATEFUL, _MIN_SHARE_IF_STATEFUL * alone.graded)
        enough = by_chance if may_vary else _MIN_FAILURES_IF_STEADY
        return (len(alone.blunders), alone.graded) if len(alone.blunders) >= enough else None

    def _asked_alone(self, states: list[GameState]) -> AnswerLog:
        """Drop the agent into positions from its games, except those that were its first move."""
        log, later = AnswerLog(), [state for state in states if len(state.history) >= len(SIDES)]
        self._examiner.drop_into(later, self._round_seeds[0], log)
        return log


def _lost_seat(rules: Rules) -> Player | None:
    """Return the side that is proven to lose from the empty board, if either is."""
    value, starter = solve(Board.empty(rules)).value, rules.first
    return starter if value.best < 0 else starter.opponent if value.worst > 0 else None

"""Grading agents against the solver: dropped into many positions, and then in whole games."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from typing import Any

from tictactoe.agents import AgentError, BeginnerAgent
from tictactoe.arena.answer_log import AnswerLog
from tictactoe.arena.audit_result import INTERRUPTED, Audit
from tictactoe.arena.entrants import Entrant, open_agent
from tictactoe.arena.examiner import Examiner, GaveUpError
from tictactoe.arena.grading import Grader
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import Conditions, derived_seed
from tictactoe.arena.whole_games import WholeGames
from tictactoe.arena.workers import share_out
from tictactoe.bots import Adapter, Bot
from tictactoe.engine import Board, GameState, Player, Rules, make_move, new_game, reachable_states
from tictactoe.search import solve
from tictactoe.search.solver import LARGEST_SOLVED_SIZE

DEFAULT_TRIES = 5
SOLVED_SAMPLE, UNSOLVED_SAMPLE = 300, 30
_EXHAUSTIVE_SIZE = 3
_TRIES_TO_SPOT_VARIETY = 2
# Roughly how many questions the whole games take, for the progress bar.
_QUESTIONS_A_ROUND, _QUESTIONS_AGAINST_SOLVER = 3000, 100
# An agent needs whole games if, dropped in, it fails this many of the positions that it got right
# in them, and this share. One without a memory would do that by chance once in a thousand audits.
_FAILURES_OF_A_MEMORY, _SHARE_OF_A_MEMORY = 10, 0.1


@dataclass(frozen=True)
class AuditPlan:
    """How to audit. Above 3x3, so many `positions` are sampled; one that varies gets `tries`.

    With a `hang_limit` and no `move_timeout`, one move that long ends a bot's audit.
    """

    conditions: Conditions
    positions: int | None = None
    tries: int = DEFAULT_TRIES
    hang_limit: float | None = None


def audit_all(
    entrants: Sequence[Entrant], plan: AuditPlan, jobs: int, observer: Observer
) -> list[Audit]:
    """Each entrant's audit, in order. After Ctrl-C, those that have been done, or begun here."""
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
    grader = Grader()
    for entrant in entrants:
        yield _Auditor(entrant, plan, grader).run(observer)


class _Auditor:
    """One agent's audit. `_result` always holds what is known, in case it ends early."""

    def __init__(self, entrant: Entrant, plan: AuditPlan, grader: Grader) -> None:
        self._plan = plan
        self._grader = grader
        self._rules, self._seed = plan.conditions.rules, plan.conditions.seed
        self._exhaustive = self._rules.size == _EXHAUSTIVE_SIZE
        self._log = AnswerLog(grader)
        self._result = Audit(entrant, plan.conditions, self._exhaustive)

    def run(self, observer: Observer) -> Audit:
        entrant, conditions = self._result.entrant, self._plan.conditions
        rng, agent = Random(derived_seed(self._seed, entrant.name)), None
        limit = conditions.move_timeout or self._plan.hang_limit
        try:
            with open_agent(entrant, rng, limit, observer) as agent:
                examiner = Examiner(entrant.label, agent, rng, conditions, observer)
                if not conditions.move_timeout:
                    examiner.most_timeouts = 0
                with examiner.stopwatch.running():
                    self._examine(examiner)
        except AgentError as error:
            self._note(error=str(error))
        except KeyboardInterrupt:
            self._note(error=INTERRUPTED)
        self._note(
            dropped_in=self._log.findings(),
            varies=self._log.varies,
            reuses_object=isinstance(agent, Adapter) and agent.reuses_object,
            floods=isinstance(agent, Bot) and agent.is_flooding,
        )
        return self._result

    def _examine(self, examiner: Examiner) -> None:
        states = _positions(self._rules, self._plan.positions, self._seed)  # While a bot starts up.
        examiner.load()
        try:
            self._drop_into(states, examiner)
        except GaveUpError as error:
            self._note(error=str(error))
            examiner.most_timeouts = 0
        # One that hangs only in the middle of a game may yet do well from the start.
        if examiner.forget_fatal_positions() and self._result.error:
            return
        games = WholeGames(examiner, self._grader, self._rules, self._seed)
        if self._exhaustive:
            games.against_every_reply(self._rounds)
        else:
            games.against_solver(Random(derived_seed(self._seed, "solver")))
        self._note(in_play=games.log.findings(), beaten_by=games.defeats, lost_seat=self._lost_seat)
        if self._log.blunders and not self._result.error:
            self._follow_up_blunders(examiner, games)

    def _drop_into(self, states: list[GameState], examiner: Examiner) -> None:
        while self._result.tries < (tries := self._tries):
            in_games = (
                self._rounds * _QUESTIONS_A_ROUND if self._exhaustive else _QUESTIONS_AGAINST_SOLVER
            )
            examiner.expected_questions = tries * len(states) + in_games
            self._note(tries=self._result.tries + 1)
            examiner.drop_into(states, self._log)

    def _follow_up_blunders(self, examiner: Examiner, games: WholeGames) -> None:
        """Do those that it made when dropped in matter in a real game?"""
        if self._needs_whole_games(examiner, games.log):
            self._note(needs_whole_games=True)
        elif self._exhaustive and self._log.varies:
            for seat, defeat in games.defeats.items():
                if defeat is None:
                    games.provoke_loss(seat, self._log)
            self._note(in_play=games.log.findings())

    def _needs_whole_games(self, examiner: Examiner, in_play: AnswerLog) -> bool:
        if in_play.blunders and (self._log.varies or self._plan.tries == 1):
            return False  # It may be right at one time and wrong at another by chance.
        later = [state for state in in_play.states if len(state.history) >= 2]
        sound = [state for state in later if state.board not in in_play.blunders]
        examiner.drop_into(sound, again := AnswerLog(self._grader))
        enough = max(_FAILURES_OF_A_MEMORY, _SHARE_OF_A_MEMORY * again.findings().graded)
        return len(again.blunders) >= enough

    @property
    def _lost_seat(self) -> Player | None:
        value, starter = solve(Board.empty(self._rules)).value, self._rules.first
        return starter if value.best < 0 else starter.opponent if value.worst > 0 else None

    @property
    def _tries(self) -> int:
        most = self._plan.tries
        return most if self._log.varies else min(most, _TRIES_TO_SPOT_VARIETY)

    @property
    def _rounds(self) -> int:
        return self._plan.tries if self._log.varies else 1

    def _note(self, **facts: Any) -> None:
        self._result = replace(self._result, **facts)


@lru_cache(maxsize=1)
def _positions(rules: Rules, count: int | None, seed: int) -> list[GameState]:
    """Every unfinished 3x3 position, or one from each of many random games; fewest marks first."""
    if rules.size == _EXHAUSTIVE_SIZE:
        return [state for state in reachable_states(rules) if not state.is_over]
    count = count or (SOLVED_SAMPLE if rules.size <= LARGEST_SOLVED_SIZE else UNSOLVED_SAMPLE)
    rng = Random(derived_seed(seed, "positions"))
    states: dict[Board, GameState] = {}
    beginner = BeginnerAgent(rng)
    for _ in range(20 * count):
        game = [new_game(rules)]
        while not game[-1].is_over:
            game.append(make_move(game[-1], beginner.choose_move(game[-1])))
        chosen = rng.choice(game[:-1])
        states.setdefault(chosen.board, chosen)
        if len(states) == count:
            break
    return sorted(states.values(), key=lambda state: len(state.history))

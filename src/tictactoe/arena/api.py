"""The arena from Python. Nothing here writes a file, or disturbs the caller's `random`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from tictactoe.agents import AgentError, AgentRegistry
from tictactoe.arena.audit import DEFAULT_TRIES, AuditPlan, audit_all
from tictactoe.arena.audit_result import Audit
from tictactoe.arena.entrants import Entrant, enter
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import HANG_LIMIT_SECONDS, Conditions, settled
from tictactoe.arena.results import TournamentResult
from tictactoe.arena.tournament import play_tournament
from tictactoe.bots.forms import FixedForm, fixed_form
from tictactoe.bots.seeding import generators_preserved
from tictactoe.engine import GameError, Rules
from tictactoe.engine.player import SIDES
from tictactoe.engine.rules import DEFAULT_RULES


def run_tournament(
    agents: Iterable[object] | Mapping[str, object],
    games: int = 100,
    seed: int | None = None,
    rules: Rules = DEFAULT_RULES,
    *,
    openings: int = 0,
    move_timeout: float | None = None,
    jobs: int = 1,
    registry: AgentRegistry | None = None,
    bot_board: str | None = None,
    bot_marks: Sequence[object] | None = None,
    bot_answer: str | None = None,
    restart: bool = False,
) -> TournamentResult:
    """Play a round robin, with `games` from each seat. A mapping gives the agents their labels.

    >>> run_tournament(["minimax", "random"], games=20, seed=1).to_dict()["comparison"]["stronger"]
    'minimax'
    """
    _require_counts(games=games, jobs=jobs)
    conditions = _conditions(rules, seed, openings, move_timeout)
    conditions = replace(conditions, hang_limit=HANG_LIMIT_SECONDS, restarts=restart)
    form = fixed_form(bot_board, bot_marks, bot_answer)
    if isinstance(agents, Mapping):
        entered = zip(agents, _enter(agents.values(), registry, form), strict=True)
        entrants = [replace(entrant, label=str(label)) for label, entrant in entered]
    else:
        is_a_list = isinstance(agents, Iterable) and not isinstance(agents, str)
        entrants = _enter(agents, registry, form) if is_a_list else []
    if len(entrants) < 2:
        raise GameError("A tournament takes a list of two or more agents.")
    observer = Observer()
    with generators_preserved():
        entrants = [settled(each, conditions, observer) for each in entrants]
        result = play_tournament(list(permutations(entrants, 2)), games, conditions, jobs, observer)
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def run_audit(
    agent: object,
    rules: Rules = DEFAULT_RULES,
    seed: int | None = None,
    *,
    positions: int | None = None,
    tries: int = DEFAULT_TRIES,
    move_timeout: float | None = None,
    registry: AgentRegistry | None = None,
    bot_board: str | None = None,
    bot_marks: Sequence[object] | None = None,
    bot_answer: str | None = None,
    side: str | None = None,
) -> Audit:
    """Grade an agent against the solver. One that cannot be graded has the grade "error".

    >>> run_audit("minimax", Rules(4, 3), positions=5).to_dict()["grade"]
    'perfect'
    """
    _require_counts(tries=tries, positions=1 if positions is None else positions)
    if not (sides := [each for each in SIDES if side is None or each == str(side).upper()]):
        raise GameError(f"side must be x or o, not {side!r}.")
    plan = AuditPlan(_conditions(rules, seed, 0, move_timeout), positions, tries, sides)
    form = fixed_form(bot_board, bot_marks, bot_answer)
    entrants = _enter([agent], registry, form, as_typed=False)
    with generators_preserved():
        audits = list(audit_all(entrants, plan, 1, Observer()))
    if not audits or audits[0].is_interrupted:
        raise KeyboardInterrupt
    return audits[0]


def _enter(
    agents: Iterable[object], registry: AgentRegistry | None, form: FixedForm, as_typed: bool = True
) -> list[Entrant]:
    """Return an entrant for each agent. Raise `AgentError` for a value that is no agent."""
    given = [os.fspath(each) if isinstance(each, os.PathLike) else each for each in agents]
    for agent in given:
        if isinstance(agent, str):
            try:
                (registry or AgentRegistry()).resolve(agent)
            except AgentError as error:
                if registry is None:
                    error.add_note("For an agent that you have registered, pass registry= too.")
                raise
        elif not callable(getattr(agent, "choose_move", agent)):
            raise AgentError(
                "An agent is a name, a function, or a class or an object with choose_move; "
                f"not {type(agent).__name__}."
            )
    return enter(given, registry or AgentRegistry(), form, as_typed=as_typed)


def _conditions(
    rules: Rules, seed: int | None, openings: int, move_timeout: float | None
) -> Conditions:
    if not isinstance(rules, Rules):
        raise GameError(f"rules must be a Rules, as in Rules(size=4), not {rules!r}.")
    if not isinstance(openings, int) or not 0 <= openings < rules.size**2:
        raise GameError(f"openings must be from 0 to {rules.size**2 - 1}, not {openings!r}.")
    if move_timeout is not None and not move_timeout > 0:
        raise GameError(f"move_timeout must be above 0, not {move_timeout!r}.")
    if seed is None:
        seed = int.from_bytes(os.urandom(3))
    elif not hasattr(seed, "__index__"):
        raise GameError(f"seed must be a whole number, not {seed!r}.")
    return Conditions(rules, int(seed), openings, move_timeout)


def _require_counts(**counts: int) -> None:
    for name, count in counts.items():
        if not hasattr(count, "__index__") or count < 1:
            raise GameError(f"{name} must be a whole number from 1, not {count!r}.")

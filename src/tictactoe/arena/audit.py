"""Grading an agent's moves against the solver's."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from tictactoe.agents import BeginnerAgent
from tictactoe.arena.answer_log import AnswerLog, loss_against_solver, shortest_defeat
from tictactoe.arena.referee import Conditions, derived_seed, open_agent
from tictactoe.engine import (
    Board,
    GameState,
    Player,
    Position,
    Rules,
    available_moves,
    make_move,
    new_game,
)
from tictactoe.engine.player import SIDES
from tictactoe.search import solve
from tictactoe.search.mistakes import name_mistake

EXHAUSTIVE_SIZE = 3
_TRIES_TO_SPOT_VARIETY = 2


@dataclass(frozen=True)
class Blunder:
    """A position in which the agent threw the result away, or gave no legal `move` at all."""

    state: GameState
    kind: str
    move: Position | None
    detail: str
    best: tuple[Position, ...]


@dataclass(frozen=True)
class Audit:
    """What an audit found. Each position counts once, however often it was asked.

    A game in `beaten_by` that is not over is one that the agent forfeits there.
    """

    agent: str
    conditions: Conditions
    positions: int
    exhaustive: bool
    tries: int
    varies: bool
    ungraded: int
    blunders: tuple[Blunder, ...]
    beaten_by: dict[Player, GameState | None]

    @property
    def kinds(self) -> Counter[str]:
        """How many blunders there are of each kind."""
        return Counter(blunder.kind for blunder in self.blunders)


def audit(
    name: str,
    conditions: Conditions,
    sample: int,
    tries: int,
    on_progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Audit:
    """Ask about every 3x3 position, or `sample` larger ones; `tries` times if answers vary."""
    rules = conditions.rules
    exhaustive = rules.size == EXHAUSTIVE_SIZE
    position_rng = Random(derived_seed(conditions.seed, "positions"))
    states = every_position(rules) if exhaustive else _sample(rules, sample, position_rng)
    agent_rng = Random(derived_seed(conditions.seed, name))
    blunders, ungraded, asked = [], 0, 0

    with open_agent(name, agent_rng, conditions.move_timeout) as agent:
        log = AnswerLog(agent)
        while asked < (rounds := tries if log.varies else min(tries, _TRIES_TO_SPOT_VARIETY)):
            for done, state in enumerate(states):
                log.record(state)
                on_progress(asked * len(states) + done, (rounds + 1) * len(states))
            asked += 1
        for done, state in enumerate(states):
            blunder, graded = _grade(state, log.answers[state.board])
            if blunder:
                blunders.append(blunder)
            if not graded:
                ungraded += 1
            on_progress(asked * len(states) + done, (asked + 1) * len(states))
        if exhaustive:
            beaten_by = {seat: shortest_defeat(log, rules, seat) for seat in SIDES}
        else:
            beaten_by = {
                seat: loss_against_solver(log, rules, seat, position_rng) for seat in SIDES
            }
    return Audit(
        agent=name,
        conditions=conditions,
        positions=len(states),
        exhaustive=exhaustive,
        tries=asked,
        varies=log.varies,
        ungraded=ungraded,
        blunders=tuple(blunders),
        beaten_by=beaten_by,
    )


def every_position(rules: Rules) -> list[GameState]:
    """One game for each unfinished position, fewest marks first."""
    states = [new_game(rules)]
    seen = set()
    for state in states:  # It grows as it is walked.
        for move in available_moves(state.board):
            after = make_move(state, move)
            if not after.is_over and after.board not in seen:
                seen.add(after.board)
                states.append(after)
    return states


def _sample(rules: Rules, count: int, rng: Random) -> list[GameState]:
    """One position from each of many random games; fewest marks first."""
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


def _grade(state: GameState, answers: Iterable[Position | str]) -> tuple[Blunder | None, bool]:
    """The first blunder among the answers, and whether the solver could judge them all."""
    solution = solve(state.board)
    value, graded = solution.value, True
    for answer in answers:
        if isinstance(answer, str):
            return Blunder(state, "no legal move", None, answer, solution.best), True
        label, keeps_result = solution.labels[answer], solution.keeps_result(answer)
        if keeps_result is None:
            graded = False
        elif not keeps_result:
            kind = name_mistake(label, value, state.rules.misere)
            return Blunder(state, kind, answer, f"{label}, not {value}", solution.best), True
    return None, graded

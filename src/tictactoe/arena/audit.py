"""Grading an agent's moves against the solver's."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from tictactoe.agents import Agent, AgentError, MinimaxAgent, tactics
from tictactoe.agents.bot import Bot
from tictactoe.arena.referee import Conditions, derived_seed, describe_failure, entered
from tictactoe.engine import (
    Board,
    GameState,
    InvalidMoveError,
    Player,
    Position,
    Rules,
    available_moves,
    make_move,
    new_game,
)
from tictactoe.engine.player import SIDES
from tictactoe.search import Label, Result, solve

EXHAUSTIVE_SIZE = 3
_TRIES_TO_SPOT_VARIETY = 2
_SPARRING_GAMES_A_SEAT = 10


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
    """What an audit found. Each position counts once, however often it was asked."""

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
    # A dict for each position, as a set that keeps its order.
    answers: dict[Board, dict[Position | str, None]] = {state.board: {} for state in states}
    blunders, ungraded, asked, varies = [], 0, 0, False

    with entered(
        name, Random(derived_seed(conditions.seed, name)), conditions.move_timeout
    ) as agent:
        while asked < (rounds := tries if varies else min(tries, _TRIES_TO_SPOT_VARIETY)):
            for done, state in enumerate(states):
                answers[state.board][_ask(agent, state)] = None
                on_progress(asked * len(states) + done, (rounds + 1) * len(states))
            asked += 1
            varies = any(len(given) > 1 for given in answers.values())
        for done, state in enumerate(states):
            blunder, graded = _grade(state, answers[state.board])
            blunders += [blunder] if blunder else []
            ungraded += not graded
            on_progress(asked * len(states) + done, (asked + 1) * len(states))
        beaten_by = {
            seat: _shortest_defeat(rules, seat, answers)
            if exhaustive
            else _spar(agent, rules, seat, position_rng)
            for seat in SIDES
        }
    return Audit(
        name,
        conditions,
        len(states),
        exhaustive,
        asked,
        varies,
        ungraded,
        tuple(blunders),
        beaten_by,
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
    for _ in range(20 * count):
        game = [new_game(rules)]
        while not game[-1].is_over:
            state = game[-1]
            game.append(
                make_move(state, rng.choice(tactics.wins(state) or tactics.playable(state)))
            )
        chosen = rng.choice(game[:-1])
        states.setdefault(chosen.board, chosen)
        if len(states) == count:
            break
    return sorted(states.values(), key=lambda state: len(state.history))


def _ask(agent: Agent, state: GameState, new_game: bool = True) -> Position | str:
    """The agent's move, or why it gave none."""
    try:
        if new_game and isinstance(agent, Bot):
            agent.start_game()
        move = agent.choose_move(state)
        make_move(state, move)
    except (AgentError, InvalidMoveError) as error:
        return describe_failure(error)
    return move


def _grade(state: GameState, answers: Iterable[Position | str]) -> tuple[Blunder | None, bool]:
    """The first blunder among the answers, and whether the solver could judge them all."""
    solution = solve(state.board)
    value, graded = solution.value, True
    for answer in answers:
        if isinstance(answer, str):
            return Blunder(state, "no legal move", None, answer, solution.best), True
        label = solution.labels[answer]
        if not (label.is_proven and value.is_proven):
            graded = False
        elif label.result is not value.result:
            kind = _kind(label, value, state.rules.misere)
            return Blunder(state, kind, answer, f"{label}, not {value}", solution.best), True
    return None, graded


def _kind(label: Label, value: Label, misere: bool) -> str:
    if misere:
        if label.result is not Result.LOSS:
            return "missed a forced win"
        return "completed a line" if label.plies == 1 else "ran out of safe cells"
    shortest_first = (
        (value.code == "W1", "missed a win"),
        (label.code == "L2", "missed a block"),
        (value.code == "W3", "missed a fork"),
        (label.code == "L4", "allowed a fork"),
        (label.result is Result.LOSS, "allowed a forced win"),
    )
    return next((kind for applies, kind in shortest_first if applies), "missed a forced win")


def _shortest_defeat(
    rules: Rules, seat: Player, answers: dict[Board, dict[Position | str, None]]
) -> GameState | None:
    """Breadth first through every game made of the agent's own answers and any opposing moves."""
    frontier, seen = deque([new_game(rules)]), set()
    while frontier:
        state = frontier.popleft()
        if state.outcome.winner is seat.opponent:
            return state
        if state.is_over or state.board in seen:
            continue
        seen.add(state.board)
        moves = answers[state.board] if state.next_player is seat else available_moves(state.board)
        frontier.extend(make_move(state, move) for move in moves if isinstance(move, Position))
    return None


def _spar(agent: Agent, rules: Rules, seat: Player, rng: Random) -> GameState | None:
    """The shortest loss in a few games against the solver."""
    solver, losses = MinimaxAgent(rng=rng), []
    for _ in range(_SPARRING_GAMES_A_SEAT if rules.size <= 5 and not rules.misere else 2):
        state = new_game(rules)
        while not state.is_over:
            mover = agent if state.next_player is seat else solver
            move = _ask(mover, state, new_game=len(state.history) < 2)
            if isinstance(move, str):
                break
            state = make_move(state, move)
        if state.outcome.winner is seat.opponent:
            losses.append(state)
    return min(losses, key=lambda loss: len(loss.history), default=None)

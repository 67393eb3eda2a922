"""Recording an agent's answers, and finding a game that beats it."""

from collections import deque
from random import Random

from tictactoe.agents import Agent, AgentError, MinimaxAgent
from tictactoe.agents.bot import Bot
from tictactoe.agents.protocol import TooSlowError
from tictactoe.arena.referee import describe_failure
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
from tictactoe.search import is_exact

# Waiting out the limit in thousands of positions would take hours.
_MOST_TIMEOUTS = 10
_GAMES_AGAINST_SOLVER, _SLOW_GAMES_AGAINST_SOLVER = 10, 2


class AnswerLog:
    """An agent, and every answer that it has given: a move, or why it gave none."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._timeouts = 0
        # A dict for each position, as a set that keeps its order.
        self.answers: dict[Board, dict[Position | str, None]] = {}

    @property
    def varies(self) -> bool:
        """Has it answered any position in two ways?"""
        return any(len(given) > 1 for given in self.answers.values())

    def record(self, state: GameState) -> None:
        """Ask about a position, and keep the answer."""
        self.answers.setdefault(state.board, {})[self.ask(state, new_game_first=True)] = None

    def ask(self, state: GameState, new_game_first: bool) -> Position | str:
        """Ask for a move, and give it or why there was none."""
        try:
            if new_game_first and isinstance(self._agent, Bot):
                self._agent.start_game()
            move = self._agent.choose_move(state)
            make_move(state, move)
        except (AgentError, InvalidMoveError) as error:
            if isinstance(error, TooSlowError):
                self._timeouts += 1
            if self._timeouts > _MOST_TIMEOUTS:
                raise AgentError(
                    f"The audit stopped: the agent keeps running out of time. "
                    f"On {state.board:compact} {error}."
                ) from None
            return describe_failure(error)
        return move


def shortest_defeat(log: AnswerLog, rules: Rules, seat: Player) -> GameState | None:
    """The shortest game that the agent loses, by a breadth-first search over its answers.

    If none is lost by play, the shortest that it forfeits.
    """
    frontier, seen, forfeit = deque([new_game(rules)]), set(), None
    while frontier:
        state = frontier.popleft()
        if state.outcome.winner is seat.opponent:
            return state
        if state.is_over or state.board in seen:
            continue
        seen.add(state.board)
        its_turn = state.next_player is seat
        for move in log.answers[state.board] if its_turn else available_moves(state.board):
            if isinstance(move, Position):
                frontier.append(make_move(state, move))
            else:
                forfeit = forfeit or state
    return forfeit


def loss_against_solver(
    log: AnswerLog, rules: Rules, seat: Player, rng: Random
) -> GameState | None:
    """The shortest loss, or else forfeit, in a few games against the solver."""
    solver, start, losses = MinimaxAgent(rng=rng), new_game(rules), []
    for _ in range(_GAMES_AGAINST_SOLVER if is_exact(start.board) else _SLOW_GAMES_AGAINST_SOLVER):
        state = start
        while not state.is_over:
            its_turn, new_game_first = state.next_player is seat, len(state.history) < 2
            move = log.ask(state, new_game_first) if its_turn else solver.choose_move(state)
            if isinstance(move, str):
                break
            state = make_move(state, move)
        if not state.is_over or state.outcome.winner is seat.opponent:
            losses.append(state)
    return min(losses, key=lambda loss: (not loss.is_over, len(loss.history)), default=None)

"""Doing the jobs that screens ask for. This runs on the worker's thread."""

import time
from random import Random

from tictactoe.agents import Agent, AgentError, AgentRegistry
from tictactoe.agents.bot import Bot
from tictactoe.arena.referee import derived_seed, describe_failure
from tictactoe.coach.analysis import analyze, hint, judge
from tictactoe.coach.exercises import make_puzzle
from tictactoe.engine import InvalidMoveError, Player, make_move
from tictactoe.engine.player import SIDES
from tictactoe.search import solve
from tictactoe.session.events import Event, Forfeited, Moved
from tictactoe.session.jobs import Analyze, ChooseMove, Hint, Job, Judge, MakePuzzle, Solve


class JobRunner:
    """Runs searches and agents. Each move has a seed of its own, so timing changes no game."""

    def __init__(self, registry: AgentRegistry, seed: int, show_prints: bool = True) -> None:
        self.registry = registry
        self._seed = seed
        self._show_prints = show_prints
        self._bots: dict[tuple[str, Player], Bot] = {}
        self._bot_rounds: dict[Bot, int] = {}

    def load_agent(self, name: str) -> str:
        """Resolve a name that the user gave. Only this loads a bot: a name in a save never does."""
        if self.registry.is_bot(name) and not self.can_play(name):
            for side in SIDES:
                rng = Random(derived_seed(self._seed, side))
                self._bots[name, side] = Bot(name, rng, self._show_prints)
        return self.registry.resolve(name)

    def can_play(self, name: str) -> bool:
        """Is this a built-in agent, or a bot that has been loaded?"""
        return (name, Player.X) in self._bots or not self.registry.is_bot(name)

    def run(self, job: Job) -> Event:
        """The job's result."""
        match job:
            case ChooseMove():
                return self._choose_move(job)
            case Solve(state):
                return solve(state.board)
            case Hint(state):
                return hint(state)
            case Judge(state, move, followed_by, reply):
                return judge(state, move, followed_by, reply)
            case Analyze(state):
                return analyze(state)
            case MakePuzzle(rules, number):
                return make_puzzle(rules, number, Random(derived_seed(self._seed, number)))

    def _choose_move(self, job: ChooseMove) -> Moved | Forfeited:
        began = time.perf_counter()
        try:
            agent = self._agent(job)
            position = agent.choose_move(job.state)
            make_move(job.state, position)
        except (AgentError, InvalidMoveError) as error:
            return Forfeited(describe_failure(error))
        return Moved(position, getattr(agent, "last_stats", None), time.perf_counter() - began)

    def _agent(self, job: ChooseMove) -> Agent:
        if bot := self._bots.get((job.agent, job.state.next_player)):
            if self._bot_rounds.get(bot) != job.round:
                self._bot_rounds[bot] = job.round
                bot.start_game()
            return bot
        seed = derived_seed(self._seed, job.round, job.state.board.text)
        return self.registry.create(job.agent, Random(seed))

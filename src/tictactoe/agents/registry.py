"""Agents by name."""

from collections.abc import Callable
from random import Random

from tictactoe.agents import names
from tictactoe.agents.chance import given_or_new
from tictactoe.agents.heuristic import HeuristicAgent
from tictactoe.agents.human import HumanAgent
from tictactoe.agents.ladder import BeginnerAgent, CasualAgent
from tictactoe.agents.minimax import Difficulty, MinimaxAgent
from tictactoe.agents.monte_carlo import DEFAULT_SIMULATIONS, MonteCarloRolloutAgent
from tictactoe.agents.protocol import Agent, AgentError
from tictactoe.agents.random_agent import RandomAgent
from tictactoe.engine.errors import did_you_mean

AgentFactory = Callable[[Random], Agent]
_SEARCHERS = ("impossible", "minimax", "mcts")


class AgentRegistry:
    """Builds any agent from its name. The arguments say what a bare `minimax` or `mcts` means.

    >>> registry = AgentRegistry(difficulty=Difficulty.EASY)
    >>> registry.resolve("minimax"), registry.resolve("Impossible")
    ('minimax:easy', 'minimax:hard')
    """

    def __init__(
        self,
        difficulty: Difficulty = Difficulty.HARD,
        depth: int | None = None,
        simulations: int = DEFAULT_SIMULATIONS,
    ) -> None:
        self._minimax_default = difficulty, depth
        self._simulations = simulations
        self._factories: dict[str, AgentFactory] = {
            names.HUMAN: lambda _rng: HumanAgent(),
            "random": RandomAgent,
            "heuristic": HeuristicAgent,
            "beginner": BeginnerAgent,
            "casual": CasualAgent,
        }

    def register(self, name: str, factory: AgentFactory) -> None:
        """Add an agent. `factory` is given the `Random` that the agent must draw from."""
        if name.lower() in self.names():
            raise AgentError(f"There is already an agent called {name!r}.")
        self._factories[name.lower()] = factory

    def names(self) -> list[str]:
        """Every name that `create` takes without options."""
        return [*self._factories, *_SEARCHERS]

    def is_bot(self, name: str) -> bool:
        """Does this name a class of the user's own, so that creating it runs their code?"""
        return names.split_name(name)[0] not in self.names() and names.looks_like_bot(name)

    def resolve(self, name: str) -> str:
        """The name with every setting spelt out, as saves and records keep it. Runs no bot."""
        if self.is_bot(name):
            return name
        kind, options = names.split_name(name)
        if kind not in self.names():
            raise AgentError(self._explain_unknown(name, kind))
        if kind == "minimax":
            chosen = names.read_minimax_options(options) if options else self._minimax_default
            return names.minimax_name(*chosen)
        if kind == "mcts":
            simulations = names.read_mcts_options(options) if options else self._simulations
            return f"mcts:simulations={simulations}"
        if options:
            raise AgentError(f"{kind} takes no options, but was given {options[0]!r}.")
        return names.PERFECT if kind == "impossible" else kind

    def create(self, name: str, rng: Random | None = None) -> Agent:
        """A new agent that draws all its randomness from `rng`."""
        rng = given_or_new(rng)
        if self.is_bot(name):
            from tictactoe.agents.bot import Bot  # Only bots need subprocess and threads.

            return Bot(name, rng)
        kind, options = names.split_name(self.resolve(name))
        if kind == "minimax":
            return MinimaxAgent(*names.read_minimax_options(options), rng=rng)
        if kind == "mcts":
            return MonteCarloRolloutAgent(names.read_mcts_options(options), rng)
        return self._factories[kind](rng)

    def _explain_unknown(self, name: str, kind: str) -> str:
        if kind.endswith(".py"):
            return f"Name the class too, as in {name.partition('.py')[0]}.py:MyBot."
        return f"There is no agent called {name!r}." + (
            did_you_mean(kind, self.names())
            or f" Choose from {', '.join(self.names())}, or give your own as bot.py:Class."
        )

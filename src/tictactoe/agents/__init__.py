"""The players: one protocol, a family of strategies, and a registry that builds them by name."""

from tictactoe.agents.human import HumanAgent
from tictactoe.agents.levels import BeginnerAgent, CasualAgent
from tictactoe.agents.minimax import Difficulty, MinimaxAgent
from tictactoe.agents.monte_carlo import MonteCarloRolloutAgent
from tictactoe.agents.protocol import Agent
from tictactoe.agents.registry import AgentRegistry
from tictactoe.agents.simple import HeuristicAgent, RandomAgent
from tictactoe.errors import AgentError

__all__ = [
    "Agent",
    "AgentError",
    "AgentRegistry",
    "BeginnerAgent",
    "CasualAgent",
    "Difficulty",
    "HeuristicAgent",
    "HumanAgent",
    "MinimaxAgent",
    "MonteCarloRolloutAgent",
    "RandomAgent",
]

"""The players: one protocol, a family of strategies, and a registry that builds them by name."""

from tictactoe.agents.heuristic import HeuristicAgent
from tictactoe.agents.human import HumanAgent
from tictactoe.agents.ladder import BeginnerAgent, CasualAgent
from tictactoe.agents.minimax import Difficulty, MinimaxAgent
from tictactoe.agents.monte_carlo import MonteCarloRolloutAgent
from tictactoe.agents.protocol import Agent, AgentError
from tictactoe.agents.random_agent import RandomAgent
from tictactoe.agents.registry import AgentRegistry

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

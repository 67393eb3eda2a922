"""The flags that name agents, and the registry that they set up."""

import argparse

from tictactoe.agents import AgentRegistry, Difficulty
from tictactoe.agents.table import AGENTS
from tictactoe.cli.arguments import one_of
from tictactoe.cli.settings import Settings

DIFFICULTIES = tuple(map(str, Difficulty))
AGENT_HELP = (
    f"{', '.join(kind.usage for kind in AGENTS)}, or your own: bot.py[:Name][:key=value,...]. "
    "NAME=AGENT renames one"
)
COMPUTER_HELP = AGENT_HELP.removeprefix("human, ")


def add_seats(parser: argparse.ArgumentParser, agents: str = AGENT_HELP) -> None:
    """`--x`, `--o` and `--difficulty`."""
    parser.add_argument("--x", "--x-agent", metavar="AGENT", help=f"who plays X: {agents}")
    parser.add_argument("--o", "--o-agent", metavar="AGENT", help="who plays O")
    add_difficulty(parser)


def add_difficulty(parser: argparse.ArgumentParser) -> None:
    """`--difficulty`."""
    about = "easy, medium or hard, for a minimax that names none"
    parser.add_argument("--difficulty", type=one_of(DIFFICULTIES), metavar="LEVEL", help=about)


def registry_for(settings: Settings) -> AgentRegistry:
    """The agents, with what the config and `--difficulty` say a name with no options means."""
    chosen = dict(settings.config)
    if difficulty := getattr(settings.args, "difficulty", None):
        chosen |= {"minimax.difficulty": difficulty, "minimax.depth": None}
    return AgentRegistry(settings=chosen)

"""The grammar of an agent's name: `kind[:option,...]`, or a user's `bot.py:Class`."""

import re

from tictactoe.agents.minimax import Difficulty
from tictactoe.agents.protocol import AgentError
from tictactoe.engine.errors import did_you_mean

HUMAN = "human"
PERFECT = "minimax:hard"


def split_name(name: str) -> tuple[str, list[str]]:
    """The kind and its options, in lower case.

    >>> split_name("Minimax:easy,depth=4")
    ('minimax', ['easy', 'depth=4'])
    """
    kind, _, options = name.strip().lower().partition(":")
    return kind, [option.strip() for option in options.split(",") if option.strip()]


def looks_like_bot(name: str) -> bool:
    """Is this `path.py:Class` or `package.module:Class`, and not a misspelt `minimax:hard`?"""
    source, _, class_name = name.rpartition(":")
    if not class_name.isidentifier() or class_name in list(Difficulty):
        return False
    return source.endswith(".py") or all(part.isidentifier() for part in source.split("."))


def read_minimax_options(options: list[str]) -> tuple[Difficulty, int | None]:
    """The difficulty and the depth limit."""
    difficulty, depth = Difficulty.HARD, None
    for option in options:
        if option in list(Difficulty):
            difficulty = Difficulty(option)
        else:
            depth = _read_count("minimax", option, "depth", [*Difficulty, "depth=N"])
    return difficulty, depth


def minimax_name(difficulty: Difficulty, depth: int | None) -> str:
    """The inverse of `read_minimax_options`."""
    if depth is None:
        return f"minimax:{difficulty}"
    return f"minimax:{'easy,' if difficulty is Difficulty.EASY else ''}depth={depth}"


def read_mcts_options(options: list[str]) -> int:
    """The number of simulations."""
    counts = [_read_count("mcts", option, "simulations", ["simulations=N"]) for option in options]
    return counts[-1]


def _read_count(kind: str, option: str, key: str, allowed: list[str]) -> int:
    given_key, _, value = (part.strip() for part in option.partition("="))
    if given_key != key:
        raise AgentError(
            f"{kind} has no option {option!r}; it takes {', '.join(allowed)}."
            + did_you_mean(option, allowed)
        )
    if not re.fullmatch("[0-9]{1,9}", value) or int(value) < 1:
        raise AgentError(f"{kind}: {key} must be a positive whole number, not {value!r}.")
    return int(value)

"""The grammar of an agent's name: `kind[:option,...]`, or a user's `bot.py:Class`."""

from tictactoe.agents.minimax import Difficulty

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

"""The grammar of an agent's name: `[NAME=]kind[:option,...]`, or a user's `[NAME=]bot.py...`."""

import ast
import os
import re
from typing import NamedTuple

from tictactoe.agents.minimax import Difficulty
from tictactoe.agents.protocol import AgentError

HUMAN = "human"
PERFECT = "minimax:hard"

_WORD = r"[^\W\d]\w*"
_IN_A_FILE = re.compile(rf"(.*?\.[pP][yY])(?::({_WORD}))?(?::({_WORD}\s*=.*))?", re.DOTALL)
_IN_A_MODULE = re.compile(rf"({_WORD}(?:\.{_WORD})*):({_WORD})(?::({_WORD}\s*=.*))?")
_CONSTANTS = {"true": True, "false": False, "none": None}


class BotName(NamedTuple):
    """Where a user's agent is: a file or a module, a name in it, and `key=value,...` for it."""

    source: str
    attribute: str = ""
    options: str = ""

    @property
    def is_file(self) -> bool:
        """Is the source a path, and not a module?"""
        return self.source.lower().endswith(".py")

    @property
    def arguments(self) -> dict[str, object]:
        """The options as keyword arguments. A value is a Python literal, or else plain text.

        >>> BotName("bot.py", "Bot", "depth=3,weights=(1,2),style=bold").arguments
        {'depth': 3, 'weights': (1, 2), 'style': 'bold'}
        """
        _, *parts = re.split(rf"(?:^|,)\s*({_WORD})\s*=", self.options)
        keys, texts = parts[::2], parts[1::2]
        if len(set(keys)) < len(keys):
            raise AgentError(f"{max(keys, key=keys.count)} is given twice")
        return {key: _value(text.strip()) for key, text in zip(keys, texts, strict=True)}


def split_name(name: str) -> tuple[str, list[str]]:
    """The kind and its options, in lower case.

    >>> split_name("Minimax:easy,depth=4")
    ('minimax', ['easy', 'depth=4'])
    """
    kind, _, options = name.strip().lower().partition(":")
    return kind, [option.strip() for option in options.split(",") if option.strip()]


def split_label(text: str) -> tuple[str, str]:
    """The NAME before `=`, or "", and the agent. A file that exists, `lr=0.1/bot.py`, has none.

    >>> split_label("Hal=minimax:depth=4"), split_label("minimax:depth=4")
    (('Hal', 'minimax:depth=4'), ('', 'minimax:depth=4'))
    """
    label, equals, name = text.partition("=")
    if not equals or ":" in label:
        return "", text
    # `Path` would raise for a name that is too long, or in a folder that cannot be read.
    if (bot := parse_bot(text)) and os.path.isfile(os.path.expanduser(bot.source)):  # noqa: PTH111, PTH113
        return "", text
    return label.strip(), name.strip()


def parse_bot(name: str) -> BotName | None:
    """The parts of `bot.py[:Name][:options]` or `module:Name[:options]`; None for anything else.

    >>> parse_bot("bots/mine.py:Bot:depth=3"), parse_bot("minmax:hard")
    (BotName(source='bots/mine.py', attribute='Bot', options='depth=3'), None)
    """
    match = _IN_A_FILE.fullmatch(name) or _IN_A_MODULE.fullmatch(name)
    if match is None:
        return None
    bot = BotName(*match.groups(default=""))
    return bot if bot.is_file or bot.attribute not in list(Difficulty) else None


def _value(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return _CONSTANTS.get(text, text)

"""The name of a bot: where its code is, which part of it plays, and with what options."""

import ast
import os
import re
from typing import NamedTuple

from tictactoe.errors import AgentError

_WORD = r"[^\W\d]\w*"
_IN_A_FILE = re.compile(rf"(.*?\.[pP][yY])(?::({_WORD}))?(?::({_WORD}\s*=.*))?", re.DOTALL)
_IN_A_MODULE = re.compile(rf"({_WORD}(?:\.{_WORD})*):({_WORD})(?::({_WORD}\s*=.*))?")
_CONSTANTS = {"true": True, "false": False, "none": None}


class BotName(NamedTuple):
    """The parts of a bot's name.

    Attributes:
        source: The path of a Python file, or the name of a module.
        attribute: The class or function in it. If this is empty, the file's only agent is meant.
        options: Keyword arguments for the bot, written as `key=value,...`.
    """

    source: str
    attribute: str = ""
    options: str = ""

    @property
    def is_file(self) -> bool:
        """Whether the source is a file and not a module."""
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


def split_label(text: str) -> tuple[str, str]:
    """Split `LABEL=AGENT` into the label and the agent. The label is "" if there is none.

    The path of a file that exists, such as `lr=0.1/bot.py`, is never split.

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
    """Read `bot.py[:Name][:options]` or `module:Name[:options]`. Return None for other names.

    >>> parse_bot("bots/mine.py:Bot:depth=3"), parse_bot("minmax:hard")
    (BotName(source='bots/mine.py', attribute='Bot', options='depth=3'), None)
    """
    match = _IN_A_FILE.fullmatch(name) or _IN_A_MODULE.fullmatch(name)
    if match is None:
        return None
    bot = BotName(*match.groups(default=""))
    return bot if bot.is_file or bot.attribute not in ("easy", "medium", "hard") else None


def _value(text: str) -> object:
    """Read an option's value as a Python literal or, if it is not one, keep it as text."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return _CONSTANTS.get(text, text)

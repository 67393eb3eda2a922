"""The name of a bot: where its code is, which part of it plays, and with what options."""

import ast
import os
import re
from typing import NamedTuple

from tictactoe.errors import AgentError

_WORD = r"[^\W\d]\w*"
_OPTIONS = rf"(?::({_WORD}\s*=.*))?"
_IN_A_FILE = re.compile(rf"(.*?\.[pP][yY])(?::({_WORD}))?{_OPTIONS}", re.DOTALL)
_IN_A_MODULE = re.compile(rf"({_WORD}(?:\.{_WORD})*):({_WORD}){_OPTIONS}")
_IN_A_FOLDER = re.compile(rf"(.+?)(?::({_WORD}))?{_OPTIONS}", re.DOTALL)
# `minmax:hard` is a misspelt built-in agent, and not the class `hard` of a module.
_DIFFICULTIES = ("easy", "medium", "hard")
_CONSTANTS = {"true": True, "false": False, "none": None}


class BotName(NamedTuple):
    """The parts of a bot's name.

    Attributes:
        source: The path of a Python file or of a folder, or the name of a module.
        attribute: The class or function in it. If this is empty, its only agent is meant.
        options: Keyword arguments for the bot, written as `key=value,...`.
    """

    source: str
    attribute: str = ""
    options: str = ""
    is_path: bool = True

    def __str__(self) -> str:
        return ":".join(filter(None, self[:3]))

    @property
    def is_file(self) -> bool:
        return self.source.lower().endswith(".py")

    @property
    def arguments(self) -> dict[str, object]:
        """The options as keyword arguments.

        >>> BotName("bot.py", "Bot", "depth=3,weights=(1,2),style=bold").arguments
        {'depth': 3, 'weights': (1, 2), 'style': 'bold'}
        """
        _, *parts = re.split(rf"(?:^|,)\s*({_WORD})\s*=", self.options)
        keys, texts = parts[::2], parts[1::2]
        if len(set(keys)) < len(keys):
            raise AgentError(f"{max(keys, key=keys.count)} is given twice")
        return {key: literal_or_text(text.strip()) for key, text in zip(keys, texts, strict=True)}


def parse_bot(name: str) -> BotName | None:
    """Read `bot.py[:Name][:options]`, or the same with a folder or a module. Else return None.

    >>> parse_bot("bots/mine.py:Bot:depth=3")[:3], parse_bot("minmax:hard")
    (('bots/mine.py', 'Bot', 'depth=3'), None)
    """
    if os.path.isdir(name):  # noqa: PTH112 - It never raises. A colon may be part of the path.
        return BotName(name)
    if match := _IN_A_FILE.fullmatch(name):
        source, attribute, options = match.groups(default="")
        return BotName(source, attribute, options)
    if match := _IN_A_MODULE.fullmatch(name):
        source, attribute, options = match.groups(default="")
        return None if attribute in _DIFFICULTIES else BotName(source, attribute, options, False)
    if ".py:" not in name and (match := _IN_A_FOLDER.fullmatch(name)):
        source, attribute, options = match.groups(default="")
        if "/" in source or os.sep in source or os.path.isdir(source):  # noqa: PTH112
            return BotName(source, attribute, options)
    return None


def split_label(text: str) -> tuple[str, str]:
    """Split `LABEL=AGENT` into the label and the agent. The label is "" if there is none.

    A path that exists, such as `lr=0.1/bot.py`, is never split.

    >>> split_label("Hal=minimax:depth=4"), split_label("minimax:depth=4")
    (('Hal', 'minimax:depth=4'), ('', 'minimax:depth=4'))
    """
    label, equals, name = text.partition("=")
    if not equals or ":" in label:
        return "", text
    # `Path` would raise for a name that is too long, or in a folder that cannot be read.
    if (bot := parse_bot(text)) and os.path.exists(os.path.expanduser(bot.source)):  # noqa: PTH110, PTH111
        return "", text
    return label.strip(), name.strip()


def literal_or_text(text: str) -> object:
    """Read `text` as a Python literal or, if it is not one, keep it as text."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return _CONSTANTS.get(text, text)

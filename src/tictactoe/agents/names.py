"""The grammar of an agent's name: `[NAME=]kind[:option,...]`, or a user's `[NAME=]bot.py...`."""

import ast
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tictactoe.agents.minimax import Difficulty
from tictactoe.agents.protocol import Agent, AgentError
from tictactoe.errors import did_you_mean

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


LARGEST_COUNT = 999_999_999

Values = Mapping[str, str | int | None]


@dataclass(frozen=True)
class Choice:
    """An option that is one of some words, each with a summary. It is written bare: `easy`."""

    key: str
    summaries: Mapping[str, str]
    default: str

    @property
    def spellings(self) -> list[str]:
        """The ways to write it, for the help."""
        return list(self.summaries)

    def read(self, kind: str, text: str) -> str | None:
        """The value, if `text` is this option."""
        return text if text in self.summaries else None

    def write(self, value: object) -> str:
        """The inverse of `read`."""
        return str(value)


@dataclass(frozen=True)
class Count:
    """An option that is a positive whole number. It is written with its key: `depth=4`."""

    key: str
    default: int | None = None

    @property
    def spellings(self) -> list[str]:
        """The ways to write it, for the help."""
        return [f"{self.key}=N"]

    def read(self, kind: str, text: str) -> int | None:
        """The value, if `text` is this option."""
        key, _, value = (part.strip() for part in text.partition("="))
        if key != self.key:
            return None
        if not re.fullmatch("[0-9]{1,9}", value) or int(value) < 1:
            raise AgentError(f"{kind}: {key} must be a positive whole number, not {value!r}.")
        return int(value)

    def write(self, value: object) -> str:
        """The inverse of `read`."""
        return f"{self.key}={value}"


@dataclass(frozen=True)
class AgentKind:
    """One row of the table. `build` is called with `rng`, and with each option by its key.

    A kind that is the `same_as` another name is stored under that one. `simplify` drops options
    that others make pointless, so that one agent has one name.
    """

    name: str
    summary: str
    build: Callable[..., Agent]
    options: tuple[Choice | Count, ...] = ()
    same_as: str = ""
    simplify: Callable[[Values], Values] = field(default=dict)

    @property
    def spellings(self) -> list[str]:
        """Every way to write an option."""
        return [spelling for option in self.options for spelling in option.spellings]

    @property
    def usage(self) -> str:
        """As in `mcts[:simulations=N]`."""
        return f"{self.name}[:{'|:'.join(self.spellings)}]" if self.options else self.name

    @property
    def defaults(self) -> Values:
        """Each option's value when the name gives none."""
        return {option.key: option.default for option in self.options}

    def read(self, texts: list[str]) -> Values:
        """The value of every option, given those that a name carries."""
        values = dict(self.defaults)
        for text in texts:
            found = {option.key: option.read(self.name, text) for option in self.options}
            given = {key: value for key, value in found.items() if value is not None}
            if not given:
                raise AgentError(self._explain_unknown(text))
            values |= given
        return values

    def write(self, values: Values) -> str:
        """The name with these options spelt out."""
        values = self.simplify(values)
        texts = [each.write(values[each.key]) for each in self.options if values.get(each.key)]
        return self.same_as or (f"{self.name}:{','.join(texts)}" if texts else self.name)

    def _explain_unknown(self, text: str) -> str:
        if not self.options:
            return f"{self.name} takes no options, but was given {text!r}."
        allowed, advice = ", ".join(self.spellings), did_you_mean(text, self.spellings)
        return f"{self.name} has no option {text!r}; it takes {allowed}.{advice}"

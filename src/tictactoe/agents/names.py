"""Reading and writing agents' names.

A built-in agent is a kind and any options, as in `minimax:easy,depth=4`. A bot, which is an agent
that a user wrote, is a file or a module, as in `bot.py:Name:depth=3`. Either may follow a label to
show it by, as in `Hal=minimax`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tictactoe.agents.protocol import Agent
from tictactoe.errors import AgentError, did_you_mean

HUMAN = "human"
PERFECT = "minimax:hard"


def split_name(name: str) -> tuple[str, list[str]]:
    """Split a built-in agent's name into its kind and its options, in lower case.

    >>> split_name("Minimax:easy,depth=4")
    ('minimax', ['easy', 'depth=4'])
    """
    kind, _, options = name.strip().lower().partition(":")
    return kind, [option.strip() for option in options.split(",") if option.strip()]


LARGEST_COUNT = 999_999_999

# The value of each option, by its key.
Values = Mapping[str, str | int | None]


@dataclass(frozen=True)
class Choice:
    """An option whose value is one of a few words. A name gives the word alone: `minimax:easy`.

    `key` is the agent's parameter that takes the word. `summaries` describes each word, for menus.
    """

    key: str
    summaries: Mapping[str, str]
    default: str

    @property
    def spellings(self) -> list[str]:
        """The ways to write this option, as the help lists them."""
        return list(self.summaries)

    def read(self, kind: str, text: str) -> str | None:
        """Return the value that `text` gives this option, or None if it is another option."""
        return text if text in self.summaries else None

    def write(self, value: object) -> str:
        """Spell this option with `value`, as a name gives it."""
        return str(value)


@dataclass(frozen=True)
class Count:
    """An option that gives the agent's parameter `key` a number from 1: `minimax:depth=4`."""

    key: str
    default: int | None = None

    @property
    def spellings(self) -> list[str]:
        """The ways to write this option, as the help lists them."""
        return [f"{self.key}=N"]

    def read(self, kind: str, text: str) -> int | None:
        """Return the value that `text` gives this option, or None if it is another option."""
        key, _, value = (part.strip() for part in text.partition("="))
        if key != self.key:
            return None
        if not re.fullmatch("[0-9]{1,9}", value) or int(value) < 1:
            allowed = f"a positive whole number, at most {LARGEST_COUNT:,}"
            raise AgentError(f"{kind}: {key} must be {allowed}, not {value!r}.")
        return int(value)

    def write(self, value: object) -> str:
        """Spell this option with `value`, as a name gives it."""
        return f"{self.key}={value}"


@dataclass(frozen=True)
class AgentKind:
    """A built-in agent, as the registry lists it.

    Attributes:
        build: Makes the agent. It is called with `rng` and each option, all by keyword.
        same_as: If this kind is only an alias, the name that it stands for.
        simplify: Drops any option that another overrides, so that one agent has one name.
    """

    name: str
    summary: str
    build: Callable[..., Agent]
    options: tuple[Choice | Count, ...] = ()
    same_as: str = ""
    simplify: Callable[[Values], Values] = field(default=dict)

    @property
    def spellings(self) -> list[str]:
        """The ways to write each of this kind's options."""
        return [spelling for option in self.options for spelling in option.spellings]

    @property
    def usage(self) -> str:
        """This kind's entry in the help, such as `mcts[:simulations=N]`."""
        return f"{self.name}[:{'|:'.join(self.spellings)}]" if self.options else self.name

    @property
    def defaults(self) -> Values:
        """Each option's value when the name gives none."""
        return {option.key: option.default for option in self.options}

    def read(self, texts: list[str]) -> Values:
        """Return every option's value: the one that `texts` gives it, or else its default."""
        values = dict(self.defaults)
        for text in texts:
            found = {option.key: option.read(self.name, text) for option in self.options}
            given = {key: value for key, value in found.items() if value is not None}
            if not given:
                raise AgentError(self._explain_unknown(text))
            values |= given
        return values

    def write(self, values: Values) -> str:
        """Return this kind's name with these option values spelt out."""
        values = self.simplify(values)
        texts = [each.write(values[each.key]) for each in self.options if values.get(each.key)]
        return self.same_as or (f"{self.name}:{','.join(texts)}" if texts else self.name)

    def _explain_unknown(self, text: str) -> str:
        if not self.options:
            return f"{self.name} takes no options, but was given {text!r}."
        allowed, advice = ", ".join(self.spellings), did_you_mean(text, self.spellings)
        return f"{self.name} has no option {text!r}; it takes {allowed}.{advice}"

"""What the table of agents is made of: a kind of agent, and the options that its name can carry."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tictactoe.agents.protocol import Agent, AgentError
from tictactoe.engine.errors import did_you_mean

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

"""The fields of set-up, and what is picked in each. Both terminal modes are built from these."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import LEVELS, ladder
from tictactoe.agents.names import HUMAN
from tictactoe.engine import Player, Rules, new_game
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE, default_k
from tictactoe.session.boards import BOARD_QUESTION
from tictactoe.session.match import NewGame

# The form shows the levels of the chosen board. Every agent that is no level is behind this option.
MORE = "more"
_BOARDS = [f"{size}x{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)]


class Field(NamedTuple):
    """One thing to choose.

    Attributes:
        heading: What the form calls it.
        question: How line mode asks for it, or "" if the question before covers it too.
        options: What it offers, unless that depends on the other fields.
    """

    heading: str
    question: str
    options: Sequence[str] = ()


FIELDS = {
    "opponent": Field("Opponent", "Who is your opponent?", ["computer", HUMAN]),
    "level": Field("Level", "Which level?"),
    "agent": Field("Agent", ""),
    "side": Field("You play", "Which side are you?", ["X", "O"]),
    "starts": Field("Starts", "Who starts?", ["you", "computer", "take turns"]),
    "first": Field("Starts", "Who starts?", ["X", "O"]),
    "board": Field("Board", BOARD_QUESTION, _BOARDS),
    "k": Field("In a row", ""),
    "line": Field("A line", "", ["wins", "loses"]),
}


class Choices:
    """The option that is picked in each field. `choices["board"]` gives one of them.

    A field has its default unless it offers the picked option. A level falls to the nearest.

    Attributes:
        agents: The name and the summary of each computer opponent on offer.
        fixed: The options that the flags and the config give. They override remembered ones.
    """

    def __init__(self, registry: AgentRegistry, early_draw: bool = True) -> None:
        self.agents = dict(registry.opponents())
        self.early_draw = early_draw
        self.fixed: dict[str, str] = {}
        self._registry = registry
        self._picked: dict[str, str] = {}
        self._named_level = ""  # A level that the user asked for by name is on every board.

    def __getitem__(self, name: str) -> str:
        options, picked = self.options(name), self._picked.get(name)
        if picked in options:
            return picked
        match name:
            case "level" if picked in LEVELS:
                rung = LEVELS.index(picked)
                return min(self.levels, key=lambda level: abs(LEVELS.index(level) - rung))
            case "level":
                return "casual"
            case "starts":
                return "you" if self["side"] == self["first"] else "computer"
            case "k":
                return str(default_k(self._size))
        return options[0]

    def fields(self) -> list[str]:
        """Return the names of the fields that apply to this kind of opponent, in order."""
        board = ["board", "k", "line"]  # The board decides which levels there are.
        if self["opponent"] == HUMAN:
            return ["opponent", *board, "first"]
        level = ["level", "agent"] if self["level"] == MORE else ["level"]
        return ["opponent", *board, *level, "side", "starts"]

    def options(self, name: str) -> list[str]:
        """Return the options that the field called `name` offers."""
        match name:
            case "level":
                return [*self.levels, MORE]
            case "agent":
                return [agent for agent in self.agents if agent not in LEVELS]
            case "k":
                return [str(k) for k in range(MIN_SIZE, self._size + 1)]
        return list(FIELDS[name].options)

    def pick(self, changes: Mapping[str, str]) -> None:
        """Pick an option in some fields. A new board size resets k."""
        if changes.get("board", self["board"]) != self["board"]:
            self._picked.pop("k", None)
        if "first" in changes:
            self._picked.pop("starts", None)
        self._picked |= changes

    def against(self, agent: str) -> dict[str, str]:
        """Put an agent on offer, by its resolved name, and return the options that choose it."""
        if agent == HUMAN:
            return {"opponent": HUMAN}
        name = next((name for name in self.agents if self._registry.resolve(name) == agent), agent)
        self.agents.setdefault(name, "from your settings")
        self._named_level = name
        level = {"level": name} if name in LEVELS else {"level": MORE, "agent": name}
        return {"opponent": "computer", **level}

    def start_from(self, defaults: Mapping[str, str]) -> None:
        """Pick these `defaults` afresh, and the fixed options over them."""
        self._picked = dict(defaults)
        self.pick(self.fixed)

    def to_remember(self) -> dict[str, str]:
        """Return the option in each field that applies, to be stored for next time."""
        return {name: self[name] for name in self.fields()}

    @property
    def levels(self) -> list[str]:
        """Return the levels on offer for the chosen board, easiest first."""
        offered = (*ladder(self.rules), self._named_level)
        return [level for level in LEVELS if level in offered]

    @property
    def computer(self) -> str:
        """Return the name of the chosen computer opponent."""
        return self["agent"] if self["level"] == MORE else self["level"]

    @property
    def seats(self) -> tuple[str, str]:
        """Return the names of X's agent and O's."""
        if self["opponent"] == HUMAN:
            return HUMAN, HUMAN
        return (HUMAN, self.computer) if self["side"] == Player.X else (self.computer, HUMAN)

    @property
    def game(self) -> NewGame:
        """Return the game that these choices describe."""
        takes_turns = self["starts"] == "take turns"
        return NewGame(new_game(self.rules), *self.seats, takes_turns=takes_turns)

    @property
    def rules(self) -> Rules:
        """Return the rules of the first game."""
        you = Player(self["side"])
        first = you.opponent if self["starts"] == "computer" else you
        if self["opponent"] == HUMAN:
            first = Player(self["first"])
        return Rules(self._size, int(self["k"]), self["line"] == "loses", self.early_draw, first)

    @property
    def _size(self) -> int:
        return MIN_SIZE + _BOARDS.index(self["board"])


def board_options(rules: Rules) -> dict[str, str]:
    """Return the options that choose the size, k and misère setting of `rules`."""
    line = "loses" if rules.misere else "wins"
    return {"board": f"{rules.size}x{rules.size}", "k": str(rules.k), "line": line}

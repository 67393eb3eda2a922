"""The choices that set up a game. The form and line mode's questions both fill them in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import LEVELS, ladder
from tictactoe.agents.names import HUMAN
from tictactoe.engine import Player, Rules, new_game
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE, default_k
from tictactoe.session.match import NewGame

# The form shows the levels of the chosen board. Every agent that is no level is behind this option.
MORE = "more"
_BOARDS = [f"{size}x{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)]


@dataclass(frozen=True)
class Choices:
    """The option that is picked in each field of set-up. `choices["board"]` gives one of them.

    Attributes:
        agents: The name and the summary of each computer opponent on offer.
        fixed: The options that the flags and the config give. They override remembered ones.
        early_draw: Whether the game ends as soon as neither side can complete a line.
        picked: The options that were picked, by field. A field that is missing here, or that
            does not offer the picked option, has its default. A level falls to the nearest.
        named_level: A level that the user asked for by name. It is on offer on every board.
    """

    agents: Mapping[str, str] = field(default_factory=lambda: AgentRegistry().opponents())
    fixed: Mapping[str, str] = field(default_factory=dict)
    early_draw: bool = True
    picked: Mapping[str, str] = field(default_factory=dict)
    named_level: str = ""

    def __getitem__(self, name: str) -> str:
        options, picked = self.options(name), self.picked.get(name)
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
        board = ["board", "k", "line"]
        if self["opponent"] == HUMAN:
            return ["opponent", "first", *board]
        level = ["level", "agent"] if self["level"] == MORE else ["level"]
        return ["opponent", *level, "side", "starts", *board]

    def options(self, name: str) -> list[str]:
        """Return the options that the field called `name` offers."""
        match name:
            case "level":
                return [*self.levels, MORE]
            case "agent":
                return [agent for agent in self.agents if agent not in LEVELS]
            case "k":
                return [str(k) for k in range(MIN_SIZE, self._size + 1)]
        return {
            "opponent": ["computer", HUMAN],
            "side": ["X", "O"],
            "first": ["X", "O"],
            "starts": ["you", "computer", "take turns"],
            "board": _BOARDS,
            "line": ["wins", "loses"],
        }[name]

    def picking(self, changes: Mapping[str, str]) -> Choices:
        """Return the choices with the `changes` picked. A new board size resets k."""
        picked = dict(self.picked)
        if changes.get("board", self["board"]) != self["board"]:
            picked.pop("k", None)
        if "first" in changes:
            picked.pop("starts", None)
        return replace(self, picked=picked | dict(changes))

    def against(self, agent: str, registry: AgentRegistry) -> Choices:
        """Return the choices with this opponent picked. An unlisted agent is added to the list.

        `agent` is a resolved name, which may be `human`.
        """
        if agent == HUMAN:
            return self.picking({"opponent": HUMAN})
        name = next((name for name in self.agents if registry.resolve(name) == agent), agent)
        agents = {**self.agents, name: self.agents.get(name, "from your settings")}
        level = {"level": name} if name in LEVELS else {"level": MORE, "agent": name}
        choices = replace(self, agents=agents, named_level=name if name in LEVELS else "")
        return choices.picking({"opponent": "computer", **level})

    def on_board(self, rules: Rules) -> Choices:
        """Return the choices with the size, k and misère setting of `rules` picked."""
        board, line = f"{rules.size}x{rules.size}", "loses" if rules.misere else "wins"
        return self.picking({"board": board, "k": str(rules.k), "line": line})

    def remembering(self, remembered: Mapping[str, str]) -> Choices:
        """Return the `remembered` choices, overridden by the fixed ones."""
        return replace(self, picked=remembered).picking(self.fixed)

    def to_remember(self) -> dict[str, str]:
        """Return the option in each field that applies, to be stored for next time."""
        return {name: self[name] for name in self.fields()}

    @property
    def levels(self) -> list[str]:
        """Return the levels on offer for the chosen board, easiest first."""
        offered = (*ladder(self.rules), self.named_level)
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

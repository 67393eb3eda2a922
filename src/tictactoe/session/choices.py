"""What the set-up form asks, and the game that its answers make."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tictactoe.agents import AgentRegistry
from tictactoe.agents.names import HUMAN
from tictactoe.engine import Player, Rules
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE, default_k

LEVELS = ("beginner", "casual", "impossible")
MORE = "more"
_BOARDS = [f"{size}x{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)]


@dataclass(frozen=True)
class Choices:
    """The option picked in each field. One that the field does not offer gives way to its default.

    `agents` are the computer's, with their summaries. What the flags and the config have `fixed`
    comes before what is remembered.
    """

    agents: Mapping[str, str] = field(default_factory=lambda: AgentRegistry().opponents())
    fixed: Mapping[str, str] = field(default_factory=dict)
    early_draw: bool = True
    picked: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        options, picked = self.options(name), self.picked.get(name)
        if picked in options:
            return picked
        match name:
            case "level":
                return "casual"
            case "starts":
                return "you" if self["side"] == self["first"] else "computer"
            case "k":
                return str(default_k(self._size))
        return options[0]

    def fields(self) -> list[str]:
        """The fields that apply, in order."""
        board = ["board", "k", "line"]
        if self["opponent"] == HUMAN:
            return ["opponent", "first", *board]
        level = ["level", "agent"] if self["level"] == MORE else ["level"]
        return ["opponent", *level, "side", "starts", *board]

    def options(self, name: str) -> list[str]:
        """What a field offers."""
        match name:
            case "agent":
                return [agent for agent in self.agents if agent not in LEVELS]
            case "k":
                return [str(k) for k in range(MIN_SIZE, self._size + 1)]
        return {
            "opponent": ["computer", HUMAN],
            "level": [*LEVELS, MORE],
            "side": ["X", "O"],
            "first": ["X", "O"],
            "starts": ["you", "computer", "take turns"],
            "board": _BOARDS,
            "line": ["wins", "loses"],
        }[name]

    def picking(self, changes: Mapping[str, str]) -> Choices:
        """With other options picked. Another board starts from its own usual k."""
        picked = dict(self.picked)
        if changes.get("board", self["board"]) != self["board"]:
            picked.pop("k", None)
        if "first" in changes:
            picked.pop("starts", None)
        return replace(self, picked=picked | dict(changes))

    def remembering(self, remembered: Mapping[str, str]) -> Choices:
        """The choices to begin with."""
        return replace(self, picked=remembered).picking(self.fixed)

    def to_remember(self) -> dict[str, str]:
        """The answers that make this game."""
        return {name: self[name] for name in self.fields()}

    @property
    def computer(self) -> str:
        """The agent, by the name that the form gives it."""
        return self["agent"] if self["level"] == MORE else self["level"]

    @property
    def seats(self) -> tuple[str, str]:
        """Who plays X, and who plays O."""
        if self["opponent"] == HUMAN:
            return HUMAN, HUMAN
        return (HUMAN, self.computer) if self["side"] == Player.X else (self.computer, HUMAN)

    @property
    def takes_turns(self) -> bool:
        """Does the side that starts change from game to game?"""
        return self["starts"] == "take turns"

    @property
    def rules(self) -> Rules:
        """The rules of the first game."""
        you = Player(self["side"])
        first = you.opponent if self["starts"] == "computer" else you
        if self["opponent"] == HUMAN:
            first = Player(self["first"])
        return Rules(self._size, int(self["k"]), self["line"] == "loses", self.early_draw, first)

    @property
    def _size(self) -> int:
        return MIN_SIZE + _BOARDS.index(self["board"])

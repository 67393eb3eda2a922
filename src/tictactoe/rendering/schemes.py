"""Colour schemes."""

from dataclasses import dataclass

from tictactoe import ansi
from tictactoe.engine import Player


@dataclass(frozen=True)
class ColorScheme:
    """ANSI style codes for each role. The default has none, and so gives plain text."""

    name: str = "plain"
    x: str = ""
    o: str = ""
    good: str = ""
    bad: str = ""
    accent: str = ""
    strong: str = ""
    faint: str = ""
    highlight: str = ""

    def mark(self, player: Player) -> str:
        """The style of this side's marks."""
        return self.x if player is Player.X else self.o

    @property
    def has_colour(self) -> bool:
        """Can colour alone tell things apart?"""
        return self.x != self.o

    def ghost(self, player: Player) -> str:
        """The style of a mark that was never made: its colour, without its weight."""
        return self.mark(player).removeprefix(self.strong).lstrip(";")

    def paint(self, player: Player) -> str:
        """This side's letter, in its style."""
        return ansi.styled(player, self.mark(player))

    def result(self, result: str) -> str:
        """The style of a label with this result."""
        return {"win": self.good, "loss": self.bad, "unknown": self.faint}.get(result, "")


_ATTRIBUTES = {"strong": "1", "faint": "2", "highlight": "7"}

PLAIN = ColorScheme()
# Every colour is a mid-tone, so that it reads on a light background as well as on a dark one.
CLASSIC = ColorScheme("classic", "1;31", "1;34", "32", "35", "1;38;5;136", **_ATTRIBUTES)
MONOCHROME = ColorScheme("monochrome", "1", "1", "1", "", "1", **_ATTRIBUTES)
# Orange against blue stays distinct under all the common kinds of colour blindness.
COLORBLIND_SAFE = ColorScheme(
    "colorblind-safe", "1;38;5;166", "1;38;5;32", "38;5;30", "38;5;168", "1", **_ATTRIBUTES
)
SCHEMES = {scheme.name: scheme for scheme in (CLASSIC, MONOCHROME, COLORBLIND_SAFE)}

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

    def paint(self, player: Player) -> str:
        """This side's letter, in its style."""
        return ansi.styled(player, self.mark(player))

    def result(self, result: str) -> str:
        """The style of a label with this result."""
        return {"win": self.good, "loss": self.bad, "unknown": self.faint}.get(result, "")


_ATTRIBUTES = {"strong": "1", "faint": "2", "highlight": "7"}

PLAIN = ColorScheme()
CLASSIC = ColorScheme("classic", "1;31", "1;34", "32", "35", "1;33", **_ATTRIBUTES)
MONOCHROME = ColorScheme("monochrome", "1", "1", "1", "2", "1", **_ATTRIBUTES)
# Orange against sky blue stays distinct under all the common kinds of colour blindness.
COLORBLIND_SAFE = ColorScheme(
    "colorblind-safe", "1;38;5;208", "1;38;5;39", "1;38;5;45", "38;5;175", "1;4", **_ATTRIBUTES
)
SCHEMES = {scheme.name: scheme for scheme in (CLASSIC, MONOCHROME, COLORBLIND_SAFE)}

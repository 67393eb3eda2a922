"""The colour schemes, which say what style each kind of text is drawn in."""

from dataclasses import dataclass

from tictactoe import ansi
from tictactoe.engine import Player


@dataclass(frozen=True)
class ColorScheme:
    """A style for each kind of text, as ANSI codes such as "1;31" for bold red.

    Every style is empty by default, so `ColorScheme()` gives plain text.

    Attributes:
        good: The style of wins, hints and better moves.
        bad: The style of losses and mistakes.
        accent: The style of the cursor and of whatever is selected.
        strong: The style of headings and key names.
        faint: The style of grid lines, borders and legends.
        highlight: The style that fills a winning line's cells, and banners.
    """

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
        """Return the style of the player's marks."""
        return self.x if player is Player.X else self.o

    @property
    def has_colour(self) -> bool:
        """Whether X and O differ in style, so that colour can replace brackets round a mark."""
        return self.x != self.o

    def ghost(self, player: Player) -> str:
        """Return the style of a move that is only imagined: the player's colour, but not bold."""
        return self.mark(player).removeprefix(self.strong).lstrip(";")

    def paint(self, player: Player) -> str:
        """Return the player's letter in the style of its marks."""
        return ansi.styled(player, self.mark(player))

    def result(self, result: str) -> str:
        """Return the style of a label whose result is "win", "draw", "loss" or "unknown"."""
        return {"win": self.good, "loss": self.bad, "unknown": self.faint}.get(result, "")


# Bold, dim and reverse video. They are not colours, so the built-in schemes share them.
_EMPHASIS = {"strong": "1", "faint": "2", "highlight": "7"}

PLAIN = ColorScheme()
# Every colour is a mid-tone, so that it reads on a light background as well as on a dark one.
CLASSIC = ColorScheme(
    "classic", x="1;31", o="1;34", good="32", bad="35", accent="1;38;5;136", **_EMPHASIS
)
MONOCHROME = ColorScheme("monochrome", x="1", o="1", good="1", bad="", accent="1", **_EMPHASIS)
# Orange against blue stays distinct under all the common kinds of colour blindness.
COLORBLIND_SAFE = ColorScheme(
    "colorblind-safe",
    x="1;38;5;166",
    o="1;38;5;32",
    good="38;5;30",
    bad="38;5;168",
    accent="1",
    **_EMPHASIS,
)
SCHEMES = {scheme.name: scheme for scheme in (CLASSIC, MONOCHROME, COLORBLIND_SAFE)}

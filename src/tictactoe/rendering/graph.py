"""The graph of a game, which has a bar for X's expected score after each move.

For example:

    _ __ ▂▅▒▒▒▒__   An estimate is a solid bar, and `_` is the level of a draw. A proven result is
    ▇█▇▆███▒▒▒▒OO   shaded, or an O if O wins. A move with neither is a dot. Beneath are every fifth
        5  ✗ ▲      move's number, `✗` for a mistake, and `▲` for the move on show.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.rendering.schemes import ColorScheme

GRAPH_LEGEND = "High favours X: █ estimated, ▒ proven, _ level, O a proven win for O, ✗ mistake"
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR, _NUMBERED = 4, 5
# A change in the expected score of at least this much is a turn of the game.
_TURN, _MOST_TURNS = 0.2, 3


class Point(NamedTuple):
    """One move on the graph. `score` is X's after the move, from 0 to 1, or None if not known."""

    score: float | None = None
    is_proven: bool = False
    is_mistake: bool = False


class Graph(NamedTuple):
    """A point for each move. `current` is the number of the move on show, and `rows` is even."""

    points: Sequence[Point]
    current: int = 0
    rows: int = 4
    title: str = "High favours X; █ is estimated"

    def lines(self, width: int, scheme: ColorScheme) -> list[str]:
        """Draw the bars in `rows` lines, and the markers in one more."""
        numbers = self._numbers(width)
        columns = [self._column(number, scheme) for number in numbers]
        bars = ["".join(column[row] for column in columns) for row in range(self.rows)]
        return [line.rstrip() for line in (*bars, self._markers(numbers, scheme))]

    def move_at(self, x: int, width: int) -> int | None:
        """Return the number of the move that `lines` draws in column `x`, if any."""
        numbers = self._numbers(width)
        return numbers[x] if 0 <= x < len(numbers) else None

    def in_words(self) -> str:
        """Say where the game turned."""
        known = [(n, point) for n, point in enumerate(self.points, 1) if point.score is not None]
        turns = [
            (abs((after.score or 0) - (before.score or 0)), number, before, after)
            for (_, before), (number, after) in pairwise(known)
        ]
        greatest = sorted(turn for turn in turns if turn[0] >= _TURN)[-_MOST_TURNS:]
        sentences = [
            f"At move {number} the game turned from {_spoken(before)} to {_spoken(after)}."
            for _, number, before, after in sorted(greatest, key=lambda turn: turn[1])
        ]
        return " ".join(sentences) or "No move is known to have turned the game."

    def _numbers(self, width: int) -> list[int]:
        """Return the number of the move in each column.

        If several moves share a column, it shows the current one, or a mistake, or else the last.
        """
        count = len(self.points)
        if count <= width:
            repeats = min(width // max(count, 1), _WIDEST_BAR)
            return [number for number in range(1, count + 1) for _ in range(repeats)]
        edges = [1 + count * column // width for column in range(width + 1)]
        return [
            max(range(*span), key=lambda n: (n == self.current, self.points[n - 1].is_mistake, n))
            for span in pairwise(edges)
        ]

    def _column(self, number: int, scheme: ColorScheme) -> list[str]:
        """Return the characters of one move's bar from the top down."""
        score, is_proven, _ = self.points[number - 1]
        if score is None:
            bar, style = "·", scheme.faint
        elif is_proven:
            bar = "▒" * round(score * self.rows) or "O"
            style = {1.0: scheme.x, 0.0: scheme.o}.get(score, "")
        else:
            full, part = divmod(max(round(8 * self.rows * score), 1), 8)
            bar, style = "█" * full + _EIGHTHS[part].strip(), scheme.faint
        column = [*" " * (self.rows - len(bar)), *(ansi.styled(c, style) for c in bar[::-1])]
        if score is not None and score < 0.5 and len(bar) <= self.rows // 2:
            column[self.rows // 2 - 1] = ansi.styled("_", scheme.faint)
        return column

    def _markers(self, numbers: list[int], scheme: ColorScheme) -> str:
        """Return the line beneath the bars. A wide bar is marked only in its first column."""
        line, places = [" "] * len(numbers), {number: numbers.index(number) for number in numbers}
        for number, place in places.items():
            if number == self.current:
                line[place] = ansi.styled("▲", scheme.accent)
            elif self.points[number - 1].is_mistake:
                line[place] = ansi.styled("✗", scheme.bad)
        for number, place in places.items():
            end = place + len(str(number))
            # A number needs a free column on each side, or it would read as part of a marker.
            has_room = end <= len(line) and set(line[max(place - 1, 0) : end + 1]) == {" "}
            if number % _NUMBERED == 0 and has_room:
                line[place:end] = [ansi.styled(digit, scheme.faint) for digit in str(number)]
        return "".join(line)


def _spoken(point: Point) -> str:
    if point.is_proven:
        return {1.0: "a win for X", 0.0: "a win for O"}.get(point.score or 0, "a draw")
    return f"about {point.score:.0%} for X"

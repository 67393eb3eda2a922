"""Drawing frames without flicker.

Clearing the screen and writing it again flickers, because the terminal may show the blank in
between. So each frame is compared with the last, and only the runs that differ are written.
"""

from functools import lru_cache
from itertools import groupby, zip_longest
from typing import TextIO

from tictactoe import ansi

# A character and its style codes.
_Glyph = tuple[str, str]
_BLANK = (" ", "")
# Moving the cursor costs about this many bytes, so a shorter gap is cheaper to write again.
_SHORTEST_GAP = 6


class Display:
    """Owns the screen, and writes only the parts of each frame that differ from the last."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._shown: list[str] | None = None

    def forget(self) -> None:
        """Forget the last frame, so that the next one is painted whole."""
        self._shown = None

    def show(self, frame: str) -> None:
        """Make the screen look like `frame`."""
        lines = frame.split("\n")
        output = [ansi.CLEAR_SCREEN] if self._shown is None else []
        for row, (old, new) in enumerate(zip_longest(self._shown or [], lines, fillvalue="")):
            if old != new:
                output.append(_patch(row, old, new))
        self._shown = lines
        if output:
            self._stream.write("".join(output))
            self._stream.flush()


def _patch(row: int, old_line: str, new_line: str) -> str:
    """Return the escapes and text that turn `old_line` into `new_line` on this row."""
    old, new = _glyphs(old_line), _glyphs(new_line)
    if len(old) != ansi.width(old_line) or len(new) != ansi.width(new_line):
        # A wide character takes two columns, so indexes are not columns: rewrite the line.
        return ansi.move_to(row, 0) + ansi.CLEAR_TO_LINE_END + new_line
    old = old + [_BLANK] * (len(new) - len(old))
    runs: list[list[int]] = []
    for col, glyph in enumerate(new):
        if glyph != old[col]:
            if runs and col - runs[-1][1] < _SHORTEST_GAP:
                runs[-1][1] = col + 1
            else:
                runs.append([col, col + 1])
    patch = "".join(ansi.move_to(row, start) + _spell(new[start:stop]) for start, stop in runs)
    if len(old) > len(new):
        patch += ansi.move_to(row, len(new)) + ansi.CLEAR_TO_LINE_END
    return patch


@lru_cache(maxsize=128)  # A line that is new now will be the old one next time.
def _glyphs(line: str) -> list[_Glyph]:
    """Split a styled line into its characters, each with its style codes."""
    parts = ["", *ansi.STYLE.split(line)]  # Codes and text alternate.
    return [
        (char, "" if codes == "0" else codes)
        for codes, text in zip(parts[::2], parts[1::2], strict=True)
        for char in text
    ]


def _spell(glyphs: list[_Glyph]) -> str:
    """Join characters into styled text, with one escape for each run of one style."""
    return "".join(
        ansi.styled("".join(char for char, _ in run), codes)
        for codes, run in groupby(glyphs, key=lambda glyph: glyph[1])
    )

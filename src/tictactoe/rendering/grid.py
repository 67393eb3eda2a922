"""The lines that cells are drawn in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from tictactoe import ansi
from tictactoe.engine import Position
from tictactoe.engine.position import COLUMN_LETTERS

_ROW_LABEL_WIDTH = 2
# What a joint becomes at the left and the right end of a frame's bottom side, or of its top side.
_CORNERS = {
    False: (str.maketrans("├┼└┴", "┡╄┗┺"), str.maketrans("┤┼┘┴", "┩╃┛┹")),
    True: (str.maketrans("├┼┌┬", "┢╆┏┲"), str.maketrans("┤┼┐┬", "┪╅┓┱")),
}


@dataclass(frozen=True)
class Grid:
    """Cells of one size, with letters above, numbers beside and, if `ruled`, lines between."""

    cell_width: int
    cell_height: int = 1
    ruled: bool = True

    def extent(self, size: int) -> tuple[int, int]:
        """The width and height of a board."""
        rules = size + 1 if self.ruled else 0
        return (
            _ROW_LABEL_WIDTH + size * self.cell_width + rules,
            1 + size * self.cell_height + rules,
        )

    def draw(
        self,
        size: int,
        cells: Sequence[Sequence[str]],
        rules: str,
        labels: str,
        frames: Mapping[Position, str],
    ) -> str:
        """Lay out each cell's lines. `rules`, `labels` and the heavy `frames` are styles."""
        gap = " " if self.ruled else ""
        letters = gap + gap.join(letter.center(self.cell_width) for letter in COLUMN_LETTERS[:size])
        lines = [" " * _ROW_LABEL_WIDTH + ansi.styled(letters.rstrip(), labels)]
        for row in range(size):
            lines += self._rule_above(row, size, rules, frames)
            first_wall, *walls = self._walls(row, size, rules, frames)
            for line, parts in enumerate(zip(*cells[row * size : (row + 1) * size], strict=True)):
                is_middle = line == self.cell_height // 2
                label = ansi.styled(str(row + 1), labels) if is_middle else " "
                lines.append(f"{label} {first_wall}{''.join(map(str.__add__, parts, walls))}")
        return "\n".join(lines + self._rule_above(size, size, rules, frames))

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """The cell that `draw` puts here. A line between cells belongs to neither."""
        rule = 1 if self.ruled else 0
        col, across = divmod(x - _ROW_LABEL_WIDTH - rule, self.cell_width + rule)
        row, down = divmod(y - 1 - rule, self.cell_height + rule)
        inside = across < self.cell_width and down < self.cell_height
        return Position(row, col) if inside and 0 <= row < size and 0 <= col < size else None

    def _walls(self, row: int, size: int, style: str, frames: Mapping[Position, str]) -> list[str]:
        if not self.ruled:
            return [""] * (size + 1)
        walls = [ansi.styled("│", style)] * (size + 1)
        for at, frame in frames.items():
            if at.row == row:
                walls[at.col] = walls[at.col + 1] = ansi.styled("┃", frame)
        return walls

    def _rule_above(
        self, row: int, size: int, style: str, frames: Mapping[Position, str]
    ) -> list[str]:
        if not self.ruled:
            return []
        joints = "┌┬┐" if row == 0 else "└┴┘" if row == size else "├┼┤"
        sides = tuple(
            (at.col, at.row == row, frame)
            for at, frame in frames.items()
            if at.row in (row, row - 1)
        )
        return [" " * _ROW_LABEL_WIDTH + _rule(joints, size, self.cell_width, style, sides)]


@lru_cache(maxsize=256)
def _rule(
    joints: str, size: int, width: int, style: str, sides: tuple[tuple[int, bool, str], ...]
) -> str:
    """A line between rows, with the `sides` of any frames: column, whether a top, and style."""
    pieces = [(joints[0], style), *[("─" * width, style), (joints[1], style)] * size]
    pieces[-1] = joints[2], style
    plain = [text for text, _ in pieces]
    for col, is_top, frame in sides:
        left, right = map(str.translate, plain[2 * col : 2 * col + 3 : 2], _CORNERS[is_top])
        pieces[2 * col : 2 * col + 3] = [(text, frame) for text in (left, "━" * width, right)]
    return "".join(
        ansi.styled("".join(text for text, _ in run), codes)
        for codes, run in groupby(pieces, key=lambda piece: piece[1])
    )

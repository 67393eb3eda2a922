"""The frame that cells are drawn in."""

from collections.abc import Callable
from dataclasses import dataclass

from tictactoe import ansi
from tictactoe.engine import Position
from tictactoe.engine.position import COLUMN_LETTERS

_ROW_LABEL_WIDTH = 2


@dataclass(frozen=True)
class Grid:
    """Cells of one size, with letters above, numbers beside and, if `ruled`, lines between."""

    cell_width: int
    cell_height: int = 1
    ruled: bool = True

    def draw(
        self, size: int, cell: Callable[[Position], list[str]], rules: str, labels: str
    ) -> str:
        """Lay out the lines that `cell` gives for each position, in the given styles."""
        wall = ansi.styled("│", rules) if self.ruled else ""
        gap = " " if self.ruled else ""
        letters = gap + gap.join(letter.center(self.cell_width) for letter in COLUMN_LETTERS[:size])
        lines = [" " * _ROW_LABEL_WIDTH + ansi.styled(letters.rstrip(), labels)]
        for row in range(size):
            lines += self._rule("├┼┤" if row else "┌┬┐", size, rules)
            cells = [cell(Position(row, col)) for col in range(size)]
            for line, parts in enumerate(zip(*cells, strict=True)):
                label = ansi.styled(str(row + 1), labels) if line == self.cell_height // 2 else " "
                lines.append(f"{label} {wall}{wall.join(parts)}{wall}")
        return "\n".join(lines + self._rule("└┴┘", size, rules))

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """The cell that `draw` puts here. A line between cells belongs to neither."""
        rule = 1 if self.ruled else 0
        col, across = divmod(x - _ROW_LABEL_WIDTH - rule, self.cell_width + rule)
        row, down = divmod(y - 1 - rule, self.cell_height + rule)
        inside = across < self.cell_width and down < self.cell_height
        return Position(row, col) if inside and 0 <= row < size and 0 <= col < size else None

    def _rule(self, joints: str, size: int, style: str) -> list[str]:
        left, middle, right = tuple(joints)
        rule = left + middle.join(["─" * self.cell_width] * size) + right
        return [" " * _ROW_LABEL_WIDTH + ansi.styled(rule, style)] if self.ruled else []

"""What goes in one cell of a grid: its text, its signs and its style."""

from functools import lru_cache
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.engine import GameState, Position
from tictactoe.rendering.grid import Grid
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.search import Label

CURSOR, MARKED, LAST_MOVE, LINE = "[]", "<>", "()", "**"
MISTAKE, BETTER = "✗", "✓"
_WIDE_ENOUGH_FOR_A_SPACE = 5


class Content(NamedTuple):
    """The ways to spell a cell, best first, and their style; or a `picture` of several lines.

    A ✓ or a ✗ before other text has a `sign_style` of its own.
    """

    spellings: tuple[str, ...]
    style: str = ""
    picture: tuple[str, ...] = ()
    sign_style: str = ""


def signs_of(state: GameState, overlay: Overlay) -> dict[Position, tuple[str, ...]]:
    """The pairs of characters to put round some cells, innermost first."""
    signs: dict[Position, tuple[str, ...]] = dict.fromkeys(overlay.marked, (MARKED,))
    if overlay.last_move and state.history:
        signs[state.history[-1].position] = (LAST_MOVE,)
    for line in state.winning_lines:
        signs |= dict.fromkeys(line.positions, (LINE,))
    if overlay.cursor:
        signs[overlay.cursor] = (*signs.get(overlay.cursor, ()), CURSOR)
    return signs


def notes_of(
    overlay: Overlay, mover: Content, scheme: ColorScheme, grid: Grid
) -> dict[Position, Content]:
    """What the coach and the solver write in empty cells. `mover` is the next side's mark."""
    notes = {
        at: Content(_label_spellings(label, grid), scheme.result(label.result))
        for at, label in overlay.labels.items()
    }
    space = " " if grid.ruled and grid.cell_width >= _WIDE_ENOUGH_FOR_A_SPACE else ""
    for ghost in overlay.ghosts:
        letter, number = ghost.player.lower(), ghost.move_number
        numbered = f"{letter}{space}{number}", f"{letter}{number}", str(number)
        notes[ghost.position] = Content(numbered, scheme.ghost(ghost.player))

    def add_sign(at: Position, sign: str, style: str, alone: Content) -> None:
        style = ansi.combined(scheme.strong, style)
        if note := notes.get(at):
            others = note.spellings
            spellings = sign + space + others[0], *(sign + text for text in others), sign
            notes[at] = Content(spellings, note.style, sign_style=style)
        else:
            notes[at] = alone._replace(style=style)

    for at in overlay.better:
        add_sign(at, BETTER, scheme.good, Content((BETTER,)))
    if overlay.mistake:
        picture = [
            f"{MISTAKE}{line}{MISTAKE}" if number == len(mover.picture) // 2 else line
            for number, line in enumerate(mover.picture)
        ]
        played = Content((mover.spellings[0] + space + MISTAKE,), picture=tuple(picture))
        add_sign(overlay.mistake, MISTAKE, scheme.bad, played)
    return notes


@lru_cache(maxsize=1024)
def draw_cell(content: Content, signs: tuple[str, ...], grid: Grid, fill: bool) -> tuple[str, ...]:
    """A cell's lines. The style covers the whole cell only if it is to `fill` it."""
    lines = list(content.picture or [""] * grid.cell_height)
    middle = len(lines) // 2
    spellings = (lines[middle],) if content.picture else content.spellings
    lines[middle] = _fit(spellings, signs, grid.cell_width)
    return tuple(_centred(line, grid.cell_width, content, fill) for line in lines)


def _label_spellings(label: Label, grid: Grid) -> tuple[str, ...]:
    """Longest first. Each is true, and a shorter one says less."""
    code = label.code
    if not label.is_proven:
        return code, code[-1]
    if label.at_most:
        return code, f"{code[0]}?", code[0]
    words = [str(label).replace(" in ", " ")] if grid.cell_width >= 7 else []
    return *words, code, code[0]


def _fit(spellings: tuple[str, ...], signs: tuple[str, ...], width: int) -> str:
    """The first spelling that fits with all its signs, or else with the outermost, or none."""
    for kept in (signs, signs[-1:], ()):
        for text in spellings:
            for pair in kept:
                text = pair[0] + text + pair[1]
            if len(text) <= width:
                return text
    return ""


def _centred(text: str, width: int, content: Content, fill: bool) -> str:
    left = (width - len(text)) // 2
    right = width - len(text) - left
    if fill:
        return ansi.styled(" " * left + text + " " * right, content.style)
    sign, rest = (text[:1], text[1:]) if content.sign_style else ("", text)
    styled = ansi.styled(sign, content.sign_style) + ansi.styled(rest, content.style)
    return " " * left + (styled if text.strip() else text) + " " * right

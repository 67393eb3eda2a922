"""What is shown on top of a board: the cursor, hints, labels and the coach's notes.

A renderer first turns the board into tiles, and `add_overlay` then changes some of them.
Everything in an overlay has a form that can be seen without colour:

    [ ]  the cursor        ✗      a mistake
    < >  a marked cell     ✓      a better move
    ( )  the last move     x1 o2  ghosts: moves that could follow, in order
    * *  a winning line    W3     a label from the solver
    { }  a move tried      ~55    an estimate, in percent
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tictactoe import ansi
from tictactoe.engine import Cell, GameState, Move, Position, available_moves
from tictactoe.engine.board import entry_for
from tictactoe.engine.geometry import all_positions
from tictactoe.rendering.grid import Grid, Tile
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import percent, wrap
from tictactoe.search import Candidate, Label, Result
from tictactoe.search.labels import UNKNOWN

# Brackets go round a cell's text. A sign is written beside it.
_CURSOR, _MARKED, _LAST_MOVE, _WINNING_LINE, _TRIED = "[]", "<>", "()", "**", "{}"
_MISTAKE, _BETTER = "✗", "✓"

_MIN_CELL_WIDTH_FOR_SPACE = 5
_MIN_CELL_WIDTH_FOR_WORDS = 7
_NOTE_LINE_WIDTH = 36


@dataclass(frozen=True)
class Overlay:
    """Everything to show on a board besides its marks.

    Attributes:
        marked: Cells to draw attention to, such as a hint's moves or the marks of a pattern.
        keypad_digits: Whether each empty cell shows what to type to play there.
        line_lit: Whether a winning line is highlighted. Switching it on and off makes it flash.
        interactive: Whether the board is on the full screen, where `MinimalRenderer` adds a line
            that points at the cursor.
        mistake: An empty cell where the side to move is about to go wrong.
        better: The cells that it should play instead.
        ghosts: Moves that could follow, shown as numbered lower-case marks.
        by_colour: Whether to use coloured frames and highlights in place of brackets round marks.
        candidates: The best few moves. One that has no label shows its estimate, or its place.
        tried: The marks of a line that the user is trying out, in the order of play.
    """

    cursor: Position | None = None
    marked: Collection[Position] = ()
    labels: Mapping[Position, Label] = field(default_factory=dict)
    keypad_digits: bool = False
    last_move: bool = True
    line_lit: bool = True
    interactive: bool = False
    mistake: Position | None = None
    better: Collection[Position] = ()
    ghosts: Sequence[Move] = ()
    by_colour: bool = False
    candidates: Sequence[Candidate] = ()
    tried: Sequence[Position] = ()

    @property
    def known_labels(self) -> dict[Position, Label]:
        """The labels of the moves about which something is proven."""
        return {at: label for at, label in self.labels.items() if label != UNKNOWN}


def add_overlay(
    overlay: Overlay,
    board_tiles: Mapping[Position, Tile],
    state: GameState,
    marks: Mapping[Cell, Tile],
    grid: Grid,
    scheme: ColorScheme,
) -> tuple[dict[Position, Tile], dict[Position, str]]:
    """Return the board's tiles with the overlay added, and the style of each cell's frame.

    `marks` holds the renderer's tiles for X and O, from which a mistaken move is drawn.
    """
    tiles = dict(board_tiles)
    notes = _notes(overlay, marks[state.next_player], grid, scheme)
    for at in available_moves(state.board):
        if at in notes:
            tiles[at] = notes[at]
        elif overlay.keypad_digits:
            tiles[at] = _with_key(tiles[at], entry_for(at, state.board.size))

    brackets = _brackets(overlay, state)
    frames = _frames(overlay, state, brackets, scheme) if overlay.by_colour and grid.ruled else {}
    for at in brackets:
        if at in tiles:
            tile = tiles[at]._replace(brackets=brackets[at])
            tiles[at] = _emphasised(tile, at, state.board[at], at in frames, overlay, scheme)
    return tiles, frames


def overlay_lines(overlay: Overlay, state: GameState) -> list[str]:
    """Return the overlay as lines of plain text, to go beneath a board that is drawn on one line.

    On the full screen the first line points at cells: `^` at the cursor, `!` at a marked cell,
    `'` at the last move and `*` at a winning line. Notes and labels follow, each after the name
    of its cell.
    """
    pointers = [_pointer_line(overlay, state)] if overlay.interactive else []
    notes = [f"{overlay.mistake}:{_MISTAKE}"] if overlay.mistake else []
    notes += [f"{at}:{_BETTER}" for at in overlay.better]
    notes += [f"{move.position}:{move.player.lower()}{move.move_number}" for move in overlay.ghosts]
    # A program that reads the output gets a label for every move.
    labels = overlay.known_labels if overlay.interactive else overlay.labels
    notes += [f"{at}:{label.code}" for at, label in labels.items()]
    return pointers + wrap(" ".join(notes), _NOTE_LINE_WIDTH)


def _pointer_line(overlay: Overlay, state: GameState) -> str:
    """Return a line with a character under each cell of a one-line board that has brackets."""
    on_line = "*" if overlay.line_lit else "+"
    pointers = {_CURSOR: "^", _MARKED: "!", _LAST_MOVE: "'", _WINNING_LINE: on_line, _TRIED: "?"}
    size, brackets = state.board.size, _brackets(overlay, state)
    cells = [pointers[brackets[at][-1]] if at in brackets else " " for at in all_positions(size)]
    return " ".join("".join(cells[row * size : (row + 1) * size]) for row in range(size))


# Writing in empty cells


def _with_key(tile: Tile, key: str) -> Tile:
    """Add the `key` that plays an empty cell to its tile: `7` if it is blank, else `A1:7`."""
    if not tile.texts:
        return Tile((key,), tile.style)
    return Tile((f"{tile.texts[0]}:{key}", *tile.texts), tile.style)


def _notes(
    overlay: Overlay, next_mark: Tile, grid: Grid, scheme: ColorScheme
) -> dict[Position, Tile]:
    """Return a tile for each cell that has a label, a ghost, a ✓ or a ✗."""
    space = " " if grid.ruled and grid.cell_width >= _MIN_CELL_WIDTH_FOR_SPACE else ""
    # Beside a move that is proven to lose, a blank cell would look safe.
    has_loss = any(label.result is Result.LOSS for label in overlay.labels.values())
    notes = {
        at: Tile(_label_texts(label, grid), scheme.result(label.result))
        for at, label in (overlay.labels if has_loss else overlay.known_labels).items()
    }
    for place, candidate in enumerate(overlay.candidates, start=1):
        if candidate.label == UNKNOWN and candidate.move not in overlay.better:
            guess = f"#{place}" if candidate.estimate is None else percent(candidate.estimate)[:-1]
            notes[candidate.move] = Tile((guess, guess[0]), scheme.accent)
    for ghost in overlay.ghosts:
        letter, number = ghost.player.lower(), ghost.move_number
        texts = f"{letter}{space}{number}", f"{letter}{number}", str(number)
        notes[ghost.position] = Tile(texts, scheme.ghost(ghost.player))

    good = ansi.combined(scheme.strong, scheme.good)
    for at in overlay.better:
        if at in notes:
            notes[at] = _with_sign(notes[at], _BETTER, good, space)
        else:
            notes[at] = Tile((_BETTER,), good)

    bad = ansi.combined(scheme.strong, scheme.bad)
    if overlay.mistake in notes:
        notes[overlay.mistake] = _with_sign(notes[overlay.mistake], _MISTAKE, bad, space)
    elif overlay.mistake:
        notes[overlay.mistake] = _crossed_out(next_mark, bad, space)
    return notes


def _label_texts(label: Label, grid: Grid) -> tuple[str, ...]:
    """Return the ways to write a label, longest first. Shorter ones say less, but stay true."""
    code = label.code
    if not label.is_proven:
        return code, code[-1]  # `D+` must not shrink to `D`, which is a proven draw.
    if label.is_exact and grid.cell_width >= _MIN_CELL_WIDTH_FOR_WORDS:
        return str(label).replace(" in ", " "), code, code[0]
    return code, code[0]


def _with_sign(note: Tile, sign: str, sign_style: str, space: str) -> Tile:
    """Put a ✓ or a ✗ before a note. In the narrowest cells only the sign is left."""
    texts = sign + space + note.texts[0], *(sign + text for text in note.texts), sign
    return Tile(texts, note.style, sign_style=sign_style)


def _crossed_out(mark: Tile, style: str, space: str) -> Tile:
    """Return the tile of a mark with a ✗ after its letter, or on both sides of its picture."""
    if not mark.picture:
        return Tile((mark.texts[0] + space + _MISTAKE,), style)
    picture, middle = list(mark.picture), len(mark.picture) // 2
    picture[middle] = _MISTAKE + picture[middle] + _MISTAKE
    return Tile(style=style, picture=tuple(picture))


# Drawing attention to cells


def _brackets(overlay: Overlay, state: GameState) -> dict[Position, tuple[str, ...]]:
    """Return the brackets for each cell that has any, innermost first.

    A cell has at most one pair besides the cursor's, so each kind here replaces those before it.
    """
    brackets: dict[Position, tuple[str, ...]] = dict.fromkeys(overlay.marked, (_MARKED,))
    if overlay.last_move and state.history:
        brackets[state.history[-1].position] = (_LAST_MOVE,)
    for line in state.winning_lines:
        brackets |= dict.fromkeys(line.positions, (_WINNING_LINE,))
    brackets |= dict.fromkeys(overlay.tried, (_TRIED,))
    if overlay.cursor:
        brackets[overlay.cursor] = (*brackets.get(overlay.cursor, ()), _CURSOR)
    return brackets


def _frames(
    overlay: Overlay,
    state: GameState,
    brackets: Mapping[Position, tuple[str, ...]],
    scheme: ColorScheme,
) -> dict[Position, str]:
    """Return the style of each cell's frame. Where two frames touch, the later one is on top."""
    frames = {at: scheme.mark(state.board[at]) for at in brackets if _LAST_MOVE in brackets[at]}
    moves = [at for at in overlay.marked if state.board[at] is Cell.NONE]
    frames |= dict.fromkeys([*moves, *overlay.better], scheme.good)
    for at, style in ((overlay.mistake, scheme.bad), (overlay.cursor, scheme.accent)):
        if at:
            frames.pop(at, None)  # Adding the cell again moves it to the end, and so to the top.
            frames[at] = style
    return frames


def _emphasised(
    tile: Tile, at: Position, cell: Cell, is_framed: bool, overlay: Overlay, scheme: ColorScheme
) -> Tile:
    """Restyle a tile that has brackets, so that it stands out. `cell` is what the board holds."""
    if cell is Cell.NONE and _MARKED in tile.brackets:
        style = ansi.combined(scheme.strong, scheme.good)
        tile = tile._replace(texts=tile.texts or (at.name, " "), style=style)
        if is_framed and at != overlay.cursor and at in overlay.known_labels:
            tile = tile._replace(brackets=())  # The frame is enough, and `<W<=9>` is hard to read.
    elif tile.style == scheme.faint:
        tile = tile._replace(style=scheme.accent if is_framed else "")

    has_bare_cursor = _CURSOR in tile.brackets and not is_framed
    is_on_lit_line = tile.is_highlighted and overlay.line_lit
    tile = tile._replace(is_highlighted=has_bare_cursor or is_on_lit_line)

    if overlay.by_colour and cell is not Cell.NONE and {_MARKED, _TRIED}.isdisjoint(tile.brackets):
        # A frame, an underline or the highlight says the same as the brackets round a mark.
        return tile._replace(
            brackets=(_CURSOR,) if has_bare_cursor else (),
            is_underlined=_LAST_MOVE in tile.brackets and not is_framed,
        )
    return tile

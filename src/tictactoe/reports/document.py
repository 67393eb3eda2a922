"""The blocks that reports are made of, and how they are written as text, Markdown or CSV.

A report says what to show, and this module alone lays it out and colours it. Names and error
messages come from files and bots, so this module also makes all text harmless: it cannot control
the terminal, be read as Markdown or run as a spreadsheet's formula.

>>> print(as_text([Heading("Results"), Table([["Agent", "Wins"], ["a\\x1b", "7"]], "<>")], PLAIN))
Results
<BLANKLINE>
Agent  Wins
a?        7
"""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from tictactoe import ansi
from tictactoe.engine import GameState, Player
from tictactoe.plaintext import printable
from tictactoe.rendering.graph import GRAPH_LEGEND, Graph
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.renderers import ClassicRenderer, Renderer
from tictactoe.rendering.schemes import PLAIN, ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, beside, block_width, table, wrap

_GAP_AFTER_BOARD = 3
_GRAPH_WIDTH = 72  # This also fits inside a page of the full screen.
_MIN_WIDTH_BESIDE_BOARD = 30
_MARKDOWN_SYMBOL = r"[\\`*_\[\]<>|~&$]"
# At the start of a paragraph, these would make it a heading or a list.
_MARKDOWN_OPENING = r"^(\d*)([#+.)-])(?=[#\s])"
# In many locales a spreadsheet also starts a cell at `;`, and reads the full-width =, +, - and @.
_FORMULA_START = r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])"

Style = Literal["x", "o", "good", "bad", "accent", "strong", "faint"]


class Span(NamedTuple):
    """A piece of text with no escape codes. `style` names a field of `ColorScheme`."""

    text: str
    style: Style | None = None
    is_strong: bool = False


# The content of a line or of a table's cell. The pieces in a list follow one another.
Text = str | Span | list[str | Span]


class Heading(NamedTuple):
    """The title of a report, or of a part of one."""

    text: str


class Paragraph(NamedTuple):
    """Sentences that are wrapped to the width of the report.

    The `lines` are examples or commands, which are indented beneath and never wrapped.
    """

    text: str
    lines: Sequence[str] = ()
    is_strong: bool = False


class Line(NamedTuple):
    """One line of text that is never wrapped."""

    text: Text


class Table(NamedTuple):
    """Rows in columns, headings first. `align` has a `<` (left) or `>` (right) for each column."""

    rows: Sequence[Sequence[Text]]
    align: str
    least_widths: Sequence[int] = ()


class Facts(NamedTuple):
    """A `Name:  value` line for each entry of `values`. A long value wraps in its own column."""

    values: Mapping[str, str]


class Figure(NamedTuple):
    """A picture of a board.

    The `legend` goes beneath it. The `caption` goes beside it, or below if the board is wide.
    """

    state: GameState
    overlay: Overlay
    legend: str = ""
    caption: str = ""


class Legend(NamedTuple):
    """A faint line that explains the signs on a board. A board in words has no need of one."""

    text: str


class Group(NamedTuple):
    """Blocks that follow one another without the usual blank line between them."""

    blocks: Sequence["Block"]


Block = Heading | Paragraph | Line | Table | Facts | Figure | Graph | Legend | Group


def mark_span(player: Player) -> Span:
    """Return the player's letter, in the style of its marks."""
    return Span(player, "x" if player is Player.X else "o")


# Text for a terminal


def as_text(blocks: Iterable[Block], scheme: ColorScheme, renderer: Renderer | None = None) -> str:
    """Write blocks for a terminal. `renderer` draws any boards, by default as classic ones."""
    renderer = renderer or ClassicRenderer(scheme)
    return "\n\n".join("\n".join(_text_lines(block, scheme, renderer)) for block in blocks)


def styled_text(text: Text, scheme: ColorScheme) -> str:
    """Write the content of one line or cell for a terminal, in the scheme's styles."""
    if isinstance(text, str):
        return printable(text)
    if isinstance(text, Span):
        weight = scheme.strong if text.is_strong else ""
        codes = getattr(scheme, text.style) if text.style else ""
        return ansi.styled(printable(text.text), ansi.combined(weight, codes))
    return "".join([styled_text(piece, scheme) for piece in text])


def _text_lines(block: Block, scheme: ColorScheme, renderer: Renderer) -> list[str]:
    match block:
        case Heading(text):
            return [ansi.styled(printable(text), scheme.strong)]
        case Paragraph(text, lines, is_strong):
            style = scheme.strong if is_strong else ""
            wrapped = [ansi.styled(line, style) for line in wrap(printable(text), REPORT_WIDTH)]
            return [*wrapped, *(f"  {printable(line)}" for line in lines)]
        case Line(content):
            return [styled_text(content, scheme)]
        case Table(rows, align, least_widths):
            cells = [[styled_text(cell, scheme) for cell in row] for row in rows]
            return table(cells, align, scheme.strong, least_widths)
        case Facts(values):
            return _fact_lines(values)
        case Figure():
            return _figure_lines(block, scheme, renderer)
        case Graph() if renderer.is_picture:
            return [*block.lines(_GRAPH_WIDTH, scheme), ansi.styled(GRAPH_LEGEND, scheme.faint)]
        case Graph():
            return wrap(block.in_words(), REPORT_WIDTH)
        case Legend(text):
            is_needed = text and renderer.is_picture
            return [ansi.styled(printable(text), scheme.faint)] if is_needed else []
        case Group(blocks):
            return [line for inner in blocks for line in _text_lines(inner, scheme, renderer)]


def _fact_lines(values: Mapping[str, str]) -> list[str]:
    names = [f"{printable(name)}:  " for name in values]
    column = block_width(names)
    lines = []
    for name, value in zip(names, values.values(), strict=True):
        lines += beside([name], wrap(printable(value), REPORT_WIDTH - column), column)
    return lines


def _figure_lines(figure: Figure, scheme: ColorScheme, renderer: Renderer) -> list[str]:
    board = renderer.draw(figure.state, figure.overlay).split("\n")
    legend = _text_lines(Legend(figure.legend), scheme, renderer)
    if not figure.caption:
        return [*board, *legend]
    caption, column = printable(figure.caption), block_width(board) + _GAP_AFTER_BOARD
    if REPORT_WIDTH - column < _MIN_WIDTH_BESIDE_BOARD or not renderer.is_picture:
        return [*board, *legend, *wrap(caption, REPORT_WIDTH)]
    # The caption starts one line down, clear of the board's column letters.
    return [*beside(board, ["", *wrap(caption, REPORT_WIDTH - column)], column), *legend]


# Markdown


def as_markdown(blocks: Iterable[Block]) -> str:
    """Write blocks as Markdown. A kind of block that Markdown lacks becomes a block of code."""
    return "\n\n".join("\n".join(_markdown_lines(block)) for block in blocks)


def _markdown_lines(block: Block) -> list[str]:
    match block:
        case Heading(text):
            return [f"## {_escaped(text)}"]
        case Paragraph(text, lines):
            sentences = re.sub(_MARKDOWN_OPENING, r"\1\\\2", _escaped(text))
            return [sentences, "", *_code_block(lines)] if lines else [sentences]
        case Table(rows, align):
            rule = ["---" if side == "<" else "---:" for side in align]
            headings, *body = ([_escaped(cell) for cell in row] for row in rows)
            return [f"| {' | '.join(row)} |" for row in (headings, rule, *body)]
        case _:
            return _code_block(_text_lines(block, PLAIN, ClassicRenderer(PLAIN)))


def _code_block(lines: Sequence[str]) -> list[str]:
    return [f"    {printable(line)}" for line in lines]


def _escaped(text: Text) -> str:
    """Return the text without styles, and with a backslash before each symbol of Markdown's."""
    return re.sub(_MARKDOWN_SYMBOL, r"\\\g<0>", styled_text(text, PLAIN))


# CSV


def as_csv(rows: Sequence[Mapping[str, object]], with_header: bool = True) -> str:
    """Write rows as CSV. They must all have the same keys, which become the header."""
    import csv  # Imported here, so that the commands that write no CSV start sooner.

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerows([rows[0]] if with_header else [])
    writer.writerows([_csv_cell(value) for value in row.values()] for row in rows)
    return output.getvalue().removesuffix("\n")


def _csv_cell(value: object) -> object:
    """Return a value for a cell, with a quote before any text that looks like a formula."""
    if not isinstance(value, str):
        return value
    return re.sub(_FORMULA_START, r"\1'", printable(value))

"""A report as blocks of plain text, and the forms that it can be printed in.

Names and errors come from outside, so this is the one place where each form makes them harmless.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tictactoe import ansi
from tictactoe.plaintext import printable
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, table, wrap

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]")
# What makes a heading or a list, at the start of a paragraph.
_OPENING_MARKUP = re.compile(r"^(\d*)([#+.)-])(?=[#\s])")


@dataclass(frozen=True)
class Heading:
    """The title of a part of a report."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    """Sentences, and any `lines` that go with them, which keep their spacing."""

    text: str
    lines: Sequence[str] = ()
    is_strong: bool = False


@dataclass(frozen=True)
class Table:
    """Rows under a row of headings, with `<` or `>` for how each column is aligned."""

    rows: Sequence[Sequence[str]]
    align: str


Block = Heading | Paragraph | Table


def as_text(blocks: Iterable[Block], scheme: ColorScheme) -> str:
    """For a terminal."""
    return "\n\n".join("\n".join(_text_lines(block, scheme)) for block in blocks)


def as_markdown(blocks: Iterable[Block]) -> str:
    """To paste into a document."""
    return "\n\n".join("\n".join(_markdown_lines(block)) for block in blocks)


def as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    """Rows that share their keys, with no cell that a spreadsheet would run as a formula."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
    return output.getvalue().removesuffix("\n")


def _text_lines(block: Block, scheme: ColorScheme) -> list[str]:
    match block:
        case Heading(text):
            return [ansi.styled(printable(text), scheme.strong)]
        case Paragraph(text, lines, is_strong):
            style = scheme.strong if is_strong else ""
            wrapped = [ansi.styled(line, style) for line in wrap(printable(text), REPORT_WIDTH)]
            return [*wrapped, *(f"  {printable(line)}" for line in lines)]
        case Table(rows, align):
            return table([list(map(printable, row)) for row in rows], align, scheme.strong)


def _markdown_lines(block: Block) -> list[str]:
    match block:
        case Heading(text):
            return [f"## {_escaped(text)}"]
        case Paragraph(text, lines):
            code = [f"    {printable(line)}" for line in lines]
            text = _OPENING_MARKUP.sub(r"\1\\\2", _escaped(text))
            return [text, "", *code] if code else [text]
        case Table(rows, align):
            rule = ["---" if side == "<" else "---:" for side in align]
            headings, *body = ([_escaped(cell) for cell in row] for row in rows)
            return [f"| {' | '.join(row)} |" for row in (headings, rule, *body)]


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell

"""Every kind of block is laid out, coloured and made harmless in one place."""

import csv

import pytest

from tests.support.games import play
from tictactoe import ansi
from tictactoe.rendering import MinimalRenderer, Overlay
from tictactoe.rendering.schemes import CLASSIC, PLAIN
from tictactoe.reports.document import (
    Facts,
    Figure,
    Group,
    Heading,
    Line,
    Paragraph,
    Span,
    Table,
    as_csv,
    as_markdown,
    as_text,
)

CLEARS_THE_SCREEN = "a\x1b[2Jb"
BLOCKS = [
    Heading(CLEARS_THE_SCREEN),
    Paragraph(CLEARS_THE_SCREEN, [CLEARS_THE_SCREEN], is_strong=True),
    Line([CLEARS_THE_SCREEN, Span(CLEARS_THE_SCREEN, "good")]),
    Table([["Name"], [Span(CLEARS_THE_SCREEN, "bad", is_strong=True)]], "<"),
    Facts({CLEARS_THE_SCREEN: CLEARS_THE_SCREEN}),
    Figure(play("B2"), Overlay(), CLEARS_THE_SCREEN, CLEARS_THE_SCREEN),
]


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: type(block).__name__)
def test_no_block_lets_text_control_the_terminal(block):
    for text in (ansi.STYLE.sub("", as_text([block], CLASSIC)), as_markdown([block])):
        assert "\x1b" not in text
        assert "2Jb" in text


def test_blocks_are_a_blank_line_apart_unless_grouped():
    assert as_text([Line("a"), Group([Line("b"), Line("c")])], PLAIN) == "a\n\nb\nc"


def test_a_long_fact_wraps_in_its_own_column():
    lines = as_text([Facts({"Result": "Draw", "Line": "A1 " * 30})], PLAIN).split("\n")
    assert lines == ["Result:  Draw", "Line:   " + " A1" * 24, " " * 8 + " A1" * 6]


def test_a_caption_stands_beside_its_board():
    figure = Figure(play("B2"), Overlay(last_move=False), caption="Why.")
    assert as_text([figure], PLAIN, MinimalRenderer()) == "...|.X.|...\n" + " " * 14 + "Why."


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", ["=1+1", " @a", "ann;=1+1", 'a;"-1";+2', "\uff1d1+1", "a;\uff0b1"])
def test_no_csv_cell_is_a_formula_under_either_separator(name, separator):
    lines = as_csv([{"grade": "beaten", "agent": name}]).split("\n")
    cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "')[:1] in set("=+-@\uff1d\uff0b")] == []


def test_a_csv_keeps_numbers_and_harmless_text_as_they_are():
    assert as_csv([{"a": -1, "b": "minimax:depth=4; mary-ann"}]).endswith(
        "-1,minimax:depth=4; mary-ann"
    )

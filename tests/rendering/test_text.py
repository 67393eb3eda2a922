"""Text is measured and wrapped in columns, whatever its script."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe import ansi
from tictactoe.rendering.text import clip, wrap

KOREAN = unicodedata.normalize("NFD", "한글")  # As macOS spells a file's name.
THUMBS_UP = "\U0001f44d\U0001f3fd"  # With a skin tone.


@pytest.mark.parametrize(("text", "columns"), [(KOREAN, 4), ("한글", 4), (THUMBS_UP, 2)])
def test_characters_that_join_the_one_before_take_no_columns(text, columns):
    assert ansi.width(text) == columns


def test_wide_characters_wrap_by_columns():
    assert wrap("棋" * 60, 40) == ["棋" * 20] * 3
    assert wrap(f"{KOREAN} {KOREAN} ab", 9) == [f"{KOREAN} {KOREAN}", "ab"]
    assert wrap("棋棋", 1) == ["棋", "棋"]


def test_wrapping_keeps_line_breaks_and_indents():
    assert wrap("one two  three\n\n  four five ", 7) == ["one two", "three", "", "  four", "five"]


def test_clipping_counts_columns():
    assert clip(KOREAN * 2, 7) == KOREAN + KOREAN[:3] + "…"


@given(st.lists(st.sampled_from(["a", "word", " ", "棋", KOREAN, THUMBS_UP])), st.integers(2, 12))
def test_wrapped_lines_fit_and_lose_only_spaces(pieces, width):
    text = "".join(pieces)
    lines = wrap(text, width)
    assert all(ansi.width(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")

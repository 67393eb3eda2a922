import re

import pytest

from tests.support.games import cell, play
from tests.support.program import assert_golden
from tictactoe import Position, ansi
from tictactoe.plaintext import printable
from tictactoe.rendering import (
    ClassicRenderer,
    CompositeRenderer,
    MinimalRenderer,
    Overlay,
    Renderer,
)
from tictactoe.rendering.grid import Grid
from tictactoe.rendering.panes import Panes, describe_search
from tictactoe.rendering.renderers import RENDERERS
from tictactoe.rendering.schemes import CLASSIC, MONOCHROME, PLAIN, SCHEMES
from tictactoe.search import Label, Solver, solve

MIDGAME, WON = play("A1 B1 B2 C3"), play("A1 B1 B2 C3 A2 C2 A3")
BUSY = Overlay(cell("A3"), [cell("A2")], solve(MIDGAME.board).labels, interactive=True)


@pytest.mark.parametrize("name", RENDERERS)
def test_against_fixtures(name):
    renderer = RENDERERS[name](PLAIN)
    pictures = [renderer.render(MIDGAME), renderer.render(WON), renderer.draw(MIDGAME, BUSY)]
    assert_golden(f"renderer-{name}", "\n\n".join(pictures) + "\n")


def test_the_composite_against_its_fixture():
    assert_golden("renderer-composite", CompositeRenderer(scheme=PLAIN).render(WON) + "\n")


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
@pytest.mark.parametrize("name", RENDERERS)
def test_colour_adds_only_escapes(name, scheme):
    coloured = RENDERERS[name](scheme).draw(MIDGAME, BUSY)
    assert ansi.STYLE.sub("", coloured) == RENDERERS[name](PLAIN).draw(MIDGAME, BUSY)


def test_classic_is_red_and_blue_and_monochrome_is_neither():
    classic = RENDERERS["classic"](CLASSIC).render(MIDGAME)
    assert "\x1b[1;31mX" in classic
    assert "\x1b[1;34mO" in classic
    codes = ansi.STYLE.findall(RENDERERS["classic"](MONOCHROME).draw(MIDGAME, BUSY))
    assert set(";".join(codes).split(";")) <= {"0", "1", "2", "7"}


def test_minimal_is_one_plain_line():
    assert MinimalRenderer().render(play("A1 C1 B2 A3")) == "X.O|.X.|O.."


@pytest.mark.parametrize("name", RENDERERS)
@pytest.mark.parametrize("size", [3, 5, 9])
def test_a_frame_never_overflows_its_window(name, size):
    state = play("A1 B2 C3", size)
    panes = Panes(
        score="You 1 · Drawn 2 · Them 3",
        search=["9 nodes"],
        notice="word " * 40,
        keys=[("q", "quit")] * 9,
    )
    for width, height in [
        (1, 1),
        (19, 30),
        (20, 8),
        (40, 15),
        (59, 12),
        (80, 24),
        (81, 5),
        (200, 50),
    ]:
        composite = CompositeRenderer(RENDERERS[name](CLASSIC), CLASSIC, width, height)
        lines = composite.compose(state, Overlay(interactive=True), panes).split("\n")
        assert len(lines) <= height
        assert max(map(ansi.width, lines)) <= width


@pytest.mark.parametrize("size", range(3, 10))
def test_every_board_fits_80x24_with_all_its_panes(size):
    frame = CompositeRenderer(scheme=PLAIN).compose(
        play("", size), Overlay(), Panes(search=["9 nodes"])
    )
    assert re.findall(r"┌─ (\w+)", frame) == ["Status", "Moves", "Search"]


@pytest.mark.parametrize("window", [(80, 24), (40, 15), (200, 50)])
@pytest.mark.parametrize("name", ["classic", "minimal", "coordinate"])
def test_a_click_finds_the_cell_drawn_there(name, window):
    state, composite = play("D2", 5), CompositeRenderer(RENDERERS[name](PLAIN), PLAIN, *window)
    lines = composite.compose(state, Overlay(), Panes()).split("\n")
    x, y = next(
        (m.start(), y) for y, line in enumerate(lines) if (m := re.search(r"(?<=[(.])X", line))
    )
    assert composite.cell_under(state, Overlay(), Panes(), x, y) == Position(1, 3)
    assert composite.cell_under(state, Overlay(), Panes(), 0, 0) is None


def test_a_renderer_needs_only_render():
    class Counting(Renderer):
        def render(self, state):
            return f"{len(state.history)} marks"

    assert "4 marks" in CompositeRenderer(Counting(), PLAIN).render(MIDGAME)


def test_ansi_helpers():
    assert ansi.width("\x1b[1m棋e\u0301\x1b[0m") == 3
    assert printable("a\x1b[2J\x9b\n") == "a?[2J??"
    cases = [(False, {}), (False, {"NO_COLOR": ""}), (False, {"NO_COLOR": "1"}), (True, {})]
    assert [ansi.color_allowed(*case) for case in cases] == [True, True, False, False]


def test_the_search_pane_gives_nodes_and_cache_hits_unless_there_was_no_search():
    solver, in_book = Solver(), play("C3", 5).board
    boards = [play("").board, play("").board, in_book, in_book, play("C3", 5, 3, True).board]
    words = [describe_search(solver.solve(board, best_only=True).stats) for board in boards]
    assert words[1:] == ["0 nodes, 1 cache hit", *["from the opening book"] * 3]
    assert "nodes" in words[0]


@pytest.mark.parametrize(("code", "shown"), [("L<=12", "│ L │"), ("D+", "│D+ │"), ("L12", "│L12│")])
def test_a_squeezed_label_stays_true(code, shown):
    overlay = Overlay(labels={Position(0, 0): Label.from_code(code)})
    assert shown in ClassicRenderer(PLAIN, Grid(3)).draw(play(""), overlay)


def test_a_line_between_cells_belongs_to_neither():
    renderer = ClassicRenderer(PLAIN)
    for y, line in enumerate(renderer.render(play("")).split("\n")):
        assert {renderer.cell_at(3, x, y) for x, char in enumerate(line) if char != " "} == {None}


@pytest.mark.parametrize("window", [(80, 24), (40, 14)])
def test_with_colour_the_last_move_and_the_line_need_no_signs(window):
    composite = CompositeRenderer(RENDERERS["auto"](CLASSIC), CLASSIC, *window)
    for state in (MIDGAME, WON, play("E5", 9)):
        frame = composite.compose(state, Overlay(by_colour=True), Panes())
        assert not re.search(r"[(*]", frame)
        assert frame != composite.compose(state, Overlay(last_move=False, line_lit=False), Panes())


def test_the_largest_marks_that_fit_are_drawn():
    def heights(size, window):
        frame = CompositeRenderer(RENDERERS["auto"](PLAIN), PLAIN, *window).render(play("A1", size))
        return sum(bool(re.search("[█▀▄]", line)) for line in frame.split("\n"))

    cases = [(3, (80, 24)), (3, (160, 50)), (9, (160, 50)), (9, (80, 24))]
    assert [heights(*case) for case in cases] == [5, 9, 3, 0]


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_every_colour_reads_on_white_and_on_black(scheme):
    for codes in vars(scheme).values():
        assert not re.search(r"(^|^1;)3[0367]$", codes), "the terminal's own pale and dark colours"
        for number in re.findall(r"38;5;(\d+)", codes):
            steps = [(int(number) - 16) // 6**place % 6 for place in (2, 1, 0)]
            linear = [((55 + 40 * step) / 255) ** 2.2 if step else 0 for step in steps]
            luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
            assert min(1.05 / (luminance + 0.05), (luminance + 0.05) / 0.05) >= 3

"""The board stays itself, whatever text comes and goes round it."""

import re

import pytest

from tests.support.games import play
from tests.support.screens import Driver
from tictactoe import Position
from tictactoe.agents import AgentRegistry
from tictactoe.rendering import CompositeRenderer, Overlay
from tictactoe.rendering.panes import PARTIAL_LABELS, Panes
from tictactoe.rendering.renderers import AutoRenderer
from tictactoe.rendering.schemes import CLASSIC, PLAIN
from tictactoe.rendering.text import clip
from tictactoe.search import Label
from tictactoe.session.choices import Choices
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.screens.setup import SetupScreen
from tictactoe.storage import SavedGame

AUTO = AutoRenderer(PLAIN)
IGNORED_THREE = "D3 A1 D4 G1 D5 A7 D2 G7 D6"


def review(moves, size=3, **options):
    game = SavedGame(play(moves, size), "human", "human")
    return Driver(renderer=AUTO, **options).open(ReplayScreen, game, is_review=True)


def grid_of(screen):
    """Where each joint inside the grid is drawn."""
    lines = screen.view().split("\n")
    return {(joint.start(), y) for y, line in enumerate(lines) for joint in re.finditer("┼", line)}


def shows_whole(view, text):
    """Whether the words of the text stand in the view, in order."""
    words = iter(view.split())
    return all(word in words for word in text.split())


@pytest.mark.parametrize("window", [(80, 24), (160, 50)])
@pytest.mark.parametrize("size", range(3, 10))
def test_no_notice_moves_or_covers_the_board(size, window):
    options = {"renderer": AUTO, "width": window[0], "height": window[1], "patient": False}
    state = play("B2 A1", size)
    drivers = [
        Driver.playing(start=state, **options),
        Driver(**options).open(ReplayScreen, SavedGame(state, "human", "human")),
        Driver(**options).open(PracticeScreen, state.rules),
    ]
    for screen in (driver.screen for driver in drivers):
        grid = grid_of(screen)
        assert len(grid) == (size - 1) ** 2
        for count in range(1, 70, 4):
            screen.say(" ".join(f"w{number}" for number in range(count)))
            assert grid_of(screen) == grid
            assert shows_whole(screen.view(), screen.notice)


@pytest.mark.parametrize("size", [7, 8, 9])
def test_a_review_keeps_the_grid_of_the_game_and_all_its_text(size):
    in_play = grid_of(Driver.playing(start=play("", size), renderer=AUTO).screen)
    driver = review(IGNORED_THREE, size).press("home")
    for _ in IGNORED_THREE.split():
        screen = driver.press("right").screen
        assert {x for x, _ in grid_of(screen)} == {x for x, _ in in_play}
        assert len(grid_of(screen)) == len(in_play)
        assert shows_whole(driver.view, screen.panes().commentary)
        assert screen.panes().legend in driver.view


def test_a_click_finds_its_cell_while_a_notice_is_beside_the_board():
    screen = Driver.playing(start=play("C7", 9), renderer=AUTO).screen
    screen.say("word " * 50)
    lines, composite = screen.view().split("\n"), screen.settings.composite
    x, y = next((line.index("(X)"), y) for y, line in enumerate(lines) if "(X)" in line)
    found = composite.cell_under(screen.state, Overlay(), screen.shown_panes(), x, y)
    assert found == Position.parse("C7")


def test_labels_show_only_what_is_known():
    game = Driver.playing(start=play("E5 E4 F5 F4", 9), renderer=AUTO)
    grid = grid_of(game.screen)
    assert not re.search(r"│ ?[WL]?\? ?│", game.press("m").view)
    assert grid_of(game.screen) == grid
    assert "Best moves for O" in game.press("r m").view


@pytest.mark.parametrize("window", [(80, 24), (80, 14), (60, 24), (44, 20)])
def test_a_long_comment_leaves_the_legend_and_is_cut_cleanly(window):
    driver = review("B1 A1 B3 B2 A2 C3", width=window[0], height=window[1])
    assert "✗ played" in driver.view
    assert ".…" not in driver.view
    if window == (80, 24):
        assert shows_whole(driver.view, driver.screen.panes().commentary)


def test_the_legend_stays_for_as_long_as_the_labels():
    game = Driver.playing(start=play("E5 E4 F5 F4", 9), renderer=AUTO)
    grid = grid_of(game.screen)
    assert game.press("m").view.count("L loss") == 1
    assert PARTIAL_LABELS in game.press("g 5").view
    assert grid_of(game.screen) == grid
    assert "L loss" not in game.press("m").view


@pytest.mark.parametrize("by_colour", [True, False])
def test_a_frame_spares_a_hinted_label_its_brackets(by_colour):
    at = Position.parse("C3")
    overlay = Overlay(marked=[at], labels={at: Label.from_code("W3")}, by_colour=by_colour)
    assert ("<W3>" in AutoRenderer(CLASSIC).draw(play("", 9), overlay)) != by_colour


def test_a_large_board_offers_typing_as_well_as_the_cursor():
    assert "a1-i9 or ←↑↓→ Enter place" in Driver.playing(start=play("", 9)).view


@pytest.mark.parametrize("width", range(56, 66))
def test_the_search_pane_keeps_a_number_with_its_unit(width):
    panes = Panes(search=["club played G5", "14 nodes, 308 cache hits, 1.8 ms"])
    view = CompositeRenderer(AUTO, PLAIN, width).compose(play("", 5), Overlay(), panes)
    assert "1.8 ms" in view


@pytest.mark.parametrize("window", [(80, 24), (72, 24), (80, 16), (100, 30), (160, 50)])
def test_the_set_up_form_stays_put_as_the_board_changes(window):
    driver = Driver(renderer=AUTO, width=window[0], height=window[1])
    driver.open(SetupScreen, Choices(AgentRegistry())).press("down down down")
    corners = set()
    for _ in range(7):
        lines = driver.press("right").view.split("\n")
        corners |= {(row.find("New game"), y) for y, row in enumerate(lines) if "New game" in row}
        assert window < (80, 24) or re.search("A +B +C", driver.view)
    assert len(corners) == 1


def test_an_ellipsis_replaces_final_punctuation():
    assert [clip("One. Two", width) for width in (5, 6, 7)] == ["One…", "One…", "One. T…"]

import pytest

from tictactoe.rendering.graph import Graph, Point
from tictactoe.rendering.schemes import PLAIN


def test_estimates_and_proofs_differ_without_colour():
    points = [Point(), Point(0.25), Point(0.75), *(Point(s, True, s == 0) for s in (1, 0.5, 0))]
    assert Graph(points, current=2, rows=2).lines(6, PLAIN) == [
        " _▄▒ _",
        "·▄█▒▒O",
        " ▲   ✗",
    ]


@pytest.mark.parametrize("width", [1, 20, 34, 200])
def test_a_long_game_fits_and_keeps_its_mistake_and_its_current_move(width):
    points = [Point(0.5, is_mistake=number == 40) for number in range(1, 82)]
    graph = Graph(points, current=7)
    markers = graph.lines(width, PLAIN)[-1]
    assert max(map(len, graph.lines(width, PLAIN))) <= width
    assert graph.move_at(markers.index("▲"), width) == 7
    assert width == 1 or graph.move_at(markers.index("✗"), width) == 40
    assert (graph.move_at(-1, width), graph.move_at(width, width)) == (None, None)


def test_in_words_it_says_where_the_game_turned():
    points = [Point(0.55), Point(0.6), Point(), Point(0, is_proven=True)]
    assert (
        Graph(points).in_words() == "At move 4 the game turned from about 60% for X to a win for O."
    )
    assert Graph(points[:2]).in_words() == "No move is known to have turned the game."


def test_every_fifth_move_is_numbered_unless_a_marker_is_beside_it():
    markers = Graph([Point(0.5)] * 16, current=9).lines(16, PLAIN)[-1]
    assert markers == "    5   ▲     15"

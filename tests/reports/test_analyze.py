"""What the report of `analyze` says, however it is laid out."""

import re

import pytest

from tests.support.budget import limit_search
from tests.support.games import play
from tictactoe.coach import analyze
from tictactoe.rendering import MinimalRenderer, SpokenRenderer
from tictactoe.rendering.schemes import PLAIN
from tictactoe.reports.analyze import analysis_blocks
from tictactoe.reports.document import as_text


def report(game, renderer):
    """The report's words, with one space between them."""
    blocks = analysis_blocks(analyze(game), "A game")
    return " ".join(as_text(blocks, PLAIN, renderer).split())


GAMES = {
    "a fork": (
        play("A1 B1 B2 C3 A2"),
        "1 X A1 any cell draw best",
        "2 O B1 B2 X wins in 6 blunder: allowed a fork",
        "3 X B2 A2 B2 A3 X wins in 5 threatens C3",
        "4 O C3 C3 X wins in 4 already lost",
        "Move 2: O B1 is a blunder",
        "<X> part of the attack x1, o2… what follows B1",
        "Move 2 is the turning point: O's B1 turned a draw into a loss. Blunders: X none, O 1.",
        "Next time, look for cells that would give your opponent two threats.",
    ),
    "a block that forks": (
        play("A1 B2 C3 C1 A3 A2 B3"),
        "4 O C1 B1 A2 C2… X wins in 4",
        "X's A3 blocks O's threat and threatens both A2 and B3, and O can block only one.",
        "Only B1, A2, C2 or B3 held the draw.",
        "Move 4 decided the game",
    ),
    "missed wins": (
        play("A1 B1 A2 C1 B3 B2 C3 C2 A3"),
        "5 X B3 A3 X wins in 5 inexact: missed a win",
        "C1 misses a block: X's A3 completes A1-A2-A3. O was already lost, but A3 held out longer.",
        "B3 still wins, but there was a quicker way: A3 completes A1-A2-A3.",
        "C3 misses a win: A3 completes A1-A2-A3. Now O can win.",
        "x1 the win missed",
        "Move 8 decided the game: O's C2 turned a win into a loss. Blunders: X 1, O 2.",
    ),
    "perfect play": (
        play("B2 A1 C3 C1 B1 B3 A2 C2 A3"),
        "5 X B1 B1 draw blocks a threat",
        "No move changed the result: with best play it was a draw from the start.",
    ),
    "misère": (
        play("A1 B1 A2 C2 A3", misere=True),
        "blunder: will run out of cells",
        "A3 completes A1-A2-A3, and in misère a line loses.",
        "After B2, X can mirror each move of O's across the centre. Only the first moves are drawn",
        "The lesson is move 5: X's A3 completed a line.",
    ),
    "a long attack": (
        play("C3 A1 B2 D4 B4", 5),
        "X wins in 8 blunder: allowed a forced win",
        "X wins in 9 inexact: a slower win",
        "X wins in 5 double threat",
        "a chain of forcing moves that goes on to C2, and ends in a fork at B2.",
    ),
    "an unsolved board": (
        play("D4 C3 D5 D3 C5 E3 E5 F3 B3 G3", 7),
        "1 X D4 ~",
        "O wins in 4 blunder: ignored an open three",
        "X's E5 loses, and no loss was found after B3 or F3. Blunders found: X 1, O none.",
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_what_is_said_of_a_game(name, monkeypatch):
    limit_search(monkeypatch, 8_000)
    game, *expected = GAMES[name]
    # Only a drawn board has a legend, and only a spoken one has its caption in one piece.
    text = report(game, MinimalRenderer()) + report(game, SpokenRenderer())
    assert [words for words in expected if words not in text] == []


def test_each_mistake_gets_a_board_and_the_lesson_comes_first():
    text = report(GAMES["missed wins"][0], MinimalRenderer())
    assert re.findall(r"Move (\d):", text) == ["8", "2", "4", "5", "6", "7"]

"""Oversights, the lesson of a game, and the better move that the coach leads with."""

import re
from unittest.mock import patch

import pytest

from tests.coach.claims import check_claims
from tests.support.budget import limit_search
from tests.support.games import cell, names, play
from tests.support.program import run_json
from tests.support.screens import Driver
from tictactoe import Player, Rules
from tictactoe.coach import analyze
from tictactoe.coach.analysis import Verdict, analyze_in_steps, hint, judge, teachable_mistakes
from tictactoe.coach.exercises import find_blunders
from tictactoe.coach.phrases import glossary
from tictactoe.coach.wording import MistakeName
from tictactoe.rendering.schemes import CLASSIC
from tictactoe.reports.analyze import list_note, mistake_overlay
from tictactoe.search import Result, solve
from tictactoe.search.mistakes import Mistake
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.storage import SavedGame
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.learning import StoredBlunder

DEEP_LOSS = play("D4 E5 D3 D6 C4 F4 E3 G3 C7 C5 D5 A3 B4 A4 B3 A6 E6 F7 A2", 7)


@pytest.fixture(scope="module")
def deep_loss():
    return analyze(DEEP_LOSS)


@pytest.fixture
def deep_loss_is_not_analysed_again(deep_loss, monkeypatch):
    monkeypatch.setattr("tictactoe.coach.analysis.analyze", {DEEP_LOSS: deep_loss}.__getitem__)


def review(analysis):
    game = SavedGame(analysis.game, "minimax:hard", "human")
    with patch("tictactoe.session.study.analyze_in_steps", return_value=iter([analysis])):
        return Driver().open(ReplayScreen, game, is_review=True)


def test_the_lesson_is_the_oversight_and_not_the_deeper_mistake(deep_loss):
    lesson, document = deep_loss.lesson_move, deep_loss.to_dict()
    assert (document["deciding_move"], document["lesson_move"]) == (12, 16)
    assert (lesson.verdict, lesson.remark) == (Verdict.INEXACT, "ignored an open three")
    assert names(sorted(mistake_overlay(lesson).marked)) == "B3 C4 D5"
    check_claims(lesson)


def test_the_review_opens_on_the_lesson_and_mentions_the_deeper_mistake(deep_loss):
    driver = review(deep_loss)
    assert driver.screen.at.ply == 16
    assert "The game was decided earlier, at move 12." in driver.screen.describe()


def test_a_long_comment_keeps_its_tip_and_its_legend_in_a_usual_window():
    view = review(analyze(play("B1 A1 B3 B2 A2 C3"))).view
    assert all(words in view for words in ("Next time", "✗ played"))
    assert ".…" not in view


def test_a_long_line_shows_its_first_moves_and_is_stepped_to_its_end(deep_loss):
    deep = deep_loss.deciding_move
    assert len(mistake_overlay(deep).ghosts) == 5 < len(deep.reason.plan)
    driver = review(deep_loss).press("j" + " w" * len(deep.reason.plan))
    assert driver.screen.state.outcome.winner is deep.reason.player.opponent


def test_a_line_that_is_cut_short_says_so_and_names_no_cell_that_is_not_drawn(deep_loss):
    driver = review(deep_loss).press("j")
    commentary = driver.screen.panes().commentary
    assert "Press w to step through the rest" in commentary
    assert "fork at" not in commentary and "best defence" not in commentary


def test_the_fork_that_a_comment_names_is_drawn():
    driver, forks = review(analyze(play("A1 B1 A2 A3 B2 C3 C2"))).press("home"), 0
    for _ in range(7):
        screen = driver.press("n").screen
        drawn = {ghost.position.name for ghost in screen.overlay().ghosts}
        named = re.findall(r"(\w\d) then threatens", screen.panes().commentary)
        assert set(named) <= drawn
        forks += len(named)
    assert forks == 2


def test_a_line_does_not_follow_a_defence_whose_loss_is_only_bounded():
    game = play("E5 D4 F5 G5 A1 D3 A9 C5 I1 E6 I9 E7 A5 C4 B1 E3 C1 F2 G9 G1", 9)
    *_, analysis = analyze_in_steps(game, start=8)
    blunder, attack = analysis.judgement(9), analysis.judgement(10)
    assert blunder.reason.label.result is Result.LOSS
    assert cell("I9") not in (blunder.reason.line[1], attack.reason.line[0])
    assert "best defence" not in blunder.explanation
    assert "best" not in list_note(attack, CLASSIC)


def test_the_list_of_moves_is_not_cut_off_at_a_mistake(deep_loss):
    better = deep_loss.lesson_move.reason.better[0]
    assert f"16. O A6 oversight  ✓ {better}" in review(deep_loss).press("left").view


def test_a_pattern_that_no_move_could_stop_is_no_oversight():
    game = play("A1 C3 E1 B4 A5 B3 E5 D3 A3 E3", 5)
    assert [move.number for move in teachable_mistakes(game, [Player.X])] == [3]
    assert analyze(game).lesson_move.number == 3


def test_the_hint_in_a_lost_position_names_its_move():
    text = hint(play("A1 B1 B2")).explanation
    assert text.endswith("Every move loses to best play. Try C3, which blocks X's threat.")


@pytest.mark.usefixtures("deep_loss_is_not_analysed_again")
def test_an_oversight_in_a_lost_position_is_practised(deep_loss):
    mistakes = teachable_mistakes(DEEP_LOSS, [Player.O])
    assert [move.number for move in mistakes] == [12, 16]
    before, better = mistakes[1].before, mistakes[1].reason.better[0]
    assert better == deep_loss.lesson_move.reason.better[0] == hint(before).reason.move
    assert not judge(before, better).reason.is_oversight
    assert judge(before, cell("G7")).reason.is_oversight


def test_a_threat_that_only_puts_off_the_loss_is_no_defence():
    two_open_threes = play("D4 A1 E4 B1 F5 C1 F6 I9 F4", 9)
    assert not judge(two_open_threes, cell("C4")).is_mistake


def test_against_the_computer_the_lesson_is_the_persons_own():
    game = play("A1 B1 C1 B2")
    lessons = [analyze(game, humans).lesson_move for humans in ([], [Player.X], [Player.O])]
    assert [move.number for move in lessons] == [3, 3, 2]
    assert analyze(play("A1 B1 B2"), [Player.X]).lesson_move is None


def test_a_random_opening_move_is_never_the_lesson():
    *_, analysis = analyze_in_steps(play("A1 B1 B2 C3 A2 C2 A3"), opening_plies=2)
    assert (analysis.deciding_move.number, analysis.lesson_move) == (2, None)
    assert run_json('analyze --moves "A1 B1 B2 C3 A2 C2 A3"')["lesson_move"] == 2


def test_the_review_leads_with_the_move_that_the_computer_plays():
    before = "D5 E7 E5 F5 D4 F6 D6"
    *_, analysis = analyze_in_steps(play(f"{before} A1", 9), start=7)
    mistake = analysis.judgement(8)
    assert mistake.reason.better[0] == hint(mistake.before).reason.move == cell("D7")
    assert mistake.explanation.index("D7") < f"{mistake.explanation} D3".rindex("D3")
    assert mistake.to_dict()["best"] == ["D7"]


@pytest.mark.parametrize(
    ("moves", "size", "k"),
    [
        ("B1 A1 B3 B2 A2 C3", 3, 3),
        ("C3 A1 C2 E5 A5 B1", 5, 4),
        ("D4 C3 D5 D3 C5 E3 E5 F3 A1 A7", 7, 5),
        ("D4 A1 E4 A9 F4 I1 A5 C4", 9, 5),
    ],
)
def test_every_better_move_is_the_hint_and_a_choice_of_minimax(moves, size, k, monkeypatch):
    limit_search(monkeypatch, 8_000)
    *_, analysis = analyze_in_steps(play(moves, size, k))
    mistakes = [move for move in analysis.moves if move.is_mistake]
    assert mistakes
    for move in mistakes:
        assert move.reason.better[0] == hint(move.before).reason.move
        assert move.reason.better[0] in solve(move.before.board, best_only=True).choices


@pytest.mark.parametrize(
    ("moves", "size", "start"),
    [
        ("A1 B2 C3", 3, "X's C1 would threaten both B1 and C2: play"),
        ("D4 A1 E4 I1 F5 A9 F6", 9, "X's F4 would make two open threes at once"),
        ("D4 A1 E4 I1 F5 A9 F6 I9 F4", 9, "X has an open three"),
    ],
)
def test_a_hint_leads_with_the_danger(moves, size, start, monkeypatch):
    limit_search(monkeypatch, 8_000)
    answer = hint(play(moves, size))
    assert answer.explanation.startswith(start)
    check_claims(answer)


@pytest.mark.usefixtures("deep_loss_is_not_analysed_again")
def test_a_stored_mistake_has_the_name_and_the_tip_that_analyze_gives(deep_loss):
    name = find_blunders(DEEP_LOSS, [Player.O])[-1].kind
    assert name == "ignored an open three"
    assert deep_loss.lesson_move.lesson == f"Next time, {MistakeName(name).tip}."
    assert len({MistakeName(kind).tip for kind in Mistake}) == len(Mistake)


def test_a_cache_of_older_names_goes_unread(tmp_path, monkeypatch):
    reviews = {"game": [StoredBlunder(6, "position", "?", "allowed a fork")]}
    with monkeypatch.context() as release:
        release.setattr("tictactoe.storage.learning._REVIEWS_KEY", "games")
        DataFolder(tmp_path).reviews.write(reviews)
        assert DataFolder(tmp_path).reviews.read() == reviews
    assert DataFolder(tmp_path).reviews.read() == {}


def test_the_help_explains_the_words_of_this_board(deep_loss):
    words = " ".join(map(" ".join, review(deep_loss).screen.help_rows()))
    assert all(each in words for each in ("Open two", "Open three", "a four", "Blunder", "~55%"))
    misere = dict(glossary(Rules(3, 3, True)))
    assert ("Safe cell" in misere, "Fork" in misere) == (True, False)
    assert "Open two" in dict(glossary(Rules(5, 4)))
    assert "Open two" not in dict(glossary(Rules()))

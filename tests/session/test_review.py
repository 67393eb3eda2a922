import re
from dataclasses import replace

import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, play
from tests.support.screens import Driver
from tictactoe import abandon, ansi
from tictactoe.coach import analyze
from tictactoe.rendering import Overlay
from tictactoe.rendering.renderers import AutoRenderer, ClassicRenderer, SpokenRenderer
from tictactoe.rendering.schemes import CLASSIC, PLAIN
from tictactoe.search import UNKNOWN, Label, Result
from tictactoe.session.events import LineEntered
from tictactoe.session.screens.play import PlayScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.storage import SavedGame
from tictactoe.terminal.events import Click

FORK = SavedGame(play("A1 B1 B2 C3 A2 C2 A3"), "heuristic", "random")
YOUR_LOSS = SavedGame(FORK.state, "minimax:hard", "human")


def review(game=YOUR_LOSS, **settings):
    return Driver(**settings).open(ReplayScreen, game, is_review=True)


def replay(game=FORK, **settings):
    return Driver(**settings).open(ReplayScreen, game)


def settled(driver):
    """Wait until the best moves of every position are known."""
    return driver.wait_until(lambda: not driver.screen.jobs())


def test_it_opens_before_the_deciding_mistake():
    driver = review()
    assert driver.moves == "A1"
    for text in (
        "O about to play B1",
        "O's move 2 decided it",
        "▸ 2. O B1 blunder ✓ B2",
        "✗ played",
    ):
        assert text in driver.words


def test_it_opens_at_once_and_says_how_far_it_has_got():
    driver = review(patient=False)
    assert "Reviewing… 0 of 7" in driver.view
    assert driver.press("left").screen.at.ply == 6
    assert "so far" in driver.press("j").screen.notice


def test_the_move_the_better_move_and_the_punishment_differ_in_colour():
    view = review(renderer=AutoRenderer(CLASSIC), scheme=CLASSIC).view
    styles = [
        re.search(rf"\[([\d;]+)m{text}", view)[1] for text in ("✗", "✓", " x 1", "x 3", "o 2")
    ]
    assert styles == ["1;35", "1;32", "31", "31", "34"]


def test_the_line_is_watched_a_step_at_a_time_by_w_or_by_the_arrows():
    driver = review().press("w")
    assert (driver.moves, "Watching: B2" in driver.view) == ("A1 B1 B2", True)
    assert "step 2 of 5: O plays C3. It blocks X's threat." in driver.press("right").words
    assert driver.press("left").moves == "A1 B1 B2"
    assert driver.press("w right w w").screen.state.is_over
    assert "end of the line" in driver.press("right").screen.notice
    assert driver.press("w").moves == "A1"
    assert "no line to show" in driver.press("right w").screen.notice


def test_a_key_jumps_from_mistake_to_mistake():
    driver = replay(SavedGame(play("A1 B1 C1 B2")))
    assert [driver.press("j").screen.at.ply for _ in range(3)] == [2, 3, 2]
    assert "No mistake" in replay(SavedGame(play("B2"))).press("j").screen.notice


def test_playing_on_from_a_mistake_starts_before_it_as_the_same_game():
    game = review().press("p").game
    assert (game.state, game.x, game.id) == (play("A1"), "minimax:hard", YOUR_LOSS.id)
    assert game.assisted


def test_a_game_between_nobody_is_played_on_against_the_computer():
    game = replay(SavedGame(play(""))).press("b 2 a 1 p").game
    assert (game.state, game.x, game.o) == (play("B2 A1"), "human", "minimax:hard")


def test_playing_on_from_a_replay_is_a_new_assisted_game():
    game = replay().press("right p").game
    assert (game.state, game.x, game.o, game.assisted) == (play("A1"), "heuristic", "human", True)
    assert game.id != FORK.id


def test_every_move_that_was_as_good_is_ticked():
    view = replay(SavedGame(play("B1 B2 B3"))).press("j").view
    board, legend = view.split("✗ played")
    assert board.count("✓") - 1 == 6  # The list of moves has one tick too.
    assert "A1, for one, held the draw" in " ".join(view.split())
    assert "✓ better for X" in legend


def test_labels_say_whose_they_are():
    driver = settled(review()).press("m")
    assert all(words in driver.view for words in ("Best moves for O", "✗ Lose 6", "✓ Draw"))
    assert "Best moves for O" in driver.press("right").view
    assert "Best moves for X" in driver.press("right").view


@pytest.mark.parametrize("window", [(80, 24), (40, 14), (100, 30), (160, 50)])
@pytest.mark.parametrize(
    "state", [FORK.state, play("D4 C3 D5 D3 C5 E3 E5 F3 B3 G3", 7)], ids=["3x3", "7x7"]
)
def test_the_board_keeps_its_size_and_place(state, window, monkeypatch):
    limit_search(monkeypatch, 2_000)
    width, height = window
    driver = replay(SavedGame(state), renderer=AutoRenderer(PLAIN), width=width, height=height)
    places = set()
    for _ in state.history:
        lines = driver.press("right").view.split("\n")
        assert (len(lines) <= height, max(map(ansi.width, lines)) <= width) == (True, True)
        letters = ((y, re.match(r" +A +B +C", line)) for y, line in enumerate(lines))
        places.add(next((y, found[0]) for y, found in letters if found))
    assert len(places) == 1


def test_a_small_window_keeps_the_board_and_gives_the_whole_comment_on_a_key():
    driver = review(width=30, height=11)
    assert ("…" in driver.view, "o2" in driver.view) == (True, True)
    assert "Only B2 held the draw" in driver.press("x").words


def test_the_list_of_moves_fills_the_height_and_follows_the_step(monkeypatch):
    limit_search(monkeypatch, 100)
    game = SavedGame(play(" ".join(f"{col}{row}" for row in "1357" for col in "ABCDEFG"), 7, 7))
    for height, rows in ((24, 4), (40, 12)):
        view = replay(game, height=height).press("end left left").view
        assert (len(re.findall(r"\d\. [XO]", view)), "▸26. O" in view) == (rows, True)


def test_it_steps_both_ways_and_stops_at_the_ends():
    driver = replay()
    assert driver.press("right right right right left").moves == "A1 B1 B2"
    assert "end of the game" in driver.press("end right").screen.notice
    assert "Move 2 decided the game" in driver.press("left right").words
    assert "start of the game" in driver.press("home left").screen.notice


def test_auto_play():
    driver = replay().press("space -")
    assert driver.wait(1).screen.at.ply == 0
    for _ in range(9):
        driver.wait(1.7)
    assert (driver.screen.at.ply, driver.screen.wake_in()) == (7, None)


def test_line_mode_has_it_all():
    driver = replay(line_mode=True)
    assert all(
        text in driver.send(LineEntered("mistake")).screen.describe() for text in ("O ✗", "x 3")
    )
    assert "step 1 of 5" in driver.send(LineEntered("line")).screen.describe()
    assert isinstance(driver.send(LineEntered("try")).screen, PlayScreen)


def test_the_computers_blunder_is_no_lesson_for_you():
    your_win = review(SavedGame(FORK.state, "human", "beginner"))
    assert "O about to play B1" in your_win.view and "try again" not in your_win.view
    assert "Next time" not in your_win.view + your_win.press("end").view
    assert "Next time" in review().view


def test_a_lost_side_is_not_said_to_attack():
    driver = review(SavedGame(play("B1 A1 C1 A3 B3 A2"), "human", "minimax:hard"))
    text = " ".join(driver.press("w w w w").view.split())
    assert "After X's C1" in text and "blocks one threat, but O can still complete" in text


def test_a_seat_that_was_lost_from_the_start_says_so():
    game = SavedGame(play("B2 A1 B3 D4 B1", size=4, k=3), "minimax:hard", "human")
    assert "Always a win for X" in review(game).view


def test_labels_show_what_the_review_has_proven(monkeypatch):
    game = SavedGame(play("D4 C3 D5 D3 C5 E3 E5 F3 B3 G3", size=7), "human", "minimax:hard")
    judged = analyze(game.state).deciding_move
    nothing = replace(judged.solution, labels=dict.fromkeys(judged.solution.labels, UNKNOWN))
    monkeypatch.setattr("tictactoe.session.study.solve", lambda _board: nothing)
    assert settled(review(game)).press("m").screen.overlay().labels == judged.solution.labels


def test_any_move_can_be_tried_for_either_side_and_is_judged():
    driver = review().press("b 2")
    assert driver.moves == "A1 B2"
    assert "Trying move 2, O B2: B2 is the only move that holds the draw." in driver.words
    assert "Trying move 4, O C1 (blunder)" in driver.press("c 3 c 1").words
    assert "Trying: B2 C3 C1" in driver.view
    assert "already taken" in driver.press("a 1").screen.notice
    assert driver.press("left left right").moves == "A1 B2 C3"
    assert driver.press("b 1").moves == "A1 B2 C3 B1"
    assert (driver.press("escape").moves, "Trying" in driver.view) == ("A1", False)
    assert driver.press("b 2 left").screen.at.variation is None


def test_trying_moves_records_nothing(home):
    review(SavedGame(play(""))).press("a 1 a 2 b 1 b 2 c 1 q")
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_a_game_that_was_left_can_be_tried_on_from_its_end():
    assert replay(SavedGame(abandon(play("A1")))).press("end b 2").moves == "A1 B2"


def test_line_mode_tries_moves_and_returns():
    driver = replay(line_mode=True).send(LineEntered("next"))
    assert "Trying move 2, O C3 (blunder)" in driver.send(LineEntered("3 3")).screen.describe()
    assert "#1 C1 Win in 5" in driver.send(LineEntered("labels")).screen.describe()
    assert driver.send(LineEntered("game")).moves == "A1"
    assert "▒" in driver.send(LineEntered("graph")).screen.notice


def test_the_spoken_graph_says_where_the_game_turned():
    driver = replay(line_mode=True, renderer=SpokenRenderer()).send(LineEntered("graph"))
    assert driver.screen.notice == "At move 2 the game turned from a draw to a win for X."


@pytest.mark.parametrize("window", [(80, 24), (120, 40), (50, 40)])
def test_a_click_on_the_graph_goes_to_that_move(window):
    driver = replay(SavedGame(play("A1 B1 C1 B2")), width=window[0], height=window[1])
    lines = driver.view.split("\n")
    y = next(y for y, line in enumerate(lines) if "✗" in line)
    assert driver.send(Click(lines[y].rindex("✗"), y - 1)).screen.at.ply == 3


def test_the_best_moves_fill_in_and_then_a_step_needs_no_search(monkeypatch):
    limit_search(monkeypatch, 1_000)
    driver = settled(replay(SavedGame(play("E5 D4 F5", 9)), renderer=AutoRenderer(PLAIN)))
    for _ in range(3):
        assert driver.press("right").screen.jobs() == []
        best = driver.screen.panes().candidates[0]
        assert f"{best.move} ~{best.estimate:.0%}: " in driver.view
        assert re.search(rf"│ ?~{100 * best.estimate:.0f} ?│", driver.view)


def test_a_cell_with_no_label_does_not_look_safer_than_a_lost_one(monkeypatch):
    limit_search(monkeypatch, 1_000)
    driver = settled(replay(SavedGame(play("D4 C3 D5 D3 C5 E3", 7)))).press("end")
    assert not any(label.plies for label in driver.screen.overlay().labels.values())
    labels = {cell("A1"): Label(Result.LOSS, 4), cell("B1"): UNKNOWN}
    assert "?" in AutoRenderer(PLAIN).draw(play("", 7), Overlay(labels=labels))


def test_a_comment_that_changes_on_the_screen_says_so():
    driver = review()
    analysis = driver.screen.at.analysis
    changed = [replace(move, explanation="Other advice.") for move in analysis.moves]
    driver.screen.at.study.take(replace(analysis, moves=tuple(changed)))
    assert "revised" in driver.send().words


def test_a_tried_move_is_marked_in_colour_too_and_the_games_own_move_is_a_step():
    driver = replay(renderer=ClassicRenderer(CLASSIC), scheme=CLASSIC).press("a 1")
    assert (driver.screen.at.variation, driver.screen.at.ply) == (None, 1)
    view = ansi.STYLE.sub("", driver.press("right b 2").view)
    assert "{O}" in view and "The real game" in view


def test_what_the_best_moves_prove_reaches_the_comments_and_the_graph(monkeypatch):
    limit_search(monkeypatch, 20_000)
    game = SavedGame(play("E5 F4 D5 H2 C3 A9 I1", 9))
    driver = replay(game)
    assert not driver.screen.at.analysis.judgement(6).reason.label.is_proven
    settled(driver)
    assert driver.screen.at.study.solution(driver.screen.at.study.states[6].board).value.is_proven
    assert driver.screen.at.analysis.judgement(6).reason.label.result is Result.LOSS
    assert 6 in driver.screen.at.study.revised

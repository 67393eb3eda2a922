import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.bots import write_bot
from tests.support.games import play
from tests.support.screens import Driver
from tictactoe import Outcome, Player, ansi
from tictactoe.rendering.renderers import AutoRenderer, BigRenderer
from tictactoe.rendering.schemes import PLAIN
from tictactoe.session.events import Placed
from tictactoe.session.screens.play import PlayScreen
from tictactoe.session.view import InputMode
from tictactoe.storage import SavedGame, Score
from tictactoe.storage.records import GameRecord
from tictactoe.terminal.events import Click, Closed, Interrupt, Key, Paste, Resize

X_WINS = "7 4 8 5 9"


def record(driver):
    [row] = driver.stats["records"] or [{}]
    return tuple(row.get(key, 0) for key in ("wins", "draws", "losses"))


def against_first_cell():
    """A game against a bot that 1 2 3 beats."""
    return Driver.playing(o=write_bot())


def test_the_screen_shows_the_clock_the_moves_the_labels_and_a_hint():
    words = Driver.playing().press("7 8 5 3").wait(42).press("m h").words
    for text in ("X to move", "Move 5", "0:42", "4. O C3", "Best moves for X", "Hint: "):
        assert text in words


@pytest.mark.parametrize(
    ("size", "keys", "notice"),
    [
        (3, "5 5", "B2 is already taken by X."),
        (3, "5 0", "is not a cell"),
        (3, "5 z", "'z' does nothing here"),
        (3, "5 d 4", "D4 is off the board"),
        (9, "e 5 j 5", "J5 is off the board"),
        (3, "5 enter", "Type 1-9 to place"),
        (4, "b 2 a 5", "A5 is off the board"),
        (4, "b 2 3", "Type the column first"),
        (4, "b 2 a ? x 1", "Type the column first"),
        (6, "left up enter 5", "Type the column first"),
        (6, "left up enter tab", "cursor always shows"),
    ],
)
def test_bad_input_gets_a_specific_message_and_changes_nothing(size, keys, notice):
    driver = Driver.playing(start=play("", size)).press(keys)
    assert notice in driver.screen.notice
    assert len(driver.screen.state.history) == 1


def test_caps_lock_and_cell_names():
    assert Driver.playing(start=play("", 5)).press("E 5 B 2 C 3 U").moves == "E5"
    assert Driver.playing().press("b 2 2").moves == "B2 B3"


def test_the_cursor_stops_at_the_edge():
    assert (
        Driver.playing(input_mode=InputMode.ARROW).press("up up up left left enter").moves == "A1"
    )


def test_undo():
    assert Driver.playing().press("7 8 5 u").moves == "A1"
    assert Driver.playing().press("7 8 5 backspace").moves == "A1 B1"
    assert Driver.playing(o="minimax").press("7 3 u").moves == "A1 B2"
    assert Driver.playing(o="minimax").press("7 backspace").moves == ""
    assert "no move to undo" in Driver.playing(x="minimax").press("u").screen.notice


def test_while_the_computer_thinks_commands_act_and_placements_do_not():
    driver = Driver.playing(o="minimax", patient=False).press("7 5")
    assert (driver.moves, driver.screen.notice) == (
        "A1",
        "Not your turn: minimax:hard is thinking.",
    )
    assert driver.jobs == ["move"]
    assert driver.press("u").jobs == []


def test_two_players_swap_who_starts_and_keep_score_until_n():
    driver = Driver.playing().press(f"{X_WINS} r")
    assert (driver.screen.state.next_player, driver.game.score) == (
        Player.O,
        Score(x_wins=1),
    )
    assert Driver.playing().game.score == Score(x_wins=1)
    assert driver.press("n n").game.score == Score(x_wins=1)
    assert driver.press("n y").game.score == Driver.playing().game.score == Score()


def test_only_the_first_ending_counts():
    driver = Driver.playing().press("7 4 8 5 s a enter 9 3 u 1 9")
    assert driver.game.score == Score(x_wins=1)
    driver.press("l a enter 3 6")
    assert (driver.stats["games"], driver.game.score) == (1, Score(x_wins=1))
    assert driver.folder.find("last").outcome.winner is Player.O


def test_a_win_is_recorded_and_shown():
    driver = against_first_cell().press("1 2 3")
    assert record(driver) == (1, 0, 0)
    assert "Won 1, drew 0, lost 0" in driver.view
    assert not driver.folder.entries()


@pytest.mark.parametrize("help_taken", ["h", "m m", "5 u"])
def test_an_assisted_win_is_left_out(help_taken):
    driver = against_first_cell().press(f"{help_taken} 1 2 3")
    assert (driver.stats["games"], record(driver)) == (1, (0, 0, 0))


@pytest.mark.parametrize("leave", ["r y", "n y", "q n"])
def test_leaving_is_a_loss_and_says_so_first(leave):
    driver = Driver.playing(o="minimax").press(f"5 {leave[0]}")
    assert "your loss" in driver.words
    assert record(driver) == (0, 0, 0)
    assert record(driver.press(leave[-1])) == (0, 0, 1)
    assert not driver.folder.entries()


@pytest.mark.parametrize(
    "keys", ["r", "5 s enter r", "5 s enter q n", "5 r n", "5 q escape", "5 q y"]
)
def test_leaving_that_is_no_loss(keys):
    assert Driver.playing(o="minimax").press(keys).stats["games"] == 0


@pytest.mark.parametrize(
    ("events", "status"),
    [
        ([Interrupt(), Key("y")], 0),
        ([Interrupt(), Interrupt()], 130),
        ([Closed()], 0),
        ([Closed(143)], 143),
    ],
)
def test_ways_out_that_keep_the_game(events, status):
    driver = Driver.playing().press("5 7")
    for event in events:
        driver.send(event)
    assert driver.status == status
    assert driver.services.newest_unfinished().game.state == play("B2 A1")


def test_saving_and_loading_restore_everything():
    driver = (
        against_first_cell()
        .press("1 2 3 r")
        .wait(2.5)
        .press("5 h s")
        .send(Paste("Zoë 1"))
        .press("enter")
    )
    saved = driver.game
    driver.press("6 l enter")
    assert replace(driver.game, saved_at="") == saved
    assert (saved.score, saved.assisted, saved.state.history[0].timestamp) == (
        Score(x_wins=1),
        True,
        2.5,
    )
    assert [entry.name[:5] for entry in driver.folder.entries()] == ["Zoë 1", "unfin"]


def test_another_games_save_is_overwritten_only_if_you_say_so():
    Driver.playing().press("5 s a enter")
    driver = Driver.playing().press("7 s a enter")
    assert "Overwrite it?" in driver.words
    assert driver.press("n").folder.find("a").state == play("B2")
    assert driver.press("s a enter y").folder.find("a").state == play("A1")


def test_a_save_never_runs_the_code_that_it_names(tmp_path):
    (tmp_path / "trap.py").write_text("open('sprung', 'w')")
    driver = Driver.playing()
    driver.folder.saves.save(SavedGame(play("B2"), o="trap.py:Bot"), "a")
    assert "tictactoe play --load a --o trap.py:Bot" in driver.press("l enter").screen.notice
    assert not (tmp_path / "sprung").exists()


def test_a_bot_that_fails_forfeits():
    driver = Driver.playing(o=write_bot("1 / 0"))
    assert "forfeits: it raised ZeroDivisionError" in driver.press("5").screen.notice
    assert record(driver) == (1, 0, 0)


def test_undo_takes_back_a_forfeit():
    driver = Driver.playing(o=write_bot("1 / 0")).press("5 u")
    assert (driver.game.outcome, driver.game.ended_by) == (Outcome.IN_PROGRESS, Player.NONE)
    assert "Your turn" in driver.view


def test_a_new_opponent_for_a_stored_game_is_help():
    Driver.playing(o="minimax").press("5")
    assert not Driver.loading().game.assisted
    assert Driver.loading(agents={Player.O: "random"}).game.assisted


@pytest.mark.parametrize(("opening", "closing"), [("q", "escape"), ("?", "x"), ("s", "escape")])
def test_the_game_stands_still_under_a_dialog(opening, closing):
    driver = Driver.playing(o="minimax").send(Key("5"), Key(opening)).wait(5)
    assert driver.moves == "B2"
    assert len(driver.press(closing).screen.state.history) == 2


def test_what_an_effect_leads_to_comes_before_waiting_keys():
    Driver.playing().press("5 s a enter")
    keys = [Key(key) for key in ("7", "s", "a", "enter", "y", "8")]
    driver = Driver.playing().send(*keys)
    assert (driver.folder.find("a").state, driver.moves) == (play("A1"), "A1 B1")


def test_a_new_match_does_not_start_with_the_loss_that_ended_the_last():
    assert Driver.playing(o="minimax").press("5 r y").game.score == Score(o_wins=1)
    assert Driver.playing(o="minimax").press("5 n y").game.score == Score()


def test_the_way_out_offers_to_resume_only_a_game_that_is_kept():
    assert "--resume" in Driver.playing().press("5 q y").session.exit_text
    assert "--resume" not in Driver.playing().press("5 q n").session.exit_text


def test_an_unwritable_folder_warns_once_and_play_goes_on(home):
    home.write_text("a file where the folder should be")
    driver = Driver.playing()
    assert "not being kept" in driver.press("7").screen.notice
    assert "--resume" not in driver.session.exit_text
    assert not driver.press("4 8 5 9").screen.notice
    assert driver.game.score == Score(x_wins=1)


def test_the_line_flashes_slowly_for_two_seconds_or_until_a_key():
    driver, phases = Driver.playing().press(X_WINS), []
    while wait := driver.screen.wake_in():
        phases.append((wait, driver.screen.overlay().line_lit))
        driver.wait(wait + 1e-6)
    assert [lit for _, lit in phases] == [True, False, True, False, True]
    assert sum(wait for wait, _ in phases) == pytest.approx(2, abs=0.01)
    assert Driver.playing().press(f"{X_WINS} z").screen.wake_in() is None


def test_the_help_comes_from_the_registry():
    driver = Driver.playing().press("?")
    words = driver.words
    with_keys = [command for command in driver.screen.commands if command.keys]
    assert all(f"{command.key_label} {command.summary}" in words for command in with_keys)


def test_a_review_opens_at_the_deciding_move_and_leads_back():
    driver = Driver.playing().press("7 8 5 3 4 6 1 v")
    assert "Move 2, O B1 (blunder)" in driver.words
    assert "Blunders: X none, O 1." in driver.press("end").words
    assert isinstance(driver.press("q").screen, PlayScreen)


KEYS = [
    *"1234567890abursnlhmvqyp?+tjwe",
    "up",
    "left",
    "enter",
    "tab",
    "escape",
    "backspace",
    "space",
    "²",
]


@settings(max_examples=60)
@given(st.sampled_from(["human", "random"]), st.lists(st.sampled_from(KEYS), max_size=40))
def test_no_run_of_keys_breaks_the_screen(opponent, keys):
    driver = Driver.playing(o=opponent, width=40, height=15)
    for key in keys:
        lines = driver.press(key).view.split("\n")
        assert len(lines) <= 15
        assert max(map(ansi.width, lines)) <= 40


def test_a_game_that_is_played_on_after_its_end_is_kept_and_does_not_count_again():
    lost = Driver.playing(o="minimax").press("7 8 4")
    assert lost.game.score == Score(o_wins=1)
    name = lost.press("u q y").services.newest_unfinished().name
    resumed = Driver.loading(name).press("r")
    assert (resumed.moves, resumed.game.score) == ("", Score(o_wins=1))
    assert (record(resumed), resumed.folder.entries()) == ((0, 0, 1), [])


def test_playing_on_from_a_review_is_an_undo():
    driver = Driver.playing().press(f"{X_WINS} v end left p 9")
    assert (driver.game.score, driver.stats["games"]) == (Score(x_wins=1), 1)


def test_going_back_to_an_earlier_save_is_help():
    driver = against_first_cell().press("1 s a enter 5 l enter")
    assert "You had played further" in driver.screen.notice
    assert (driver.press("2 3").stats["games"], record(driver)) == (1, (0, 0, 0))


def test_an_empty_board_is_not_kept():
    Driver.playing().press("5 q y")
    assert Driver.playing().press("h q y").services.newest_unfinished().game.state == play("B2")


def test_backspace_after_a_column_letter_takes_back_only_the_letter():
    driver = Driver.playing(start=play("", 5)).press("c 3 d backspace")
    assert (driver.moves, driver.press("4").moves) == ("C3", "C3")


def test_a_small_window_keeps_the_score_and_the_whole_board():
    driver = Driver.playing(o="minimax", width=40, height=15).press("7 8 4")
    assert "X 0 · Drawn 0 · O 1" in driver.view
    assert driver.press("v end").view.count("*O*") == 3


def test_labels_do_not_run_together_in_a_small_window():
    view = Driver.playing(start=play("A1 B4", 5), width=40, height=15).press("m").view
    assert "L12  L12" in view


def test_the_window_and_the_input_mode_pass_from_screen_to_screen():
    driver = Driver.playing().press(f"{X_WINS} tab v").send(Resize(50, 18)).press("q")
    assert (driver.screen.settings.width, driver.screen.settings.input_mode) == (50, "arrow")


def test_labels_are_for_your_turn_and_do_not_hold_up_the_computer():
    driver = Driver.playing(o="minimax", patient=False).press("m 5")
    assert driver.jobs == ["move"]


@pytest.mark.parametrize(
    ("size", "mode", "keys", "moves"),
    [
        (3, "keypad", "up up enter 1 down left enter", "B1 A3 A2"),
        (3, "arrow", "7 right enter c 3", "A1 B1 C3"),
        (5, "arrow", "a 1 down space", "A1 A2"),
        (9, "keypad", "i 9 h 8 g 7 f 6 up enter", "I9 H8 G7 F6 F5"),
    ],
)
def test_every_input_works_without_switching(size, mode, keys, moves):
    driver = Driver.playing(start=play("", size), input_mode=InputMode(mode)).press(keys)
    assert (driver.moves, driver.game.assisted) == (moves, False)


def test_no_pause_changes_what_h_means_where_it_is_also_a_column():
    def game():
        return Driver.playing(start=play("A1 B1 A2 B2 A3 B3 A4 B4", 9))

    assert "hh hint" in game().view
    assert "Hint: A5" in game().press("h").wait(5).press("h").view
    late = game().press("h").wait(5)
    assert "Hint:" not in late.view
    assert late.press("8").moves.endswith("H8")


def test_the_reply_comes_after_a_beat():
    driver = Driver.playing(o=write_bot(), reply_delay=0.3).press("5")
    assert (driver.wait(0.2).moves, driver.screen.wake_in()) == ("B2", pytest.approx(0.1))
    assert driver.wait(0.11).moves == "B2 A1"


def test_keys_typed_during_the_beat_are_not_lost():
    driver = Driver.playing(o=write_bot(), reply_delay=0.3).send(*map(Key, "123"))
    assert driver.moves == "A3 A1 B3 B1 C3"


def test_a_placement_is_refused_once_the_computer_is_really_thinking():
    driver = Driver.playing(o="minimax", reply_delay=0.3, patient=False).press("7 5")
    assert (driver.screen.notice, driver.wait(0.4).screen.notice[:13]) == ("", "Not your turn")
    assert driver.press("u 7").send(Interrupt()).screen.dialog, "a signal is never held"


def test_not_your_turn_goes_when_it_is():
    driver = Driver.playing(o="minimax").send(Key("7"), Key("5"))
    assert (driver.moves, driver.screen.notice) == ("A1 B2", "")


def test_the_banner_and_a_rematch_in_one_key():
    driver = against_first_cell().press("1 2 3")
    assert "You win! · Enter rematch · v see why" in driver.words
    assert (driver.press("enter").moves, driver.game.score) == ("", Score(x_wins=1))


def test_after_an_unbeaten_run_the_next_level_is_suggested():
    draw = SavedGame(play("B2 A1 C3 C1 B1 B3 A2 C2 A3"), o="beginner")
    driver = Driver()
    for games in (1, 2, 3):
        driver.folder.history.append([GameRecord.of(replace(draw, id=f"g{games}"), "2026")])
        assert ("Press + to play casual" in Driver.loading("last").press("escape").view) == (
            games == 3
        )
    assert Driver.loading("last").press("+").game.o == "casual"
    assert driver.folder.choices.read() == {"level": "casual"}


def test_trying_again_goes_back_to_before_your_last_blunder():
    driver = Driver.playing(o="minimax").press("7 8 4 t")
    assert (driver.moves, driver.screen.notice[:21]) == ("A1 B2 B1 C1", "Here A2 was a blunder")
    assert "No blunder" in against_first_cell().press("1 2 3 t").screen.notice


def test_the_search_pane_is_only_for_an_agent_that_searched():
    views = [Driver.playing(o=name).press("5").view for name in ("random", "heuristic", "minimax")]
    assert ["Search" in view for view in views] == [False, False, True]


def test_an_empty_board_is_left_without_a_question():
    assert Driver.playing().press("q").status == 0
    driver = Driver.playing(o="minimax").press("5 u q")
    assert (driver.status, driver.stats["games"], driver.kept) == (0, 0, [])


def test_a_forfeit_is_a_plain_win():
    driver = Driver.playing(o=write_bot("1 / 0")).press("5")
    assert "!." not in driver.screen.describe() + driver.screen.exit_text() + driver.view


def test_a_renderer_that_cannot_fit_says_so_once():
    driver = Driver.playing(
        start=play("", 5), renderer=BigRenderer(PLAIN), too_large_notice="No room."
    )
    assert driver.screen.notice == "No room."
    assert driver.press("c 3").send(Resize(70, 20)).screen.notice == ""
    assert not Driver.playing(
        renderer=BigRenderer(PLAIN), too_large_notice="No room."
    ).screen.notice


@pytest.mark.parametrize("window", [(80, 24), (160, 50), (40, 14)])
def test_a_click_lands_on_the_cell_drawn_there(window):
    driver = Driver.playing(renderer=AutoRenderer(PLAIN), width=window[0], height=window[1])
    y, line = next((y, line) for y, line in enumerate(driver.view.split("\n")) if " 9 " in line)
    assert driver.send(Click(line.index(" 9 "), y)).moves == "C1"


@pytest.mark.parametrize("line_mode", [False, True])
@pytest.mark.parametrize("x", ["human", "minimax"])
@pytest.mark.parametrize("o", ["minimax:hard", "minimax:medium", "minimax:easy", "casual"])
def test_every_move_of_an_agent_that_searches_shows_its_nodes_and_cache_hits(x, o, line_mode):
    driver = Driver.playing(x, o, line_mode=line_mode)
    while not driver.screen.state.is_over:
        if driver.screen.takes_moves:
            driver.send(Placed(driver.screen.state.board.empty_positions[0]))
        else:
            driver.wait(1)
        if driver.screen.state.history[-1].player not in driver.game.humans:
            shown = driver.screen.describe() if line_mode else driver.view
            assert re.search(r"\d+ nodes?, [\d,]+ cache hits?|no search", shown)
            assert "0 nodes, 0 cache hits" not in shown.replace("10 nodes", "")

"""The program on a real pty."""

import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support.bots import write_bot
from tests.support.program import PROGRAM, Terminal, run, run_json

TWO_PLAYERS = "play --x human --o human"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1bOB", "\x1b[C", "\x1bOD"
ENDLESS = "play --o mcts:simulations=999999999 --x human --moves A1"


@pytest.fixture
def game():
    with Terminal(TWO_PLAYERS) as terminal:
        yield terminal.wait_for("q quit")


def test_a_whole_game_on_the_keypad(game):
    game.send("74859", until="X wins")
    assert "*" not in game.text
    assert game.send("q").finish() == 0
    assert game.is_restored
    scrollback = game.output.rpartition(b"?1049l")[2].decode()
    assert scrollback.count(";7m  X  ") == 3
    assert "X wins" in scrollback


def test_a_whole_game_with_the_arrows():
    with Terminal(f"{TWO_PLAYERS} --input-mode arrow") as game:
        game.wait_for("[ ]")
        game.send(f"\r{UP}\n{LEFT}\r{DOWN}\r{DOWN}{RIGHT}{RIGHT}\r", until="X wins")
        assert game.send("Q").finish() == 0
        assert game.is_restored
    assert [move["move"] for move in run_json("analyze")["moves"]] == ["B2", "B1", "A1", "A2", "C3"]


def test_from_home_to_a_game_to_its_review_to_practice_and_back():
    with Terminal("--seed 1") as game:
        game.wait_for("Past games").send("n", until="[casual]")
        game.send("\t\t\t" + RIGHT, until="[impossible]")
        game.send("\r", until="impossible (O)").send("7", until="2. O B2")
        game.send("8", until="4. O C1").send("4", until="You lose")
        game.send("v", until="X about to play A2").send("r", until="hold the draw")
        game.send("1", until="Solved!").send("q", until="Review").send("q", until="Enter rematch")
        game.send("q", until="you v impossible").send("s", until="0 due, 1 solved")
        assert game.send("qq").finish() == 0
        assert game.is_restored
        assert b"O wins" in game.output.rpartition(b"?1049l")[2]


def test_two_keys_to_a_first_move_and_one_to_the_next_game():
    with Terminal("") as game:
        game.wait_for("Past games").send("\r5", until="1. X B2")
    with Terminal(TWO_PLAYERS) as game:
        game.send("74859", until="X wins").send("\r", until="O to move")


def test_an_enter_typed_with_the_last_move_leaves_the_result_on_show():
    with Terminal(TWO_PLAYERS, program=PROGRAM) as game:
        game.wait_for("q quit").send("74859\rz", until="does nothing")
        assert "X wins" in game.text


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_one_move_rewrites_under_a_third_of_a_frame(size):
    with Terminal(TWO_PLAYERS, size) as game:
        frame = len(game.wait_for("q quit").output)
        for key, listed in (("5", "1. X B2"), ("7", "2. O A1"), ("3", "3. X C3")):
            written = len(game.output)
            assert len(game.send(key, until=listed).output) - written < frame / 3


def test_a_large_window_is_filled_and_centred():
    with Terminal(TWO_PLAYERS, (160, 50)) as game:
        lines = game.wait_for("q quit").text.split("\n")
        left, right = len(lines[0]) - len(lines[0].lstrip()), 160 - len(lines[0])
        assert (abs(left - right) <= 1, "q quit" in lines[-1]) == (True, True)
        assert sum("│" in line for line in lines) >= 36


def test_the_mouse_and_the_numpad(game):
    x, y = game.find(" 9 ")
    game.send(f"\x1b[<0;{x + 2};{y + 1}M\x1b[<0;{x + 2};{y + 1}m", until="1. X C1")
    game.send("\x1bOq\x1bOu", until="3. X B2")


def test_noise_and_pastes_place_nothing(game):
    game.send(
        b"\x1b[5~\x1b[1;5C\x1b[E\xff\xc2\xb2\x13\x1b[200~5q\x1b[201~",
        until="Pasted text is ignored",
    )
    game.send("7", until="1. X A1")


def test_a_mouse_report_whose_escape_comes_early_places_nothing(game):
    game.send("1q", until="quitting").send("\x1b", until=lambda: "quitting" not in game.text)
    game.send("[<0;28;7M\x1b[<0;28;7m3", until="2. O C3")


def test_full_width_keys_work_and_other_scripts_get_an_answer(game):
    game.send("й", until="'й' does nothing").send("²", until="'²' does nothing")
    full_width = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
    game.send("7B2q".translate(full_width), until="quitting")
    assert "2. O B2" in game.text
    assert game.send("n".translate(full_width)).finish() == 0


def test_a_split_sequence_and_a_lone_escape(game):
    game.send("1\tq", until="Save before quitting?")
    game.send("\x1b", until=lambda: "quitting" not in game.text)
    game.send("m\x1b[", until="Draw").send("A\r", until="2. O B1")


@pytest.mark.parametrize("key", ["\x03", "\x04"])
def test_ctrl_c_and_ctrl_d_ask_even_during_a_search(key):
    with Terminal(ENDLESS) as game:
        game.wait_for("thinking").send("5", until="Not your turn")
        game.send(key, until="Save before quitting?")
        assert game.send("\x03").finish() == 130
        assert game.is_restored


def test_the_clock_runs_during_a_search():
    with Terminal(ENDLESS) as game:
        game.wait_for(lambda: re.search("0:0[1-9]", game.text)).send("?", until="Help")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_a_fatal_signal_restores_the_terminal_and_keeps_the_game(game, number):
    game.send("5", until="1. X B2").process.send_signal(number)
    assert game.finish() == 128 + number
    assert game.is_restored
    assert run_json("saves")["saves"][0]["moves"] == 1


@pytest.mark.parametrize("flags", ["", "--plain"])
def test_a_signal_that_was_inherited_as_ignored_stays_ignored(flags):
    like_nohup = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *PROGRAM]
    with Terminal(f"{TWO_PLAYERS} {flags}", program=like_nohup) as game:
        game.wait_for("X to move").process.send_signal(signal.SIGHUP)
        game.send("5\n" if flags else "5", until="O to move")
        assert game.process.poll() is None


def test_resuming_after_kill_9(game):
    game.send("57", until="2. O A1").process.kill()
    with Terminal("play --resume") as resumed:
        resumed.wait_for("2. O A1").send("3", until="3. X C3")


@pytest.mark.parametrize("flags", ["", "--plain"])
def test_a_closed_terminal_ends_the_program(flags):
    with Terminal(f"{TWO_PLAYERS} {flags}") as game:
        game.wait_for("X to move").hang_up()
        assert game.process.wait(30) in (0, 1, 128 + signal.SIGHUP)


def test_ctrl_z_and_fg():
    with Terminal("--norc --noediting -i", env={"PS1": "shell> "}, program=["bash"]) as shell:
        shell.wait_for("shell>").send(f"{' '.join(PROGRAM)} {TWO_PLAYERS}\n", until="q quit")
        shell.send("5", until="1. X B2").send("\x1a", until="Stopped")
        assert shell.is_restored
        shell.screen.reset()
        shell.send("fg\n", until="1. X B2").send("7", until="2. O A1")


def test_a_resize_repaints_with_no_key():
    with Terminal(f"{TWO_PLAYERS} --renderer big") as game:
        game.send("5", until="██").resize(40, 15)
        game.wait_for("does not fit").resize(18, 6)
        game.wait_for("small").send("q", until="quitting")
        assert game.send("y").finish() == 0


def test_a_window_of_no_size_is_80x24():
    with Terminal(TWO_PLAYERS, size=(0, 0)) as game:
        assert "Status" in game.wait_for("q quit").text


def test_the_winning_line_flashes_by_redraws(game):
    lit_cell = re.compile(rb";7m +\xe2\x96")
    game.send("74859", until=lambda: len(lit_cell.findall(game.output)) >= 2 * 3 * 5)
    assert b"\x1b[5m" not in game.output


def test_an_idle_screen_writes_only_its_clock(game):
    written = len(game.output)
    game.wait_for(lambda: len(game.output) > written)
    assert re.fullmatch(rb"(\x1b\[\d+;\d+H\d+)+", game.output[written:])


@pytest.mark.parametrize(
    ("flags", "env", "coloured"),
    [
        ("", {}, True),
        ("--no-color", {}, False),
        ("", {"NO_COLOR": "1"}, False),
        ("--colors classic", {"NO_COLOR": "1"}, True),
    ],
)
def test_colour(flags, env, coloured):
    with Terminal(f"{TWO_PLAYERS} {flags}", env=env) as game:
        x, y = game.send("5", until="1. X B2").find("█")
        assert (game.screen.buffer[y][x].fg == "red") == coloured
        assert ("┃" in game.text, "(" in game.text) == (coloured, not coloured)


@pytest.mark.parametrize(("flags", "env"), [("--plain", {}), ("", {"TERM": "dumb"})])
def test_line_mode_on_a_terminal(flags, env):
    with Terminal(f"{TWO_PLAYERS} {flags}", env=env) as game:
        game.wait_for("X to move:").send("b2\n", until="O to move:")
        game.send("\x03", until="Save before quitting?")
        assert game.send("y\n").finish() == 0
        assert b"\x1b" not in game.output


def test_an_ascii_terminal_gets_an_ascii_screen():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with Terminal(f"{TWO_PLAYERS} --misere", env=env) as game:
        assert game.wait_for("q quit").output.isascii()
        assert "+---------+" in game.text
        assert game.text.count("?") == 1


def test_watching_pausing_and_stepping():
    with Terminal("watch --x random --o random --delay 60") as watch:
        watch.wait_for("Playing").send(" ", until="Paused")
        watch.send(RIGHT, until="1. X").send("+" * 12 + " ", until="r restart")
        assert watch.send("q").finish() == 0


def test_replay_and_practice_on_a_terminal():
    run(TWO_PLAYERS, "a1\nb1\nb2\nc3\na2\nc2\na3\n")
    with Terminal("replay") as replay:
        replay.wait_for("ove 0 of 7").send(RIGHT * 2, until="(blunder)")
        replay.send("r", until="hold the draw").send("8", until="Try again")
        replay.send("q", until="(blunder)")
        replay.send(LEFT + "p", until="q quit").send("5", until="2. O B2")
    with Terminal("practice") as practice:
        practice.wait_for("hold the draw")
        practice.send("5", until="Right!").send("\r", until="Puzzle 1")


def test_a_bots_prints_stay_off_the_screen():
    bot = write_bot("print('CHATTER'); return available_moves(state.board)[0]")
    with Terminal(f"play --x {bot} --o human") as game:
        assert b"CHATTER" not in game.wait_for("Your turn").output


def test_raw_terminal_restores_after_an_exception():
    script = (
        "from tictactoe.terminal.raw import raw_terminal\n"
        "try:\n with raw_terminal(): 1 / 0\nexcept ZeroDivisionError: pass"
    )
    with Terminal("", program=[sys.executable, "-c", script]) as terminal:
        assert terminal.finish() == 0
        assert terminal.is_restored


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_in_a_tournament_reports_and_leaves_no_worker(jobs):
    with Terminal(f"tournament --x random --o random --games 99999999 --jobs {jobs}") as arena:
        arena.wait_for(" left").send("\x03")
        assert arena.finish() == 130
        reported = re.search(r"([\d,]+) games? · seed \d+ · interrupted", arena.text)[1]
        with pytest.raises(ProcessLookupError):
            os.killpg(arena.process.pid, 0)
    assert run_json("stats")["games"] == int(reported.replace(",", ""))


@pytest.mark.parametrize("command", ["solve", "watch --delay 0", TWO_PLAYERS, "--help"])
def test_a_reader_that_has_gone_gives_a_quiet_exit(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*PROGRAM, *command.split()], input=b"b2\n", stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_closed_stdin_gives_a_quiet_exit():
    done = subprocess.run(PROGRAM, capture_output=True, preexec_fn=lambda: os.close(0), timeout=30)
    assert (done.returncode, done.stderr) == (0, b"")


def test_playing_without_termios_and_fcntl():
    script = (
        "import sys; sys.modules.update(termios=None, fcntl=None, tty=None)\n"
        "from tictactoe.cli import main; sys.exit(main())"
    )
    with Terminal(TWO_PLAYERS, program=[sys.executable, "-c", script]) as game:
        assert game.wait_for("X to move:").send("a1\na2\nb1\nb2\nc1\nq\n").finish() == 0
    assert run_json("stats")["two_player"]["x_wins"] == 1


def test_ascii_draws_in_ascii_by_flag_or_config_and_keeps_names(home):
    with Terminal(f"{TWO_PLAYERS} --ascii") as game:
        assert game.wait_for("q quit").send("74859", until="X wins").output.isascii()
    (home / "config.toml").write_text("ascii = true")
    assert run("analyze --moves 'A1 B1 B2'").stdout.isascii()
    assert "Zoë" in run(TWO_PLAYERS, "b2\nsave Zoë\n").stdout
    assert "│" in run("solve --no-ascii").stdout


def test_without_a_second_screen_the_farewell_stands_alone(game):
    assert game.send("74859", until="X wins").send("q").finish() == 0  # pyte has only one.
    assert "X wins" in game.text and "q quit" not in game.text


def test_the_numpad_without_numlock_is_explained(game):
    game.send("\x1b[E", until="turn NumLock on")
    assert "1. X" not in game.text


def test_a_named_bot_is_shown_by_its_name_and_can_be_resumed_as_advised():
    bot = write_bot("return available_moves(state.board)[0]")
    with Terminal(f"play --o Ann={bot}") as game:
        game.wait_for("Ann (O)").send("5", until="2. O A1").send("q", until="quitting")
        assert game.send("y").finish() == 0
        command = game.text.partition("To carry on: tictactoe ")[2].strip()
    assert f"{bot} (O) played B1" in run(command, "c3\n").stdout


def test_a_lost_9x9_game_is_explored_on_the_analysis_board_and_nothing_is_recorded(home):
    start = "--moves 'A1 D3 A3 D4 I1 D5 I9 D6' --size 9"
    with Terminal(f"play --x human --o casual {start}") as game:
        game.wait_for("Your turn").send("a9", until="You lose").send("v", until="decided it")
        stored = (home / "history.jsonl").read_bytes(), run("stats").stdout
        game.send("\x1b[H", until="move 0 of 10")
        x, y = game.find("✗")
        game.send(f"\x1b[<0;{x + 1};{y}M\x1b[<0;{x + 1};{y}m", until="X about to play")
        turn = re.search(r"X about to play \w\d", game.text)[0]
        for line in ("e5 e6 f6", "c5 c6 b6"):
            game.send(line.replace(" ", ""), until=f"Trying: {line.upper()}")
            game.wait_for(lambda: re.search(r"Trying move \d+, X \w6[ :]", game.text))
            game.send("\x1b", until=turn)
        assert game.send("q", until="Enter rematch").send("q").finish() == 0
    assert ((home / "history.jsonl").read_bytes(), run("stats").stdout) == stored

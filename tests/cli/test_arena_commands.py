"""`tournament` and `audit`, from their arguments to their output."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.support.bots import (
    CS50,
    FIRST_CELL,
    SLEEPS,
    STARTS_CHILDREN,
    assert_nothing_is_left,
    few_forms,  # noqa: F401
    write,
    write_bot,
    write_class,
)
from tests.support.program import PROGRAM, Terminal, run, run_json, run_process
from tictactoe.cli.agent_arguments import expand_patterns
from tictactoe.storage.records import load_record

# One built-in call that never returns, so that no thread in the bot's process can run.
STUCK = f"len(state.history) < 2 and (print('thinking'), 10 ** 10 ** 10); {FIRST_CELL}"
QUICK = "--size 4 --k 3 --positions 3 --jobs 1"


class TestTournament:
    COMMAND = "tournament --x minimax --o-agent random --games 50 --seed 7"

    def test_json_and_the_history(self):
        answer = json.loads(run_process(f"{self.COMMAND} --json").stdout)
        [pairing] = answer["pairings"]
        assert (answer["seed"], pairing["x"], pairing["games"], pairing["o_wins"]) == (
            7,
            "minimax",
            50,
            0,
        )
        assert run_json(f"{self.COMMAND} --no-record --jobs 2")["pairings"] == [pairing]
        assert run_json("stats")["agents"]["minimax:hard"] == {
            "wins": pairing["x_wins"],
            "draws": pairing["draws"],
            "losses": 0,
        }

    def test_a_round_robin_in_each_format(self):
        command = "tournament --agents random heuristic minimax --games 20"
        done = run(command)
        assert all(
            words in done.stdout
            for words in ("seed ", "Score against", "95% interval", "Shortest loss for random")
        )
        assert (done.stderr, max(map(len, done.stdout.splitlines())) <= 100) == ("", True)
        assert len(list(csv.DictReader(io.StringIO(run(f"{command} --format csv").stdout)))) == 6
        assert "| X | O | X wins |" in run(f"{command} --format markdown").stdout

    def test_a_chatty_random_bot_spoils_neither_the_json_nor_the_seed(self):
        bot = write_bot("print('hello'); return random.choice(available_moves(state.board))")
        command = f"tournament --x {bot} --o random --swap --games 20 --seed 1"
        one, two = (run_process(f"{command} --json --jobs {jobs}").stdout for jobs in (1, 2))
        assert json.loads(one)["pairings"] == json.loads(two)["pairings"]

    def test_a_forfeit_names_the_cause_and_the_position(self):
        bot = write_bot(f"len(state.history) == 2 and {SLEEPS}; {FIRST_CELL}")
        output = run(f"tournament --x {bot} --o heuristic --games 1 --move-timeout 1").stdout
        assert 'as X, after "A1 B2": it took more than 1 s over a move' in output
        assert run_json("stats")["agents"]["heuristic"]["wins"] == 1

    def test_every_load_error_at_once_or_skipped(self):
        command = f"tournament --games 2 --agents gone.py minmax {write('b.py', '(')} random casual"
        causes = ("no file gone.py", "Did you mean 'minimax'", "SyntaxError")
        refusal = run(command, status=2).stderr
        assert all(words in refusal for words in (*causes, "--skip-broken"))
        answer = run_json(f"{command} --skip-broken")
        assert [each["agent"] for each in answer["skipped"]] == ["gone.py", "minmax", "b.py"]
        assert len(answer["ranking"]) == 2

    def test_with_many_agents_the_ranking_leads_and_the_rest_is_brief(self):
        agents = " ".join(f"bot{number}=random" for number in range(11))
        lines = run(f"tournament --agents {agents} --games 2 --no-record").stdout.splitlines()
        assert lines[2].split()[:3] == ["#", "Agent", "Score"]
        assert (len(lines) < 50, max(map(len, lines)) <= 80) == (True, True)

    def test_games_out_is_written_without_the_history(self, home):
        flags = "--openings 2 --games 3 --seed 5 --no-record --games-out games.jsonl"
        run(f"tournament --x Mine={write_bot('1 / 0')} --o random {flags}", status=1)
        lines = Path("games.jsonl").read_bytes().splitlines()
        assert [load_record(line).ended_by for line in lines] == [*"XOXOXO"]
        games = [json.loads(line) for line in lines]
        assert [game["number"] for game in games] == [1, 1, 2, 2, 3, 3]
        assert (games[0]["x"], games[0]["x_name"], games[0]["seed"]) == ("bot.py:Bot", "Mine", 5)
        assert games[0]["opening"] == games[1]["opening"] == games[1]["moves"][:5]
        assert all("ZeroDivisionError" in game["forfeit"] for game in games)
        assert not (home / "history.jsonl").exists()

    @pytest.mark.parametrize("victim", ["bot.py", "history.jsonl", "notes.txt"])
    def test_games_out_overwrites_no_other_file(self, victim, home):
        run(self.COMMAND)
        path = home / victim if victim == "history.jsonl" else Path(write(victim, "my work"))
        before = path.read_bytes(), run_json("stats")["games"]
        words = [*self.COMMAND.split(), "--games-out", str(path)]
        assert "would overwrite" in run(words, status=2).stderr
        assert (path.read_bytes(), run_json("stats")["games"]) == before

    def test_games_out_replaces_an_empty_file_and_its_own_but_never_starts_the_history(self, home):
        write("games.jsonl", "")
        for games in (3, 2):
            run(f"tournament --x random --o random --games {games} --games-out games.jsonl")
            assert len(Path("games.jsonl").read_bytes().splitlines()) == games
        (home / "history.jsonl").unlink()
        run([*self.COMMAND.split(), "--games-out", str(home / "history.jsonl")], status=2)

    def test_a_game_of_games_out_is_analysed_by_its_number_and_its_opening_is_not_blamed(self):
        run("tournament --x minimax --o impossible --openings 2 --games 9 --seed 1 --games-out g")
        games = [json.loads(line) for line in Path("g").read_bytes().splitlines()]
        number = max(n for n, game in enumerate(games, start=1) if game["outcome"] != "draw")
        moves = run_json(f"analyze g {number}")["moves"]
        assert [move["move"] for move in moves] == games[number - 1]["moves"].split()
        assert [move["number"] for move in moves if move.get("opening")] == [1, 2]
        write("one.json", json.dumps(games[number - 1]))
        for command in (f"analyze g {number}", "analyze one.json", f"replay g {number}"):
            report = run(command).stdout
            assert ("the random opening's" in report, "blunder" in report.lower()) == (True, False)
        assert "as in: g 1" in run("analyze g", status=1).stderr
        assert "its last line is number 18" in run("analyze g 19", status=1).stderr
        assert "a game's number" in run("analyze g 0", status=2).stderr

    def test_a_bot_in_another_shape_plays_in_every_command_once_it_is_told(self):
        write("ann/ai.py", "def minimax(cells, me):\n assert me in (1, -1); return cells.index(0)")
        flags = "--bot-board flat --bot-marks -1,1,0"
        answer = run_json(f"tournament --x ann --o random --swap --games 5 --jobs 2 {flags}")
        assert [each["forfeits"] for each in answer["pairings"]] == [0, 0]
        assert "played A1" in run(f"watch --x ann --o random --delay 0 {flags}").stdout
        assert "played B1" in run(f"play --o ann {flags}", "a1\n").stdout

    def test_a_bot_that_never_moves_forfeits_and_fails_the_run(self):
        write("bot.py", "def minimax(board): return board.nothing")
        done = run("tournament --x bot.py --o random --games 2 --json", status=1)
        assert json.loads(done.stdout)["pairings"][0]["forfeits"] == 2
        assert done.stderr.count("AttributeError") == 1

    def test_a_second_tournament_is_refused_the_games_file(self):
        write_bot(STUCK)
        command = "tournament --o random --games-out games.jsonl --x"
        with subprocess.Popen([*PROGRAM, *command.split(), "bot.py"], stderr=PIPE) as first:
            assert b"thinking" in first.stderr.readline()
            refusal = run(f"{command} random", status=2).stderr
            first.kill()
        assert "nother tournament" in refusal

    def test_a_suggested_command_overrides_the_config_and_spells_out_nothing_else(self, home):
        assert 'tictactoe analyze --moves "' in run(self.COMMAND).stdout
        (home / "config.toml").write_text("size = 4")
        assert 'tictactoe analyze --size 3 --moves "' in run(f"{self.COMMAND} --size 3").stdout

    @pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
    def test_a_games_file_that_fails_costs_no_result(self):
        done = run(f"{self.COMMAND} --games-out /dev/full", status=1)
        assert ("50 games" in done.stdout, done.stderr.count("Cannot write")) == (True, 1)

    def test_names_stay_text(self, home):
        odd = write_bot(name="a\N{NO-BREAK SPACE}\x1b[2J/__bot__")
        command = ["tournament", "--x", odd, "--o", "+<b>\\=random", "--games", "1", "--format"]
        markdown = run([*command, "markdown"]).stdout
        assert "| a\N{NO-BREAK SPACE}?\\[2J/\\_\\_bot\\_\\_.py:Bot | +\\<b\\>\\\\ |" in markdown
        assert ",'+<b>\\,1," in run([*command, "csv"]).stdout
        # As an earlier release stored it.
        history = home / "history.jsonl"
        history.write_text(history.read_text().replace(" [2J", "\\u001b[2J", 1))
        (home / "stats.json").unlink(missing_ok=True)
        done = run("stats")
        assert (done.stderr, "\x1b" in done.stdout, run_json("stats")["games"]) == ("", False, 2)


class TestAudit:
    def test_json(self):
        answer = run_json("audit minimax --tries 1 --require perfect")
        assert (answer["agent"], answer["positions"], answer["blunders"]) == (
            "minimax:hard",
            4520,
            0,
        )
        assert (answer["in_play"]["blunders"], "error" in answer) == (0, False)
        assert answer["beaten_by"] == {"as_x": None, "as_o": None}

    def test_the_report_on_one_agent(self):
        report = " ".join(run("audit heuristic --seed 1 --tries 2").stdout.split())
        for words in (
            "all 4,520 unfinished positions.",
            "Its answers vary, so a position was asked up to 2 times",
            "Blunders in 222 of 4,520 positions. 133 missed a fork",
            "XOX|...|O.. X played B2 (Draw, not Win in 3); best C3",
            "53 allowed a fork",
            "36 missed a forced win",
            "against every reply: blunders in 5 of 435 positions. As X it lost no game.",
            'tictactoe analyze --moves "A1 B2 C3 C1 A3 B3 A2"',
            "Grade: beaten (unbeaten as X, beaten as O)",
        ):
            assert words in report

    @pytest.mark.usefixtures("short_audits")
    def test_a_class_is_graded_in_one_command_and_leaves_nothing_running(self):
        expected = write_class()
        flags = "--format csv --tries 1 --side x --jobs 1"
        done = run(f"audit submissions/*/tictactoe.py {flags}", status=1)
        rows = {row["agent"].lstrip("'"): row for row in csv.DictReader(io.StringIO(done.stdout))}
        assert list(rows) == list(expected)
        for student, (grade, fault) in expected.items():
            assert (student, rows[student]["grade"]) == (student, grade)
            assert fault in rows[student]["main_fault"]
        assert_nothing_is_left()

    def test_a_bot_that_hangs_or_prints_without_end_does_not_end_the_run(self, monkeypatch):
        monkeypatch.setattr("tictactoe.cli.commands.audit.HANG_LIMIT_SECONDS", 0.3)
        write("gus.py", f"{STARTS_CHILDREN}def minimax(board): 10 ** 10 ** 10")
        write("hal.py", "def minimax(board):\n    while True: print('spam ' * 999)")
        done = run(f"audit gus.py hal.py random {QUICK} --format csv", status=1)
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        assert [row["grade"] for row in rows] == ["error", "error", "beaten"]
        assert all("hangs" in row["main_fault"] for row in rows[:2])
        assert "spam" not in done.stderr
        assert_nothing_is_left()

    def test_the_report_on_a_class(self):
        write_bot(name="class/ann/bot")
        write_bot(f"if len(state.history) != 2: {FIRST_CELL}", "class/bo/bot")
        write("class/cy/bot.py", "import pygame_\nminimax = pygame_.best")
        command = f"audit class/*/bot.py minimax {QUICK} --seed 1"
        done = run(f"{command} --require unbeaten", status=1)
        report = " ".join(done.stdout.replace(os.sep, "/").split())
        for words in (
            "ann beaten beaten unbeaten 3/3 allowed a forced win bot.py:Bot, GameState, name",
            "cy error - - - ModuleNotFoundError",
            "minimax:hard perfect in a sample perfect perfect 0/3",
            "ann: beaten · class/ann/bot.py Blunders in 3 of 3 positions.",
            'As X it forfeits after "A1 B2".',
            "Cannot load class/cy/bot.py: it raised ModuleNotFoundError",
        ):
            assert words in report
        assert done.stderr.endswith("tictactoe: Not unbeaten: ann, bo, cy\n")
        lines = [
            json.loads(line) for line in run(f"{command} --json", status=1).stdout.splitlines()
        ]
        assert [(each["agent"], "error" in each) for each in lines] == [
            ("ann", False),
            ("bo", False),
            ("cy", True),
            ("minimax:hard", False),
        ]

    def test_a_student_without_the_file_is_not_passed_over(self):
        for student in ("ann", "bo"):
            write_bot(name=f"class/{student}/src/bot")
        write("class/cy/notes.txt", "")
        write("class/README.txt", "")
        lines = run(f"audit ~/class/*/src/bot.py {QUICK} --json", status=1).stdout.splitlines()
        grades = {each["agent"]: each["grade"] for each in map(json.loads, lines)}
        assert grades == {"ann": "beaten", "bo": "beaten", "cy": "error"}
        assert expand_patterns(["class/*"]) == [str(Path("class", student)) for student in grades]
        bots = " ".join(write(f"class/{student}/bot.py", "") for student in ("ann", "bo"))
        assert f"no row, for class{os.sep}cy." in run(f"audit {bots} {QUICK}", status=1).stderr

    def test_one_broken_agent_is_an_error_and_has_its_json(self):
        assert "no file" in run_json(f"audit gone.py {QUICK}", status=1)["error"]


@pytest.mark.parametrize(
    ("command", "report"),
    [
        ("tournament --x random --o Slow=bot.py", "interrupted"),
        (f"audit random Slow=bot.py {QUICK} --jobs 2", "random: beaten"),
    ],
)
def test_a_stuck_bot_is_named_while_it_thinks_and_at_ctrl_c(command, report):
    write_bot(STUCK, prelude=STARTS_CHILDREN)
    with Terminal(command, size=(80, 60)) as terminal:
        terminal.wait_for("waiting for Slow (")
        if "audit" in command:
            terminal.wait_for(" 100/200 ")
        assert terminal.send("\x03").finish() == 130
        assert "Interrupted while waiting for Slow (" in terminal.text
        assert report in terminal.text
        assert ("[Slow] thinking" in terminal.text) == ("audit" not in command)
    assert_nothing_is_left()


@pytest.mark.parametrize(("end", "jobs"), [("terminate", "1"), ("kill", "2")])
def test_a_stuck_bot_does_not_outlive_a_killed_tournament(end, jobs):
    bot = write_bot(STUCK, prelude=STARTS_CHILDREN)
    command = [*PROGRAM, "tournament", "--x", bot, "--o", "random", "--jobs", jobs]
    with subprocess.Popen(command, stderr=PIPE) as process:
        assert b"thinking" in process.stderr.readline()
        getattr(process, end)()
    assert_nothing_is_left()


def test_every_spelling_plays_and_a_save_runs_none():
    write("a b/tictactoe.py", CS50)
    write("mod.py", "open('ran', 'w')\ndef Pick(state, Cell): return Cell")
    names = "--x 'Ann=a b/tictactoe.py' --o mod:Pick:Cell=C2"
    assert "played C2" in run(f"watch {names} --delay 0").stdout
    assert "played C2" in run("play --x Me=human --o mod:Pick:Cell=C2", "a1\n").stdout
    Path("ran").unlink()
    assert "--o mod:Pick:Cell=C2" in run("play --resume", status=1).stderr
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tournament --x random --o random --games 0", "at least 1"),
        ("tournament --x human --o random", "cannot play unattended"),
        ("tournament --x random --o mcts:speed=2", "no option"),
        ("tournament --x random --o missing.py:Bot", "there is no file"),
        ("tournament --agents random", "two or more"),
        ("tournament", "Name the agents"),
        ("tournament --agents random gone.py --skip-broken", "fewer than two"),
        ("tournament --x random --o bot.py:Bot:3", "not of the form"),
        ("tournament --x random --o ann/bot.py:Bot.move", "not of the form"),
        ("audit random --require good", "one of perfect, unbeaten"),
        ("audit random --bot-marks 1,0", "marks are three"),
        ("watch --bot-board grid", "one of rows, flat, text"),
        ("audit human", "cannot play unattended"),
    ],
)
def test_wrong_arguments(command, cause):
    done = run(command, status=2)
    assert cause in done.stderr
    assert (done.stdout, len(done.stderr.splitlines()) <= 2) == ("", True)


def test_a_tournament_says_when_the_config_has_weakened_minimax(home):
    command = "tournament --x minimax --o mcts:simulations=5 --games 2"
    assert run(command).stderr == ""
    (home / "config.toml").write_text("[minimax]\ndepth = 1")
    assert "minimax plays as minimax:depth=1" in run(command).stderr

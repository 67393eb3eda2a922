"""`tournament` and `audit`, through a real subprocess."""

import csv
import io
import json
import subprocess
import sys

import pytest

from tests.support.bots import FIRST_CELL, write_bot
from tests.support.program import assert_golden, run, run_json


class TestTournament:
    COMMAND = "tournament --x minimax --o-agent random --games 50 --seed 7"

    def test_json_and_the_history(self):
        answer = run_json(self.COMMAND)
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

    def test_under_the_spawn_start_method(self):
        script = (
            "import multiprocessing as m, tictactoe.cli as c; m.set_start_method('spawn'); c.main()"
        )
        output = subprocess.check_output(
            [sys.executable, "-c", script, *self.COMMAND.split(), "--jobs", "2", "--json"]
        )
        assert json.loads(output)["pairings"] == run_json(self.COMMAND)["pairings"]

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
        assert run_json(command)["pairings"] == run_json(f"{command} --jobs 2")["pairings"]

    def test_a_forfeit_names_the_cause_and_the_position(self):
        bot = write_bot(f"if not state.history: {FIRST_CELL}\n        while True: pass")
        output = run(f"tournament --x {bot} --o heuristic --games 1 --move-timeout 1").stdout
        assert 'as X, after "A1 B2": it took more than 1 s over a move' in output
        assert run_json("stats")["agents"]["heuristic"]["wins"] == 1


def test_audit_json():
    answer = run_json("audit minimax")
    assert (answer["positions"], answer["blunders"]) == (4520, 0)
    assert answer["beaten_by"] == {"as_x": None, "as_o": None}


def test_the_golden_audit():
    assert_golden("audit", run("audit heuristic --seed 1 --tries 2").stdout)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tournament --x random --o random --games 0", "at least 1"),
        ("tournament --x human --o random", "cannot play unattended"),
        ("tournament --x random --o mcts:speed=2", "no option"),
        ("tournament --x random --o missing.py:Bot", "there is no file"),
        ("tournament --agents random", "two or more"),
        ("tournament", "Name the agents"),
        ("audit human", "cannot play unattended"),
    ],
)
def test_wrong_arguments(command, cause):
    done = run(command, status=2)
    assert cause in done.stderr
    assert (done.stdout, len(done.stderr.splitlines()) <= 2) == ("", True)

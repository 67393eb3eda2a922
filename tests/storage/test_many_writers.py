"""Programs that write at once, are stopped, or are killed at any point lose no game."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from tests.storage.test_history import DRAW, X_WINS, record, totals
from tests.support.history import locks_held
from tests.support.program import run, run_json, unix_only
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.records import dump_record

WRITER = f"""
import os, signal, sys
from tictactoe import Position, new_game
from tictactoe.session.match import Match, NewGame
from tictactoe.session.warnings import StorageWarnings
from tictactoe.storage.data_folder import DataFolder

MOVES = [Position.parse(name) for name in "{X_WINS}".split()]

def begin(game_id, plies):
    folder, warnings = DataFolder(), StorageWarnings()
    folder.catch_up(sys.exit)
    match = Match(game_id, folder, warnings)
    match.begin(NewGame(new_game(), "human", "human"))
    for move in MOVES[:plies]:
        match.play(move)
    assert not warnings.all()
    return match

def at_system_call(n, action):
    calls = iter(range(n, -1_000_000, -1))
    names = "open write flush fsync chmod replace unlink flock __exit__".split()
    def profile(frame, event, function):
        if event == "c_call" and function.__name__ in names and next(calls) == 0:
            action()
    sys.setprofile(profile)
"""


def history_ids():
    lines = DataFolder().history.path.read_text().splitlines()
    return sorted(json.loads(line)["id"] for line in lines)


def test_five_writers_at_once_log_every_game_once():
    script = WRITER + "sys.stdin.read()\nfor n in range(10): begin(f'{sys.argv[1]}{n}', 5)"
    writers = [
        subprocess.Popen([sys.executable, "-c", script, name], stdin=subprocess.PIPE)
        for name in "abcde"
    ]
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 5
    assert history_ids() == [f"{name}{n}" for name in "abcde" for n in range(10)]
    assert (totals(DataFolder().history)["games"], DataFolder().entries()) == (50, [])


# Each child makes its game's last move, and gets the signal at its n-th call into the system, for
# every n until one gets through. Then this process plays a whole game, and lets the child go on.
SIGNALLER = """
import tictactoe.storage.files
tictactoe.storage.files._LOCK_PATIENCE_SECONDS, os.fsync = 0, os.fstat
for n in range(1000):
    match = begin(f"child{n}", 4)
    if (child := os.fork()) == 0:
        at_system_call(n, lambda: os.kill(os.getpid(), int(sys.argv[1])))
        match.play(MOVES[-1])
        os._exit(0)
    status = os.waitpid(child, os.WUNTRACED)[1]
    begin(f"parent{n}", 5)
    if os.WIFSTOPPED(status):
        os.kill(child, signal.SIGCONT)
        assert os.waitpid(child, 0)[1] == 0
    if status == 0:
        break
print(n + 1)
"""


@unix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP"])
def test_a_kill_or_a_stop_at_any_point_loses_no_game(name):
    command = [sys.executable, "-c", WRITER + SIGNALLER, str(int(getattr(signal, name)))]
    children, folder = int(subprocess.check_output(command)), DataFolder()
    assert 15 < children < 999
    kept = {entry.id: len(entry.game.state.history) for entry in folder.entries()}
    everyone = {f"{who}{n}" for who in ("child", "parent") for n in range(children)}
    assert set(history_ids()) == everyone - set(kept)
    assert set(kept.values()) == ({4} if name == "SIGKILL" else set())
    counted = folder.history.totals()
    assert (counted.stats.games, counted.skipped) == (len(everyone) - len(kept), {})


def test_no_command_waits_for_a_stopped_program(home):
    with locks_held(home):
        assert not run("play --x human --o human --moves 'A1 A2 B1 B2'", "c1\nquit\n").stderr
        assert not run("tournament --x random --o random --games 1").stderr
        assert (run_json("stats")["games"], len(run_json("analyze")["moves"])) == (2, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pending_file_that_an_editor_saved(home, encoding):
    (home / "pending").mkdir(parents=True)
    lines = dump_record(record(X_WINS)) + " \n" + dump_record(record(DRAW)) + "\n"
    (home / "pending" / "1.jsonl").write_text(lines, encoding, newline="\r\n")
    (home / "pending" / "._1.jsonl").write_bytes(b"\0\5\x16\7Mac OS X")
    DataFolder().catch_up(pytest.fail)
    assert len(history_ids()) == 2


def test_a_pending_file_that_was_already_moved_in_counts_once(home):
    (home / "pending").mkdir(parents=True)
    DataFolder().history.append([record(X_WINS)])
    shutil.copy(home / "history.jsonl", home / "pending" / "1.jsonl")
    assert (run_json("stats")["games"], len(history_ids())) == (1, 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(b'{"version":1,"ty', "not valid JSON"), (b'{"version":2}', "upgrade"), (b"\xff", "UTF-8")],
)
def test_a_damaged_pending_file_is_named_and_left_alone(home, damage, cause):
    (home / "pending").mkdir(parents=True)
    data = dump_record(record(DRAW)).encode() + damage
    (path := home / "pending" / "1.jsonl").write_bytes(data)
    (home / "pending" / "2.jsonl").write_text(dump_record(record(X_WINS)))
    done = run("stats --json")
    [warning] = done.stderr.splitlines()
    assert (str(path) in warning, cause in warning) == (True, True)
    assert (json.loads(done.stdout)["games"], path.read_bytes()) == (1, data)

"""A history that a stopped program has locked, or whose date has changed."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack

import pytest

from tests.storage.test_history import DRAW, O_WINS, X_WINS, record, totals
from tests.support.history import fill_history, lock_held
from tests.support.program import DATA, PROGRAM, run, run_json, unix_only
from tictactoe.cli.entry import main
from tictactoe.storage import Score, StorageError, stats
from tictactoe.storage import history as history_module
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.files import try_lock
from tictactoe.storage.history import History
from tictactoe.storage.records import ScoreReset, dump_record, load_record


@pytest.fixture
def history(home, monkeypatch):
    monkeypatch.setattr(history_module, "_LOCK_PATIENCE_SECONDS", 0)
    return History(home)


@pytest.fixture
def lines_read(monkeypatch):
    read = []
    monkeypatch.setattr(stats, "load_record", lambda x: read.append(x) or load_record(x))
    return read


def test_readers_see_pending_records_and_the_next_one_moves_them_in(history, home):
    first = record(X_WINS, "human")
    history.append([first])
    with lock_held(home):
        writes = [ScoreReset("now"), record(O_WINS, "human", id="b"), record(DRAW, "human", id="b")]
        appended = [history.append([each]) for each in writes]
        assert [each.is_pending for each in appended] == [True] * 3
        assert appended[2].records[0].repeat
        seen = totals(history), history.latest(1)[0], history.endings("b"), history.latest(9)
        assert len(history.path.read_text().splitlines()) == 1
    assert seen == (
        totals(history),
        history.latest(1)[0],
        history.endings("b"),
        history.latest(9),
    )
    assert (history.totals().stats.two_player, seen[1].moves) == (Score(o_wins=1), DRAW)
    assert (len(history.path.read_text().splitlines()), [*home.glob("pending/*")]) == (4, [])


@pytest.mark.parametrize("pending", [ScoreReset("then"), record(X_WINS, "human", id="a")])
def test_a_kill_after_moving_records_in_does_not_add_them_twice(history, home, pending):
    history.append([record(DRAW, "human", id="a")])
    with lock_held(home):
        history.append([pending])
    [path] = (home / "pending").iterdir()
    text = path.read_text()
    history.append([record(O_WINS, "human")])
    path.write_text(text)
    assert history.totals().stats.two_player.o_wins == 1
    assert len(history.path.read_text().splitlines()) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pending_file_that_an_editor_saved(history, home, encoding):
    (home / "pending").mkdir(parents=True)
    lines = dump_record(record(X_WINS)) + " \n" + dump_record(record(DRAW)) + "\n"
    (home / "pending" / "1.jsonl").write_text(lines, encoding, newline="\r\n")
    (home / "pending" / "._1.jsonl").write_bytes(b"\0\5\x16\7Mac OS X")
    assert (totals(history)["games"], history.pending_problems()) == (2, [])
    assert len(history.path.read_text().splitlines()) == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(b'{"version":1,"ty', "line 2"), (b'{"version":2}', "upgrade"), (b"\xff", "not UTF-8")],
)
def test_a_damaged_pending_file_is_named_and_left_alone(home, damage, cause):
    (home / "pending").mkdir(parents=True)
    (path := home / "pending" / "1.jsonl").write_bytes(
        data := dump_record(record(DRAW)).encode() + damage
    )
    (home / "pending" / "2.jsonl").write_text(dump_record(record(X_WINS)))
    for command in ("stats", "history", "analyze"):
        [warning] = run(command).stderr.splitlines()
        assert str(path) in warning
        assert cause in warning
    assert (run_json("stats")["games"], path.read_bytes()) == (1, data)


def test_no_command_hangs_on_the_lock(home):
    with lock_held(home):
        played = run("play --x human --o human", "a1\na2\nb1\nb2\nc1\nquit\n")
        assert "Waiting for another tictactoe" in played.stdout
        assert (run_json("stats")["games"], len(run_json("analyze")["moves"])) == (1, 5)
        assert "X 1 · Drawn 0" in run("play --load last").stdout
    assert run_json("stats")["games"] == len((home / "history.jsonl").read_text().splitlines()) == 1


@unix_only
@pytest.mark.parametrize("is_quit", [False, True])
def test_a_tournament_says_that_it_waits_and_loses_nothing(home, is_quit):
    command = [*PROGRAM, "tournament", "--x", "random", "--o", "random", "--games", "3", "--json"]
    with lock_held(home):
        process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # Tests that run as a background job would pass on an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert b"Waiting" in process.stderr.readline()
        if is_quit:
            process.send_signal(signal.SIGINT)
            process.wait(timeout=60)
    [pairing] = json.loads(process.communicate()[0])["pairings"]
    assert (process.returncode, (home / "history.jsonl").exists()) == (
        (130, False) if is_quit else (0, True)
    )
    assert run_json("stats")["games"] == pairing["games"] == (1 if is_quit else 3)


def test_records_that_are_moved_in_during_a_count_are_counted_once(history, home):
    fill_history(home, 1_500)
    with ExitStack() as stack:
        stack.enter_context(lock_held(home))
        history.append([record(DRAW)])

        def free_the_lock(_done, _total):
            stack.close()
            History(home).wait_for_pending()

        assert history.totals(free_the_lock).stats.games == 1_501


def test_a_line_that_is_being_written_is_not_remembered_as_damaged(history):
    line = dump_record(record(X_WINS))
    history.append([record(DRAW)])
    for part, games in ((line[:50], 1), (line[50:], 2)):
        with history.path.open("a") as file:
            file.write(part)
        assert totals(history)["games"] == games
    assert history.totals().damaged_lines == 0


def test_a_touched_history_is_not_counted_again(history, lines_read):
    history.append([record(X_WINS) for _ in range(50)])
    os.utime(history.path, ns=(1, 1))
    assert (history.backlog(), totals(history)["games"], lines_read) == (0, 50, [])


def test_an_edit_in_the_middle_is_seen_though_the_file_has_grown(history):
    history.append([record(X_WINS, o="casual" if n == 50 else "random") for n in range(100)])
    edited = history.path.read_text().replace("casual", "random")
    history.path.write_text(edited + dump_record(record(DRAW)))
    assert set(totals(history)["agents"]) == {"human", "random"}


def test_a_count_reports_progress_and_carries_on_where_it_was_stopped(history, home, monkeypatch):
    def stop_halfway(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(history_module, "_LINES_BETWEEN_STORES", 1_000)
    fill_history(home, 5_000)
    whole = history.backlog()
    with pytest.raises(KeyboardInterrupt):
        history.totals(stop_halfway)
    assert 0 < history.backlog() < whole / 2
    assert totals(history)["games"] == 5_000


def test_writing_and_finding_the_last_game_need_no_count(history, home, lines_read):
    fill_history(home, 5_000)
    history.append([record(DRAW)])
    assert (history.latest(1)[0].moves, lines_read) == (DRAW, [])
    assert totals(history)["games"] == 5_001


def test_the_first_releases_totals_are_counted_again_once(history, home, lines_read):
    shutil.copytree(DATA / "version1", home)
    modified = json.loads((home / "stats.json").read_text())["history"]["modified"]
    for date in (modified, 1):
        os.utime(history.path, ns=(date, date))
        assert (totals(history)["games"], len(lines_read)) == (5, 7)


def test_a_small_file_is_written_again_once_its_lock_is_free(home, monkeypatch):
    monkeypatch.setattr("tictactoe.storage.files._LOCK_PATIENCE_SECONDS", 0)
    choices = DataFolder().choices
    choices.write({"side": "X"})
    with try_lock(home / "setup.lock", 0), pytest.raises(StorageError, match="holds its lock"):
        choices.update(lambda old: old | {"side": "O"})
    choices.update(lambda old: old | {"k": "4"})
    assert choices.read() == {"side": "X", "k": "4"}


def test_a_tournament_warns_once_of_each_problem_and_keeps_trying(monkeypatch, capsys):
    problems = iter(["The disk is full.", "The disk is full.", "The folder is gone."])
    real_append, offered = History.append, []

    def append(history, records):
        offered.append(len(records))
        if problem := next(problems, None):
            raise StorageError(problem)
        return real_append(history, records)

    monkeypatch.setattr(History, "append", append)
    assert (
        main(
            [
                "tournament",
                "--agents",
                "random",
                "beginner",
                "casual",
                "--games",
                "2",
                "--jobs",
                "1",
            ]
        )
        == 0
    )
    warnings = capsys.readouterr().err
    assert (warnings.count("The disk is full."), warnings.count("The folder is gone.")) == (1, 1)
    assert DataFolder().history.totals().stats.games == sum(offered[3:]) > 0

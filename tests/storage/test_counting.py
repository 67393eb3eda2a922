"""Counting a history that is long, half written, touched or edited."""

import json
import os
import shutil

import pytest

from tests.storage.test_history import DRAW, X_WINS, mixed_records, record, totals
from tests.support.history import fill_history
from tests.support.program import DATA
from tictactoe.cli.entry import main
from tictactoe.storage import StorageError
from tictactoe.storage import history as history_module
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.history import History
from tictactoe.storage.records import dump_record, load_record


@pytest.fixture
def history(home):
    return History(home)


@pytest.fixture
def lines_read(monkeypatch):
    read = []
    monkeypatch.setattr(
        "tictactoe.storage.totals.load_record", lambda x: read.append(x) or load_record(x)
    )
    return read


def test_a_line_that_is_being_written_is_not_remembered_as_damaged(history):
    line = dump_record(record(X_WINS))
    history.append([record(DRAW)])
    for part, games in ((line[:50], 1), (line[50:], 2)):
        with history.path.open("a") as file:
            file.write(part)
        assert totals(history)["games"] == games
    assert not history.totals().skipped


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
    monkeypatch.setattr(history_module, "_LINES_BETWEEN_STORES", 1_000)
    fill_history(home, 3_000)
    whole = history.backlog()
    assert any(so_far.length > whole / 2 for so_far in history.counting())
    assert 0 < history.backlog() < whole / 2
    assert totals(history)["games"] == 3_000


def test_writing_and_finding_past_games_need_no_count(history, home, lines_read, capsys):
    fill_history(home, 3_000)
    history.append([record(DRAW)])
    assert [main([command, "--json"]) for command in ("analyze", "history")] == [0, 0]
    analysis, listed = map(json.loads, capsys.readouterr().out.splitlines())
    assert (len(analysis["moves"]), len(listed["games"]), lines_read) == (9, 20, [])
    assert totals(history)["games"] == 3_001


def test_an_uncounted_history_lists_the_same_games_and_names_a_damaged_line(history, monkeypatch):
    history.append(mixed_records())
    counted, lines, warnings = history.latest(9), history.path.read_text().splitlines(True), []
    history.path.write_text("".join([*lines, *lines[:3], "{\n"]))
    monkeypatch.setattr(history_module, "SMALL_BACKLOG_BYTES", 0)
    assert history.latest(9, warn=warnings.append) == counted
    assert ["not valid JSON" in warning for warning in warnings] == [True]


def test_the_first_releases_totals_are_counted_again_once(history, home, lines_read):
    shutil.copytree(DATA / "version1", home)
    modified = json.loads((home / "stats.json").read_text())["history"]["modified"]
    for date in (modified, 1):
        os.utime(history.path, ns=(date, date))
        assert (totals(history)["games"], len(lines_read)) == (5, 7)


def test_a_tournament_warns_once_of_each_problem_and_keeps_trying(monkeypatch, capsys):
    problems = iter(["The disk is full.", "The disk is full.", "The folder is gone."])
    real_append, offered = History.append, []

    def append(history, records):
        offered.append(len(records))
        if problem := next(problems, None):
            raise StorageError(problem)
        return real_append(history, records)

    monkeypatch.setattr(History, "append", append)
    command = "tournament --agents random beginner casual --games 200 --jobs 1"
    assert main(command.split()) == 1
    warnings = capsys.readouterr().err
    assert (warnings.count("The disk is full."), warnings.count("The folder is gone.")) == (1, 1)
    assert DataFolder().history.totals().stats.games == sum(offered[3:]) > 0

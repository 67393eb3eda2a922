import json
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.storage.test_repositories import JSON
from tests.support.games import play
from tests.support.program import run, unix_only
from tictactoe import GameError, Outcome, Player, Rules
from tictactoe.storage import Ending, Score
from tictactoe.storage.history import History
from tictactoe.storage.records import GameRecord, Mode, ScoreReset, dump_record, load_record

X_WINS, O_WINS, DRAW = "A1 A2 B1 B2 C1", "A1 A2 B1 B2 C3 C2", "B2 A1 C3 C1 B1 B3 A2 C2 A3"
IDS = count()


def record(moves, o="random", **changes):
    plain = GameRecord(
        f"id{next(IDS)}", "2026", Mode.PLAY, Rules(), "human", o, moves, play(moves).outcome
    )
    return replace(plain, **changes)


def abandoned(**changes):
    return record(
        "B2", outcome=Outcome.ABANDONED, ending=Ending.ABANDONED, ended_by=Player.X, **changes
    )


@pytest.fixture
def history(home):
    return History(home)


def totals(history):
    return history.totals().stats.to_json()


def test_your_record_and_its_runs(history):
    helped = [record(X_WINS, assisted=True), record(O_WINS, assisted=True)]
    history.append(
        [record(X_WINS), record(DRAW), record(X_WINS), *helped, abandoned(), record(DRAW)]
    )
    assert totals(history)["records"] == [
        {"opponent": "random", "size": 3, "k": 3, "misere": False}
        | {"wins": 2, "draws": 2, "losses": 2, "unbeaten_run": 1, "best_unbeaten_run": 3}
    ]
    assert totals(history)["agents"]["random"] == {"wins": 2, "draws": 2, "losses": 3}


def test_the_two_player_score_lasts_until_it_is_reset(history):
    history.append(
        [record(X_WINS, "human"), ScoreReset("now"), record(O_WINS, "human"), abandoned(o="human")]
    )
    assert history.totals().stats.two_player == Score(o_wins=1)


def test_only_a_first_ending_counts_but_the_latest_is_last(history):
    first = record(O_WINS)
    assert not history.append([first]).records[0].repeat
    assert history.append([record(X_WINS, id=first.id)]).records[0].repeat
    history.append([record(DRAW, mode=Mode.TOURNAMENT, x="random")])
    assert (totals(history)["games"], totals(history)["records"][0]["wins"]) == (2, 0)
    assert history.latest(1)[0].moves == X_WINS


def test_totals_are_brought_up_to_date_without_reading_old_lines(history, monkeypatch):
    history.append([record(X_WINS) for _ in range(50)])
    with history.path.open("a") as file:
        file.write(dump_record(record(DRAW)))
    read = []
    monkeypatch.setattr(
        "tictactoe.storage.stats.load_record",
        lambda line: read.append(line) or load_record(line),
    )
    assert (totals(history)["games"], totals(history)["games"], len(read)) == (51, 51, 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: "",
        lambda _: "[]",
        lambda _: "[" * 10**5,
        lambda text: text.replace('"games": 2', '"games": 9'),
    ],
)
def test_damaged_totals_are_rebuilt(history, home, damage):
    history.append([record(X_WINS), record(DRAW)])
    before, path = totals(history), home / "stats.json"
    path.write_text(damage(path.read_text()))
    assert totals(history) == before


@pytest.mark.parametrize("games", [0, 1, 3])
def test_totals_of_a_replaced_history_are_rebuilt(history, games):
    history.append([record(X_WINS), record(X_WINS)])
    history.path.write_text("".join(dump_record(record(DRAW)) for _ in range(games)))
    assert totals(history)["agents"].get("human", {"draws": 0, "wins": 0})["wins"] == 0
    assert totals(history)["games"] == games


def test_a_torn_line_is_skipped_with_a_warning(history):
    history.append([record(X_WINS)])
    with history.path.open("a", encoding="utf-8") as file:
        file.write('{"version":1,"x":"a\u2028b')
    history.append([record(DRAW)])
    done = run("stats --json")
    assert json.loads(done.stdout)["games"] == 2
    assert "skipped 1 damaged line" in done.stderr
    assert "is line 2." in done.stderr
    assert history.latest(1)[0].moves == DRAW
    assert load_record(history.path.read_bytes().split(b"\n")[2]).moves == DRAW
    (history.path.parent / "stats.json").unlink()
    assert totals(history)["games"] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_history_that_an_editor_saved(history, encoding):
    history.append([record(X_WINS), record(O_WINS)])
    history.path.write_bytes(
        history.path.read_text().replace("\n", "\r\n").rstrip().encode(encoding)
    )
    history.append([record(DRAW)])
    assert totals(history)["agents"]["human"] == {"wins": 1, "draws": 1, "losses": 1}
    assert history.totals().damaged_lines == 0


def test_a_utf16_history_that_starts_with_an_empty_line(history, home):
    home.mkdir()
    history.path.write_text("\n" + dump_record(record(X_WINS)), encoding="utf-16")
    assert (totals(history)["games"], history.totals().damaged_lines) == (1, 0)


@pytest.mark.parametrize("zeros", [1, 3, 4])
def test_zeros_left_by_a_crash_are_not_taken_for_another_encoding(history, home, zeros):
    home.mkdir()
    lines = [dump_record(record(moves)).encode() for moves in (X_WINS, DRAW)]
    history.path.write_bytes(damaged := b"\0" * zeros + b"".join(lines))
    assert (totals(history)["games"], history.totals().damaged_lines) == (1, 1)
    assert history.path.read_bytes() == damaged


def test_an_id_that_is_not_text_is_just_not_found(history):
    history.append([record(X_WINS)])
    assert history.endings("\udcff") == []


@given(st.data(), JSON, st.binary(max_size=40))
def test_any_line_is_a_record_or_is_refused(data, value, noise):
    document = json.loads(dump_record(abandoned(assisted=True)))
    document[data.draw(st.sampled_from(sorted(document)))] = value
    for line in (json.dumps(document).encode(), json.dumps(value).encode(), noise):
        try:
            assert load_record(dump_record(found := load_record(line)).encode()) == found
        except GameError as error:
            assert str(error).isprintable()


WRITER = f"""
import os, sys
from tictactoe import Rules
from tictactoe.engine.notation import parse_moves
from tictactoe.storage import SavedGame
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.records import GameRecord

def finish_a_game():
    folder, game = DataFolder(), SavedGame(parse_moves("{X_WINS}", Rules()))
    folder.saves.save(game, "same", overwrite=True)
    folder.history.append([GameRecord.of(game, "now")])
"""


def test_eight_processes_lose_no_record(history):
    script = WRITER + "sys.stdin.read()\nfor _ in range(15): finish_a_game()"
    writers = [
        subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) for _ in range(8)
    ]
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 8
    assert totals(history)["games"] == 120
    assert len(history.path.read_text().splitlines()) == 120


# Each child dies at its n-th call into the system, for every n until one gets through.
KILLER = """
def die_at(n):
    calls = iter(range(n, -1, -1))
    def profile(frame, event, function):
        is_io = event == "c_call" and function.__name__ in (
            "open write writelines flush fsync replace unlink flock __exit__".split())
        if is_io and next(calls) == 0:
            os._exit(9)
    sys.setprofile(profile)

finish_a_game()
games = 1
for n in range(1000):
    if (child := os.fork()) == 0:
        die_at(n)
        finish_a_game()
        os._exit(0)
    survived = os.waitpid(child, 0)[1] == 0
    digest = DataFolder().history.totals()
    assert [(each.name, each.problem) for each in DataFolder().saves.list()] == [("same", "")]
    assert digest.stats.games - games in (0, 1) and not digest.damaged_lines
    games = digest.stats.games
    if survived:
        break
print(n)
"""


@unix_only
def test_a_kill_at_any_point_of_a_write_leaves_every_file_readable():
    assert 15 < int(subprocess.check_output([sys.executable, "-c", WRITER + KILLER])) < 999


def test_a_last_line_without_its_line_end_counts_once(history):
    history.append([record(X_WINS), record(DRAW)])
    history.path.write_text(history.path.read_text().rstrip())
    assert [totals(history)["games"], totals(history)["games"]] == [2, 2]

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from tests.storage.test_history import DRAW, X_WINS, record
from tests.support.games import names, play
from tests.support.program import run, run_json
from tests.support.screens import Driver
from tictactoe import Rules
from tictactoe.session.trainer import Trainer
from tictactoe.session.warnings import StorageWarnings
from tictactoe.storage import StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.records import Mode, dump_record
from tictactoe.storage.stats import BoardFilter

FORKED, BLIND = "A1 B1 B2 C3 A2 C2 A3", "A1 B2 B1 C3 C1"


def as_o(moves, size=3, **changes):
    game = record(X_WINS, x="casual", **changes)
    return replace(
        game, o="human", rules=Rules(size), moves=moves, outcome=play(moves, size).outcome
    )


def test_history_lists_every_ending_and_each_opens_by_its_id():
    Driver.playing().press("7 4 8 5 9 backspace 1 6 r 5 r")
    run("tournament --x random --o random --games 3")
    games = run_json("history")["games"]
    assert [(game["moves"], game["outcome"]) for game in games] == [
        ("B2", "abandoned"),
        ("A1 A2 B1 B2 A3 C2", "o_wins"),
        (X_WINS, "x_wins"),
    ]
    for game in games:
        assert names(DataFolder().find(game["id"].upper()).state.positions) == game["moves"]
    assert run_json("history --limit 1")["games"] == games[:1]
    assert len(run_json(f"analyze {games[-1]['id']}")["moves"]) == 5
    assert all(game["id"] in run("history").stdout for game in games)


def test_a_row_says_who_when_and_how():
    DataFolder().history.append([as_o(FORKED, id="abc", at="2026-03-01T10:30:00+00:00")])
    row = run("history", env={"TZ": "EET-2"}).stdout.split("\n")[1]
    assert row.split("  ") == ["abc", "2026-03-01 12:30", "casual v you", "3x3", "", "you lost"]


def test_no_list_shows_the_file_name_of_an_unfinished_game():
    driver = Driver.playing().press("5")
    listed = run("saves").stdout
    assert "unfinished-" not in listed + driver.press("l").view + Driver.loading().view
    run(f"saves delete {listed.split()[0]}")
    assert driver.kept == []


def test_an_id_means_the_ending_except_to_play_on():
    game_id = Driver.playing().press("7 4 8 5 9 u").game.id
    assert names(DataFolder().find(game_id).state.positions) == X_WINS
    assert Driver.loading(game_id).moves == "A1 A2 B1"


def test_past_games_are_found_without_reading_a_tournament():
    history = DataFolder().history
    for moves in (X_WINS, DRAW):
        history.append([record(moves)])
        history.append([record(DRAW, mode=Mode.TOURNAMENT) for _ in range(9)])
    # Only a reader that looks at the tournaments' lines could see this change.
    before = history.path.stat()
    history.path.write_text(history.path.read_text().replace('"tournament"', '      "play"'))
    os.utime(history.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [game.moves for game in history.latest(9)] == [DRAW, X_WINS]


def test_a_long_history_is_read_backwards_and_a_false_line_is_skipped(home):
    history = DataFolder().history
    records = [record(X_WINS) for _ in range(400)]
    history.append(records)
    assert history.latest(999) == records[::-1]
    with history.path.open("a") as file:
        file.write(dump_record(record(X_WINS)).replace("x_wins", "o_wins"))
    history.append([last := record(DRAW)])
    assert len(history.totals().skipped) == 1
    assert history.latest(2) == [last, records[-1]]


@pytest.mark.parametrize(
    "text", [f"1. {FORKED}\n", dump_record(as_o(FORKED)).replace("{", '{"seed":1,', 1)]
)
def test_a_file_that_holds_a_move_list_or_a_line_of_history(text):
    Path("game.txt").write_text(text)
    assert names(DataFolder().find("game.txt").state.positions) == FORKED


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (dump_record(as_o(FORKED)) * 2, "2 lines of games"), ("B2 B2", "Move 2")],
)
def test_a_file_that_holds_no_one_game(text, cause):
    Path("game.txt").write_text(text)
    with pytest.raises(StorageError, match=cause):
        DataFolder().find("game.txt")


def test_stats_shows_whether_you_are_improving():
    games = [*[BLIND] * 4, FORKED, FORKED, *[DRAW] * 4]
    DataFolder().history.append([as_o(moves) for moves in games])
    words = " ".join(run("stats").stdout.split())
    assert "Recent form L L L L L L D D D D" in words
    assert "Blunders a game 1.0 → 1.0 → 1.0 → 0.0 → 0.0 (each over 2 games)" in words
    assert "Commonest mistake missed a block: 4 of 6 blunders" in words
    assert run_json("stats")["practice"] == {"solved": 0, "due": 2}


def test_stats_and_history_keep_to_the_board_that_the_flags_name():
    DataFolder().history.append([as_o(FORKED), as_o("A1 B1 A2 B2 A3 B3 A4", 4)])
    for flags, games in (("--size 4", 1), ("--size 5", 0), ("--no-misere", 2)):
        stats = run_json(f"stats {flags}")
        losses = stats["agents"].get("human", {"losses": 0})["losses"]
        assert (stats["games"], len(stats["records"]), losses) == (games, games, games)
    assert [game["rules"]["size"] for game in run_json("history --size 3")["games"]] == [3]
    assert "from 3 to 9" in run("stats --size 12", status=2).stderr


def test_a_large_game_is_reviewed_when_it_ends_and_never_by_stats(home):
    moves = "A1 B1 A2 B2 A3 B3 A4"
    DataFolder().history.append([as_o(moves, 5)])
    assert Trainer(DataFolder(), StorageWarnings()).learning(BoardFilter()).unreviewed == 1
    (home / "history.jsonl").unlink()
    Driver.playing("heuristic", "human", play("A1 B1 A2 B2 A3", 5)).press("b 3")
    learning = Trainer(DataFolder(), StorageWarnings()).learning(BoardFilter())
    assert (learning.unreviewed, bool(learning.due)) == (0, True)
    (home / "reviews.json").write_text(json.dumps({"games": 1}))
    assert Trainer(DataFolder(), StorageWarnings()).learning(BoardFilter()).unreviewed == 1


def test_an_agents_name_is_only_text():
    DataFolder().history.append([record(X_WINS, o="a\u202eb.py:Bot")])
    assert "\u202e" not in run("stats").stdout + run("history").stdout

import json
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.storage.test_repositories import JSON
from tests.support.games import play
from tests.support.program import run
from tictactoe import GameError, Outcome, Player, Rules
from tictactoe.storage import Ending, Score
from tictactoe.storage.history import History
from tictactoe.storage.records import GameRecord, Mode, ScoreReset, dump_record, load_record
from tictactoe.storage.totals import Totals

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
    again = record(X_WINS, id=first.id, at="2027")
    assert [history.log(each) for each in (first, again, first, again)] == [True, False] * 2
    assert [each.repeat for each in history.endings(first.id)] == [False, True]
    history.append([record(DRAW, mode=Mode.TOURNAMENT, x="random")])
    assert (totals(history)["games"], totals(history)["records"][0]["wins"]) == (2, 0)
    assert history.latest(1)[0].moves == X_WINS


def test_totals_are_brought_up_to_date_without_reading_old_lines(history, monkeypatch):
    history.append([record(X_WINS) for _ in range(50)])
    with history.path.open("a") as file:
        file.write(dump_record(record(DRAW)))
    read = []
    monkeypatch.setattr(
        "tictactoe.storage.totals.load_record",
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_history_that_an_editor_saved(history, encoding):
    history.append([record(X_WINS), record(O_WINS)])
    history.path.write_bytes(
        history.path.read_text().replace("\n", "\r\n").rstrip().encode(encoding)
    )
    history.append([record(DRAW)])
    assert totals(history)["agents"]["human"] == {"wins": 1, "draws": 1, "losses": 1}
    assert not history.totals().skipped


def test_a_utf16_history_that_starts_with_an_empty_line(history, home):
    home.mkdir()
    history.path.write_text("\n" + dump_record(record(X_WINS)), encoding="utf-16")
    assert (totals(history)["games"], history.totals().skipped) == (1, {})


@pytest.mark.parametrize("zeros", [1, 3, 4])
def test_zeros_left_by_a_crash_are_not_taken_for_another_encoding(history, home, zeros):
    home.mkdir()
    lines = [dump_record(record(moves)).encode() for moves in (X_WINS, DRAW)]
    history.path.write_bytes(damaged := b"\0" * zeros + b"".join(lines))
    assert (totals(history)["games"], len(history.totals().skipped)) == (1, 1)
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


def mixed_records():
    tournament = [record(DRAW, id=f"run-{n}", mode=Mode.TOURNAMENT, x="mcts") for n in range(1, 13)]
    first = record(X_WINS, "human", id="a")
    again = replace(first, at="2027", repeat=True)
    return [first, ScoreReset("then"), *tournament, record(O_WINS, "human", id="a-1"), again]


@pytest.mark.parametrize("lines_in_backup", [3, 16])
@pytest.mark.parametrize("has_totals", [True, False])
def test_a_backup_that_is_merged_in_counts_once(history, home, lines_in_backup, has_totals):
    history.append(mixed_records())
    before, lines = (totals(history), history.latest(9)), history.path.read_text().splitlines(True)
    history.path.write_text("".join(lines + lines[:lines_in_backup]))
    if not has_totals:
        (home / "stats.json").unlink()
    assert (totals(history), history.latest(9)) == before
    assert (before[0]["games"], before[0]["two_player"]["o_wins"]) == (14, 1)


@given(st.lists(st.sampled_from(["a", "a-0", "a-01", "b-1", *(f"a-{n}" for n in range(1, 9))])))
def test_each_id_counts_once_in_any_order(ids):
    counted = Totals()
    for game_id in ids:
        counted.count(b"\n", record(DRAW, id=game_id))
    assert counted.stats.games == len(set(ids))


@pytest.mark.parametrize("command", ["stats", "history", "analyze"])
def test_a_line_from_a_newer_release_asks_for_an_upgrade(history, command):
    history.append([record(X_WINS), record(DRAW)])
    history.path.write_text(history.path.read_text().replace('"version":1', '"version":2', 1))
    warning = run(command).stderr
    assert ("upgrade" in warning, "delete" in warning, "damaged" in warning) == (True, False, False)


def test_a_last_line_without_its_line_end_counts_once(history):
    history.append([record(X_WINS), record(DRAW)])
    history.path.write_text(history.path.read_text().rstrip())
    assert [totals(history)["games"], totals(history)["games"]] == [2, 2]

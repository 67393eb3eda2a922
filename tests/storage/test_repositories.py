import json
import os
from dataclasses import replace
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import any_rules, games, play
from tests.support.program import run, run_json, unix_only
from tictactoe import Board, GameError, GameState, Player, Rules, abandon
from tictactoe.storage import (
    InMemoryGameRepository,
    JsonGameRepository,
    SavedGame,
    SaveExistsError,
    SaveNotFoundError,
    Score,
    StorageError,
)
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.saved_game import dump_game, load_game

GAME = SavedGame(
    play("B2 A1"), "human", "minimax:depth=4", "one", Score(1, 2, 3), True, 4.5, "2026-01-01"
)
OTHER = replace(GAME, id="two", saved_at="2026-01-02")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


@pytest.fixture(params=[InMemoryGameRepository, JsonGameRepository])
def repository(request):
    return request.param()


class TestTheContract:
    def test_save_load_list_delete(self, repository):
        assert repository.list() == []
        repository.save(GAME, "a")
        repository.save(OTHER, "b")
        assert repository.load("a") == GAME
        assert [(entry.name, entry.game) for entry in repository.list()] == [
            ("b", OTHER),
            ("a", GAME),
        ]
        repository.delete("b")
        assert repository.names() == ["a"]

    def test_a_bare_state_can_be_saved(self, repository):
        assert repository.load(repository.save(GAME.state)).state == GAME.state

    @pytest.mark.parametrize(
        "game",
        [
            SavedGame(GameState.from_board(Board.parse("XOX|XOO|OXX"))),
            SavedGame(GAME.state, id="My Game"),
            SavedGame(GAME.state, id="../ONE"),
            SavedGame(GAME.state, x="Alice", o="Minimax:Hard"),
            SavedGame(GAME.state, x="𠮷" * 40, o="𠮷" * 40),
        ],
    )
    def test_a_game_built_in_python_comes_back_equal(self, repository, game):
        assert repository.load(repository.save(game)) == game

    def test_a_game_with_no_time_is_given_one_so_the_newest_is_first(self, repository, monkeypatch):
        stopped_clock = Mock(now=Mock(return_value=datetime.now(UTC)))
        monkeypatch.setattr("tictactoe.storage.saved_game.datetime", stopped_clock)
        for name in "bca":
            repository.save(GAME.state, name)
        repository.save(replace(GAME, saved_at="2001-01-01"), "dated")
        assert [entry.name for entry in repository.list()] == ["a", "c", "b", "dated"]
        assert repository.load("dated").saved_at == "2001-01-01"

    def test_times_in_other_zones_are_listed_by_their_instant(self, repository):
        times = {"a": "09:00Z", "b": "12:00+05:30", "c": "08:00-0500", "d": "never"}
        for name, time in times.items():
            repository.save(replace(GAME, saved_at=f"2026-01-01 {time}"), name)
        assert [entry.name for entry in repository.list()] == ["c", "a", "b", "d"]

    def test_a_made_up_name_replaces_no_save(self, repository):
        later = replace(GAME, state=play("B2 A1 C3"))
        names = [repository.save(GAME), repository.save(later)]
        assert [repository.load(name) for name in names] == [GAME, later]

    def test_a_missing_save_suggests_the_nearest(self, repository):
        repository.save(GAME, "monday")
        for action in (repository.load, repository.delete):
            with pytest.raises(SaveNotFoundError, match="Did you mean 'monday'"):
                action("mondya")

    def test_only_the_same_game_is_overwritten_unasked(self, repository):
        repository.save(GAME, "a")
        repository.save(replace(GAME, state=play("B2 A1 C3")), "a")
        with pytest.raises(SaveExistsError):
            repository.save(OTHER, "A")
        repository.save(OTHER, "a", overwrite=True)
        assert repository.load("A") == OTHER

    def test_made_up_names_tell_the_players_and_do_not_collide(self, repository):
        first, second = repository.save(GAME), repository.save(OTHER)
        assert first.endswith("-human-vs-minimax-depth-4")
        assert (repository.load(first), repository.load(second)) == (GAME, OTHER)

    @pytest.mark.parametrize("name", ["game.v1", "Zoë 1", "50% [a]", "x" * 150])
    def test_names_work_as_typed(self, repository, name):
        assert repository.save(GAME, name) == name
        assert (repository.names(), repository.load(name)) == ([name], GAME)

    @pytest.mark.parametrize(
        "name", ["../x", "/x", "a\0b", "x" * 300, "", "..", "a\\b", "\x1b[2J", "last"]
    )
    def test_names_stay_inside_the_folder(self, repository, name, home):
        for action in (
            lambda: repository.save(GAME, name),
            lambda: repository.load(name),
            lambda: repository.delete(name),
        ):
            with pytest.raises(StorageError):
                action()
        assert not home.exists()


@given(
    games(), st.sampled_from(["none", "abandoned", "forfeited"]), st.floats(0, 1e6), st.booleans()
)
def test_any_game_survives(state, ending, elapsed, assisted):
    game = replace(GAME, state=state, elapsed=elapsed, assisted=assisted)
    if ending != "none" and not state.is_over:
        game = replace(
            game, state=abandon(state), ended_by=Player.O, forfeited=ending == "forfeited"
        )
    loaded = load_game(dump_game(game))
    assert loaded == game
    assert [move.timestamp for move in loaded.state.history] == [
        move.timestamp for move in state.history
    ]


@st.composite
def states_from_boards(draw):
    """Unlike a game that was played, one of these can go on past an early draw."""
    board = draw(games()).board
    return GameState.from_board(Board(board.cells, replace(board.rules, early_draw=True)))


NAMES = st.sampled_from(["human", "Human", "MCTS:simulations=9", "Bot.py:Bot"]) | st.text(
    st.characters(categories=["L", "N", "P", "Zs"]), max_size=70
)
ORDINARY_GAMES = st.builds(
    SavedGame,
    state=games() | games(unfinished=True).map(abandon),
    x=NAMES,
    o=NAMES,
    id=NAMES,
    score=st.builds(Score, *[st.integers(0, 10**6)] * 3),
    assisted=st.booleans(),
    elapsed=st.floats(0, 1e9),
)
ODD_FIELDS = {
    "state": states_from_boards()
    | any_rules().map(lambda rules: GameState(Board.empty(rules), Player.O)),
    "x": st.text() | st.integers(),
    "id": st.text() | st.integers() | st.none(),
    "score": st.builds(Score, st.integers()),
    "assisted": st.none() | st.integers(),
    "elapsed": st.floats(),
    "saved_at": st.text() | st.datetimes(),
    "forfeited": st.booleans(),
    "ended_by": st.sampled_from(Player),
}


@given(game=ORDINARY_GAMES)
def test_any_ordinary_game_is_accepted_and_comes_back_equal(repository, game):
    name = repository.save(game)
    assert repository.load(name) == game
    repository.delete(name)


@given(name=st.text(max_size=8) | st.sampled_from(["a.json.json", "a .json", " a", "é" * 101]))
def test_whatever_name_save_accepts_loads_and_is_listed(repository, name):
    try:
        stored = repository.save(GAME, name)
    except StorageError:
        assert repository.names() == []
    else:
        assert (repository.load(name), repository.load(stored)) == (GAME, GAME)
        assert repository.names() == [stored]
        repository.delete(stored)


@pytest.mark.parametrize("key", ODD_FIELDS)
@settings(max_examples=40)
@given(game=ORDINARY_GAMES, data=st.data())
def test_whatever_save_accepts_load_returns_equal(repository, key, game, data):
    game = replace(game, **{key: data.draw(ODD_FIELDS[key])})
    repository.save(GAME, "a", overwrite=True)
    try:
        repository.save(game, "a", overwrite=True)
    except StorageError:
        assert repository.load("a") == GAME
    else:
        assert repository.load("a") == game


PAST_AN_EARLY_DRAW = Board.parse("XOX|XOO|OXX", Rules(early_draw=True))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"state": GameState(GAME.state.board, Player.X)}, "GameState.from_board"),
        ({"state": GameState.from_board(PAST_AN_EARLY_DRAW)}, "Move 9: .* the game is over"),
        ({"elapsed": -1.0}, "elapsed must be a number of seconds"),
        ({"ended_by": Player.X}, "ended_by"),
        ({"id": 7}, "id must be a line of text"),
        ({"x": "a" * 1_000_000 + ".py"}, "over 1 MB"),
    ],
)
def test_a_game_that_no_file_can_hold_is_refused_with_the_cause(repository, changes, cause):
    with pytest.raises(StorageError, match=cause):
        repository.save(replace(GAME, **changes))
    assert repository.names() == []


def test_a_bot_is_saved_whatever_its_path_holds():
    folder, game = DataFolder(), replace(GAME, o="a\nb.py:Bot")
    folder.unfinished.keep(game)
    folder.saves.save(game)
    assert [entry.game.o for entry in folder.entries()] == ["a b.py:Bot"] * 2


def test_a_game_with_any_id_is_kept_while_it_is_played_and_counts_once():
    JsonGameRepository().save(SavedGame(play("A1 A2 B1"), id="My/Game"), "mine")
    run("play --load mine", "b2\n")
    for command, entries in (("--resume", "c1\n"), ("--load mine", "b2\nc1\n")):
        assert "X wins" in run(f"play {command}", entries).stdout
    stats = run("stats --json")
    assert (json.loads(stats.stdout)["games"], stats.stderr) == (1, "")
    assert [save["name"] for save in run_json("saves")["saves"]] == ["mine"]


def test_a_hidden_file_is_not_a_save(home):
    repository = JsonGameRepository()
    repository.save(GAME, "a")
    (home / "saves" / "._a.json").write_bytes(b"\0\5\x16\7Mac OS X")
    assert [entry.name for entry in repository.list()] == ["a"]


@given(st.binary(max_size=60) | JSON.map(lambda value: json.dumps(value).encode()))
def test_any_bytes_are_refused_clearly(home, data):
    (home / "saves").mkdir(parents=True, exist_ok=True)
    (home / "saves" / "a.json").write_bytes(data)
    with pytest.raises(StorageError, match=r"a\.json"):
        JsonGameRepository().load("a")


@given(st.data(), JSON)
def test_any_value_in_any_field_loads_or_is_refused(data, value):
    document = json.loads(dump_game(GAME))
    holder = data.draw(
        st.sampled_from([document, document["rules"], document["score"], document["moves"][0]])
    )
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    try:
        assert load_game(dump_game(loaded := load_game(json.dumps(document)))) == loaded
    except GameError as error:
        assert str(error).isprintable()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "upgrade tictactoe"),
        ('"size": 3', '"size": true', "rules.size must be a whole number"),
        ('"size": 3', '"size": ' + "9" * 5000, "not JSON that can be read"),
        ('"elapsed": 4.5', '"elapsed": NaN', "elapsed must be a number of seconds"),
        ('"elapsed": 4.5', '"elapsed": ' + "[" * 100_000, "not JSON that can be read"),
        ('"A1"', '"B2"', "Move 2: B2 is already taken"),
        ('"player": "O"', '"player": "X"', "Move 2: It is O's turn"),
        ('"in_progress"', '"x_wins"', "its moves lead to in_progress"),
        ('"human"', '"\\u001b[2J"', "x must be a line of text"),
        ('"one"', '"../one"', "id must be"),
        ("{", "{" + " " * 1_000_000, "over 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_save_is_explained_untouched_and_hides_no_other(home, old, new, message):
    repository = JsonGameRepository()
    repository.save(OTHER, "good")
    text = dump_game(GAME).replace(old, new, 1)
    (path := home / "saves" / "bad.json").write_text(text)
    good, bad = repository.list()
    assert good.game == OTHER
    assert message in bad.problem
    assert "\n" not in bad.problem
    with pytest.raises(SaveExistsError):
        repository.save(GAME, "bad")
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_files_as_editors_save_them(home, encoding):
    (home / "saves").mkdir(parents=True)
    text = (
        dump_game(GAME)
        .upper()
        .replace("TRUE", "true")
        .replace("FALSE", "false")
        .replace("NULL", "null")
    )
    (home / "saves" / "a.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert JsonGameRepository().load("a") == GAME


def test_spaces_typed_round_a_name_do_not_make_another_agent():
    assert load_game(dump_game(GAME).replace('"human"', '" Human "')) == GAME


def test_a_failed_write_leaves_the_old_file_whole(home, monkeypatch):
    def full_disk(_fd):
        raise OSError(28, "No space left on device")

    repository = JsonGameRepository()
    repository.save(GAME, "a")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(StorageError, match="No space left"):
        repository.save(OTHER, "a", overwrite=True)
    assert repository.load("a") == GAME
    assert [path.name for path in (home / "saves").iterdir()] == ["a.json"]


@unix_only
def test_saving_again_keeps_a_files_mode_and_a_link_to_it(home, tmp_path):
    repository = JsonGameRepository()
    repository.save(GAME, "a")
    (link := home / "saves" / "a.json").rename(target := tmp_path / "elsewhere.json")
    link.symlink_to(target)
    target.chmod(0o600)
    repository.save(OTHER, "a", overwrite=True)
    assert (link.is_symlink(), oct(target.stat().st_mode)[-3:]) == (True, "600")
    assert load_game(target.read_text()) == OTHER


def test_listing_reads_the_folder_once_however_long_the_names(monkeypatch):
    repository = JsonGameRepository()
    for number in range(3):
        repository.save(GAME, f"{'é' * 90}{number}")
    names = Mock(wraps=repository.names)
    monkeypatch.setattr(repository, "names", names)
    assert ([entry.game for entry in repository.list()], names.call_count) == ([GAME] * 3, 1)

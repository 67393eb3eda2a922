"""SGF, checked both ways against the independent library sgfmill."""

import json

import pytest
from hypothesis import given
from sgfmill import sgf

from tests.support.games import games, names, play
from tests.support.in_process import call, call_json
from tictactoe import NotationError, Player, Rules
from tictactoe.engine.sgf import read_sgf, write_sgf


def written(state, comment="", x="human", o="casual"):
    notes = [{"C": comment}] * (len(state.history) + 1)
    return write_sgf(state, x, o, notes, state.outcome.winner)


@given(games())
def test_every_game_and_its_rules_survive_a_round_trip(state):
    assert read_sgf(written(state)) == (state, ("human", "casual"), "")


def test_sgfmill_reads_what_is_written():
    comment = r"A ] and a \ and (;B[aa]) é"
    game = sgf.Sgf_game.from_string(written(play("B3 A1", 9, first=Player.O), comment))
    root, *moves = game.get_main_sequence()
    assert (root.get("GM"), game.get_size(), root.get("PB")) == (4, 9, "casual")
    # sgfmill counts rows from the bottom.
    assert [node.get_move() for node in moves] == [("b", (6, 1)), ("w", (8, 0))]
    assert (moves[0].get_raw("B"), moves[0].get("C")) == (b"bc", comment)


def test_the_main_line_of_what_sgfmill_writes_is_read():
    game = sgf.Sgf_game(size=7)
    game.get_root().set("GM", 4)
    for colour, point in (("b", (3, 3)), ("w", (6, 0)), ("b", (0, 6))):
        node = game.extend_main_sequence()
        node.set_move(colour, point)
        node.set("C", "not a move: ;W[bb]) \\" * 9)
        node.parent.new_child().set_move(colour, (1, 1))
    state, agents, note = read_sgf(game.serialise().decode())
    assert (names(state.positions), state.rules, agents, note) == (
        "D4 A1 G7",
        Rules(7, 5),
        None,
        "",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;GM[1]SZ[9];B[aa])", "it is Go"),
        ("(;SZ[9];B[aa])", "it is Go"),
        ("(;GM[3]SZ[8])", r"another game, GM\[3\]"),
        ("(;GM[4]SZ[15])", "15x15"),
        ("(;GM[4])", "15x15"),
        ("(;GM[4]SZ[9:7])", "9x7"),
        ("(;GM[4]SZ[9]RU[Renju])", "Renju"),
        ("(;GM[4]SZ[9]TT[k=five])", "does not state"),
        ("(;GM[4]SZ[9]AB[aa][bb])", "sets stones up"),
        ("(;GM[4]SZ[9];B[aa];B[bb])", "has just moved"),
        ("(;GM[4]SZ[9];B[aa]B[bb])", "two moves"),
        ("(;GM[4]SZ[9];B[aa];W[])", "may not pass"),
        ("(;GM[4]SZ[7];B[ah])", "no point"),
        ("(;GM[4]SZ[9];B[aa];W[aa])", "move 2.*already taken"),
        ("(;GM[4]SZ[9];B[aa]", "is missing"),
        ("(;GM[4]SZ[9];B[aa", "not SGF"),
        ("(;GM[4]SZ[9])(;GM[4]SZ[9])", "one game"),
        ("(;GM[4]SZ[3]RE[W+];B[aa];W[ab];B[ba];W[bb];B[ca])", "not what its moves lead to"),
    ],
)
def test_what_cannot_be_honoured_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_sgf(text)


def test_a_resignation_and_unknown_rules_get_a_note():
    note = read_sgf("(;GaMe[4]SZ[9]RU[House]RE[B+R];B[ee])").note
    assert "Read as 9x9, 5 in a row" in note and "unfinished" in note


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_analyze_writes_its_comments_and_opens_the_file_again(tmp_path, encoding):
    game = "--moves 'B2 A1 C3' --size 4 --k 3 --misere --first o"
    text = call(f"analyze {game} --format sgf").stdout
    (tmp_path / "game.sgf").write_text(text, encoding=encoding, newline="\r\n")
    report = json.loads(call(f"analyze {game} --json").stdout)
    assert call_json("analyze", "game.sgf") == report
    comments = [node.get("C") for node in sgf.Sgf_game.from_string(text).get_main_sequence()[1:]]
    assert all(map(str.startswith, comments, (move["explanation"] for move in report["moves"])))

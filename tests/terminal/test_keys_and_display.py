import io

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe import ansi
from tictactoe.terminal.display import Display
from tictactoe.terminal.events import Click, Key, Paste
from tictactoe.terminal.keys import KeyDecoder

CASES = [
    (b"\x1b[A\x1bOB", [Key("up"), Key("down")]),
    (b"\x1bOq\x1bOu\x1bOy\x1bOM", [Key("1"), Key("5"), Key("9"), Key("enter")]),
    (b"\x1b[5~\x1b[E\x1b[G", [Key("page"), Key("begin"), Key("begin")]),
    (b"\x1b[15~\x1b[1;5C\x1b[[A\x1bO2P\x1b[3$q", [Key("q")]),
    (b"\x1b[<0;12;7M\x1b[<0;12;7m\x1b[<64;1;1M\x1b[<2;5;5M", [Click(11, 6)]),
    (b"\x1b[M 55\x1b[M#55", [Click(20, 20)]),
    (b"\x1b]11;rgb:1234/5678\x07\x1bP1$r5\x1b\\\x1b5u", [Key("u")]),
    (b"\x1b[200~q5\x1b[A\x1b[201~h", [Paste("q5\x1b[A"), Key("h")]),
    (b"\xff\xc3(\x00\xc3\xab", [Key("("), Key("ë")]),
    (
        b"5\r7\n\x7f\t\x04",
        [Key(name) for name in ("5", "enter", "7", "enter", "backspace", "tab", "ctrl-d")],
    ),
    (b"\x1b\x1b[D", [Key("escape"), Key("left")]),
]


@pytest.mark.parametrize(("data", "events"), CASES)
def test_bytes_decode_the_same_however_they_are_split(data, events):
    for cut in range(len(data) + 1):
        decoder = KeyDecoder()
        assert decoder.feed(data[:cut]) + decoder.feed(data[cut:]) == events
        assert decoder.patience is None


def test_a_lone_escape_waits_briefly():
    decoder = KeyDecoder()
    assert (decoder.feed(b"\x1b"), decoder.patience, decoder.flush()) == ([], 0.1, [Key("escape")])
    assert (decoder.feed(b"\x1b[1;"), decoder.flush()) == ([], [])


@pytest.mark.parametrize(
    "rest", [b"[<0;12;7M", b"[M 55", b"[15~", b"Ou", b"[A", b"]11;rgb:12/34\x07", b"P1$r5\x1b\\"]
)
def test_a_sequence_whose_escape_came_early_is_dropped(rest):
    for cut in range(1 if rest[0] in b"[O" else 2, len(rest) + 1):
        decoder = KeyDecoder()
        assert decoder.feed(b"\x1b") + decoder.flush() == [Key("escape")]
        assert decoder.feed(rest[:cut]) + decoder.feed(rest[cut:] + b"\x1b[A") == [Key("up")]


@pytest.mark.parametrize(
    ("data", "event"),
    [(b"5", Key("5")), (b"P", Key("P")), (b"[200~5\x1b[201~", Paste("5")), (b"\x1b[A", Key("up"))],
)
def test_a_key_or_a_paste_after_the_escape_key_is_kept(data, event):
    decoder = KeyDecoder()
    decoder.feed(b"\x1b"), decoder.flush()
    assert decoder.feed(data) + decoder.feed(b"q") == [event, Key("q")]


@given(st.binary(max_size=40))
def test_noise_never_jams_the_decoder(noise):
    decoder = KeyDecoder()
    decoder.feed(noise)
    decoder.flush()
    assert decoder.feed(b"q") == [Key("q")]


RUNS = st.tuples(st.text("ab 棋", max_size=6), st.sampled_from(["", "1;31", "7"]))
FRAMES = st.lists(st.lists(RUNS, max_size=3), max_size=4).map(
    lambda lines: "\n".join("".join(ansi.styled(*run) for run in line) for line in lines)
)


def screen_after(*frames):
    stream, screen = io.StringIO(), pyte.Screen(40, 5)
    display = Display(stream)
    for frame in frames:
        display.show(frame)
    pyte.Stream(screen).feed(stream.getvalue())
    return [[screen.buffer[y][x] for x in range(40)] for y in range(5)]


@given(FRAMES, FRAMES)
def test_patching_gives_the_same_screen_as_painting(first, second):
    assert screen_after(first, second) == screen_after(second)


def test_only_what_changed_is_written():
    stream = io.StringIO()
    display = Display(stream)
    display.show("title\nclock 0:01")
    painted = stream.tell()
    display.show("title\nclock 0:01")
    display.show("title\nclock 0:02")
    assert stream.getvalue()[painted:] == "\x1b[2;10H2"

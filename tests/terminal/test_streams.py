"""The standard streams, as Windows gives them."""

import errno
import io
import sys

import pytest

from tictactoe.cli import main
from tictactoe.terminal import streams


@pytest.fixture
def redirect(monkeypatch):
    def redirect_to(output, entries=b""):
        monkeypatch.setattr(streams, "_ON_WINDOWS", True)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(entries), "cp1252"))
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, "cp1252"))
        return output

    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    return redirect_to


class ClosedPipe(io.BytesIO):
    """It fails once. After that the program would put the null device in its place."""

    has_failed = False

    def write(self, data):
        if not self.has_failed:
            self.has_failed = True
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)


def test_files_and_pipes_are_utf8(redirect, home):
    output = redirect(io.BytesIO(), "b2\nsave Zoë →\n".encode())
    assert main(["play", "--x", "human", "--o", "human"]) == 0
    assert "┌─────┬" in output.getvalue().decode()
    assert (home / "saves" / "Zoë →.json").exists()


def test_an_encoding_that_the_user_chose_is_kept(redirect, monkeypatch):
    output = redirect(io.BytesIO())
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    streams.prepare_streams()
    print("é→", end="", flush=True)
    assert output.getvalue() == b"\xe9>"


def test_a_closed_pipe_gives_a_quiet_exit(redirect, capsys):
    pipe = redirect(ClosedPipe())
    assert (main(["solve"]), pipe.has_failed, capsys.readouterr().err) == (0, True, "")


def test_a_bad_file_name_is_not_taken_for_a_closed_pipe(redirect):
    redirect(io.BytesIO())
    assert not streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_line_mode_reads_a_script_as_editors_save_it(encoding, line_end, home, monkeypatch, capsys):
    script = line_end.join(["b2", "a1", "save Zoë", ""]).encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script)))
    assert main(["play", "--x", "human", "--o", "human"]) == 0
    assert "Move 2: O played A1" in capsys.readouterr().out
    assert (home / "saves" / "Zoë.json").exists()

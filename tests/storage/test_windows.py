"""What Windows asks of files. Elsewhere, its behaviour is imitated."""

import errno
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.storage.test_repositories import GAME, OTHER
from tests.support.program import unix_only
from tictactoe.storage import JsonGameRepository, StorageError
from tictactoe.storage.files import locked
from tictactoe.storage.saved_game import dump_game

UNIX_ONLY_NAMES = [
    *("z:keep", "c:out", "keep:stream", "who won?", 'a"b', "<a>", "a|b", "*", "end."),
    *("CON", "nul.txt", "Com1", "LPT¹.a.b", "aux .x", "CONOUT$"),
]


@pytest.mark.parametrize("name", [*UNIX_ONLY_NAMES, "end .json", "NUL.json"])
def test_a_name_that_means_something_else_to_windows_is_refused_there(name, home, monkeypatch):
    monkeypatch.setattr("tictactoe.storage.repository._ON_WINDOWS", True)
    repository = JsonGameRepository()
    repository.save(GAME, "keep")
    with pytest.raises(StorageError, match="On Windows"):
        repository.save(OTHER, name, overwrite=True)
    for action in (repository.load, repository.delete):
        with pytest.raises(StorageError, match="On Windows"):
            action(name)
    assert [(entry.name, entry.game) for entry in repository.list()] == [("keep", GAME)]


@pytest.mark.parametrize("name", ["console", "COM10", "my.con", "nul 2", "a.b"])
def test_a_name_that_only_resembles_a_device_is_allowed(name, monkeypatch):
    monkeypatch.setattr("tictactoe.storage.repository._ON_WINDOWS", True)
    assert JsonGameRepository().save(GAME, name) == name


@unix_only
@pytest.mark.parametrize("name", UNIX_ONLY_NAMES)
def test_unix_keeps_those_names(name, home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / f"{name}.json").write_text(dump_game(GAME))  # As release 1.0 named it.
    repository = JsonGameRepository()
    assert [(entry.name, entry.game) for entry in repository.list()] == [(name, GAME)]
    repository.delete(name)
    assert repository.names() == []
    assert repository.load(repository.save(OTHER, name)) == OTHER
    assert [path.name for path in (home / "saves").iterdir()] == [f"{name}.json"]


def test_a_lock_keeps_others_waiting_until_its_block_ends(monkeypatch):
    with ExitStack() as holder:
        holder.enter_context(locked(Path("a")))
        monkeypatch.setattr("time.sleep", pause := Mock(side_effect=lambda _: holder.close()))
        with locked(Path("a")):
            assert pause.call_count == 1


# Windows says that a lock is taken by EACCES, Wine by no number; EINVAL is a drive with no locks.
@pytest.mark.parametrize(
    ("number", "calls"),
    [(errno.EACCES, "lock lock unlock"), (0, "lock lock unlock"), (errno.EINVAL, "lock")],
)
def test_windows_locks_with_msvcrt(number, calls, monkeypatch):
    msvcrt = Mock(LK_NBLCK="lock", LK_UNLCK="unlock")
    msvcrt.locking.side_effect = [OSError(number, ""), None, None]
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "msvcrt", msvcrt)
        windows.setattr(sys, "platform", "win32")
        with locked(Path("a")):
            pass
    assert [call.args[1] for call in msvcrt.locking.mock_calls] == calls.split()


@pytest.mark.parametrize("method", ["open", "replace", "unlink"])
def test_a_file_that_another_program_is_using_is_waited_for(method, monkeypatch):
    real, refused = getattr(Path, method), set()

    def busy_at_first(path, *arguments, **options):
        file = arguments[0] if method == "replace" else path
        if file.suffix == ".json" and file not in refused:
            refused.add(file)
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, *arguments, **options)

    repository = JsonGameRepository()
    monkeypatch.setattr("tictactoe.user_files._BUSY_FILE_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(Path, method, busy_at_first)
    assert repository.load(repository.save(GAME, "a")) == GAME
    repository.delete("a")
    assert (repository.names(), len(refused)) == ([], 1)

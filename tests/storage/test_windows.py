"""What Windows asks of files. Elsewhere, its behaviour is imitated."""

import sys

import pytest

from tests.storage.test_repositories import GAME, OTHER
from tictactoe.storage import JsonGameRepository, StorageError, names
from tictactoe.storage.game_format import dump_game

UNIX_ONLY_NAMES = [
    *("z:keep", "c:out", "keep:stream", "who won?", 'a"b', "<a>", "a|b", "*", "end."),
    *("CON", "nul.txt", "Com1", "LPT¹.a.b", "aux .x", "CONOUT$"),
]


@pytest.mark.parametrize("name", [*UNIX_ONLY_NAMES, "end .json", "NUL.json"])
def test_a_name_that_means_something_else_to_windows_is_refused_there(name, home, monkeypatch):
    monkeypatch.setattr(names, "_ON_WINDOWS", True)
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
    monkeypatch.setattr(names, "_ON_WINDOWS", True)
    assert JsonGameRepository().save(GAME, name) == name


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold these files")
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

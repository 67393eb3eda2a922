import compileall
import signal

import pytest
from hypothesis import HealthCheck, settings

import tictactoe
from tests.support.audits import shorten_audits
from tictactoe.terminal.signals import ENDING_SIGNALS

# Hundreds of tests start the program, and where Python may not cache, each would compile it all.
compileall.compile_dir(tictactoe.__path__[0], quiet=1)

# Under `nohup` or `&` the programs that the tests start would inherit these signals as ignored.
for number in signal.Signals:
    if number.name in ENDING_SIGNALS and signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    has_floor = item.nodeid.startswith(("tests/engine/", "tests/agents/", "tests/search/"))
    if has_floor and not item.get_closest_marker("slow"):
        item.add_marker("traced")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder. Every test has one of its own, and none sees the real home folder."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))  # Windows's name for it.
    monkeypatch.setenv("TICTACTOE_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("TICTACTOE_DEBUG", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


@pytest.fixture
def impatient_locks(monkeypatch):
    """A lock that is held is passed over at once."""
    monkeypatch.setattr("tictactoe.storage.files._LOCK_PATIENCE_SECONDS", 0)


@pytest.fixture
def short_audits(monkeypatch):
    shorten_audits(monkeypatch)

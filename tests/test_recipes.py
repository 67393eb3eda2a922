"""Each recipe in ARCHITECTURE.md, followed to the letter on a copy of the package."""

import json
import re
import shutil
from pathlib import Path

import pytest

import tictactoe
from tests.support.program import DATA, run
from tests.test_docs import blocks

TWO_PLAYERS = "play --x human --o human"


class Copy:
    def __init__(self, folder):
        self.package = shutil.copytree(Path(tictactoe.__file__).parent, folder / "tictactoe")

    def write(self, path, text):
        with (self.package / path).open("a", encoding="utf-8") as file:
            file.write(text)

    def insert(self, path, before, text):
        source = (self.package / path).read_text(encoding="utf-8")
        assert source.count(before) == 1
        (self.package / path).write_text(source.replace(before, text + before), encoding="utf-8")

    def run(self, command, entries="", **options):
        return run(command, entries, {"PYTHONPATH": str(self.package.parent)}, **options).stdout


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path / "copy")


NTH_CELL = """
from tictactoe.engine import available_moves

class NthCellAgent:
    def __init__(self, rng, skip):
        self.skip = skip

    def choose_move(self, state):
        return available_moves(state.board)[self.skip]
"""


def test_an_agent_with_an_option(copy, home):
    copy.write("agents/nth.py", NTH_CELL)
    copy.insert("agents/registry.py", "_DIFFICULTIES = {", "from .nth import NthCellAgent\n")
    row = 'AgentKind("nth", "skips some cells", NthCellAgent, (Count("skip", 1),)),'
    copy.insert("agents/registry.py", 'AgentKind("random"', row)
    assert "nth[:skip=N]" in copy.run("play --help")
    assert "skips some cells" in copy.run("play", "computer\n\n")
    assert "nth (X) played B1" in copy.run("play --x nth")
    assert "(X) played A2" in copy.run("play --x NTH:skip=3")
    (home / "config.toml").write_text("[nth]\nskip = 2")
    assert "nth (X) played C1" in copy.run("play --x nth")
    assert "nth:skip=2" in copy.run("saves --json")


SHOUTING = """
class ShoutingRenderer(Renderer):
    def render(self, state: GameState) -> str:
        return f"{state.board:compact}!!"

"""


def test_a_renderer_with_only_render(copy):
    copy.insert("rendering/renderers.py", "RENDERERS: ", SHOUTING)
    copy.insert("rendering/renderers.py", '"big": ', '"shouting": ShoutingRenderer, ')
    assert "...|.X.|...!!" in copy.run(f"{TWO_PLAYERS} --renderer shouting", "b2\nm\n")
    assert "...|...|...!!" in copy.run('analyze --moves "A1" --misere --renderer shouting')
    assert "shouting" in copy.run("solve --help")


def test_a_key(copy):
    method = 'def greet(self):\n        self.say("Good luck!")\n\n    '
    copy.insert("session/screens/play.py", "def restart(", method)
    command = 'Command("greet", ("z",), "Be polite", self.greet), '
    copy.insert("session/screens/play.py", 'Command("hint"', command)
    transcript = copy.run(TWO_PLAYERS, "z\ngreet\nhelp\n")
    assert (transcript.count("Good luck!"), transcript.count("Be polite")) == (2, 1)


def test_a_screen(copy):
    [source] = blocks("python", ["ARCHITECTURE.md"])
    copy.write("session/screens/corner.py", source)
    copy.write("session/screens/watch.py", "from .corner import CornerScreen")
    opener = 'Command("corner", (), "", lambda: self.session.open(CornerScreen(self.session))), '
    copy.insert("session/screens/watch.py", 'Command("pause"', opener)
    transcript = copy.run("watch --paused", "corner\nhelp\n\nb2\n")
    assert re.search("Lose 6.*play, Enter +Play on as O.*O. played B2", transcript, re.DOTALL)


HELLO = '''"""Say hello."""
EXAMPLES = "tictactoe hello you"

def configure(parser):
    parser.add_argument("who")

def run(args):
    print("Hello,", args.who, args.size)
    return 0
'''


def test_a_subcommand(copy):
    copy.write("cli/commands/hello.py", HELLO)
    copy.insert("cli/parser.py", '"stats": "', '"hello": "say hello", ')
    assert copy.run("--size 4 hello you") == "Hello, you 4\n"
    assert "say hello" in copy.run("--help")


def test_a_stored_field(copy, home):
    copy.insert("storage/saved_game.py", "forfeited: bool", 'mood: str = "calm"\n    ')
    copy.insert("storage/saved_game.py", '"elapsed": game', '"mood": game.mood, ')
    reading = 'mood=fields.text("mood") if "mood" in fields else "calm", '
    copy.insert("storage/saved_game.py", "elapsed=fields", reading)
    copy.write("storage/files.py", "FORMAT_VERSION += 1\n")
    shutil.copytree(DATA / "version1", home)
    assert json.loads(copy.run("stats --json"))["games"] == 5
    copy.run("play --load midgame", "save again\n")
    saved = json.loads((home / "saves" / "again.json").read_text())
    assert (saved["version"], saved["mood"]) == (2, "calm")
    assert "upgrade" in run("play --load again", status=1).stderr

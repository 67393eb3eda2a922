"""What the docs show is run, and what they list is held to the code."""

import doctest
import re
import shlex
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.bots import write
from tests.support.budget import limit_search
from tests.support.games import names, play
from tests.support.program import run, run_json, unix_only
from tictactoe import Board, parse_moves
from tictactoe.cli.config import read_config
from tictactoe.cli.parser import COMMANDS
from tictactoe.search import solve
from tictactoe.search.selective.estimate import expected_score
from tictactoe.search.selective.search import Search
from tictactoe.search.selective.shapes import estimate, odds
from tictactoe.storage import SavedGame
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.records import GameRecord, load_record
from tictactoe.storage.saved_game import load_game

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in pages for block in pattern.findall(text_of(page))]


def shown_commands():
    examples = [import_module(f"tictactoe.cli.commands.{name}").EXAMPLES for name in COMMANDS]
    lines = [line for block in blocks("sh") + examples for line in block.splitlines()]
    return sorted({shlex.join(shlex.split(line, comments=True)[1:]) for line in lines})


def write_the_bots():
    """The first is `bot.py`. The others name their files in a comment."""
    first, *others = blocks("python", ["bots.md"]) + blocks("perl")
    write("bot.py", first)
    for source in others:
        write(source.partition("\n")[0].removeprefix("# "), source)


@pytest.mark.parametrize("command", shown_commands())
@pytest.mark.usefixtures("short_audits")
def test_every_command_in_the_docs_and_the_help_runs(command, monkeypatch):
    if "bridge.py" in command and not shutil.which("perl"):
        pytest.skip("the other language is Perl")
    limit_search(monkeypatch, 8_000)
    write_the_bots()
    folder, game = DataFolder(), SavedGame(play("B2 A1"))
    folder.saves.save(game, "my-save")
    folder.unfinished.keep(game)
    folder.history.append([GameRecord.of(SavedGame(play("A1 A2 B1 B2 C1")), "now")])
    if command.startswith("analyze games.jsonl"):
        run("tournament --x random --o random --games 9 --games-out games.jsonl")
    done = run(command + " --delay 0" * command.startswith("watch"))
    assert done.stdout
    assert not done.stderr
    assert not re.search(r"\d forfeit|it raised|it returned", done.stdout)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split("\n")[0])
def test_shown_output_is_real(block):
    command, _, output = block.partition("\n")
    assert run(command.removeprefix("$ tictactoe ")).stdout == output


def test_the_python_examples_run(capsys):
    for example in blocks("python", ["api.md"]):
        exec(example, {})
    assert capsys.readouterr().out.count("|") == 2


def test_the_prompt_examples_are_real():
    for block in blocks("pycon"):
        example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
        assert doctest.DocTestRunner().run(example).failed == 0


def test_the_learner_prints_what_is_shown(capsys):
    exec(blocks("python", ["q-learning.md"])[0], {})
    assert [capsys.readouterr().out] == blocks("text", ["q-learning.md"])


def test_the_openspiel_recipe():
    pytest.importorskip("pyspiel", reason="it comes with the extra `bench`")
    write_the_bots()
    answer = run_json(
        "tournament --x spiel.py:Search:simulations=500 --o random --games 5 --seed 1"
    )
    assert (answer["pairings"][0]["forfeits"], answer["pairings"][0]["x_wins"] > 3) == (0, True)


ENGINE = """\
import sys
for line in sys.stdin:
    if line.startswith("START"):
        size = int(line.split()[1])
        print("MESSAGE ready", "OK", sep="\\n", flush=True)
        is_cleared = True
    elif line.startswith("RESTART"):
        is_cleared = not print("OK", flush=True)
    elif line.startswith("BOARD"):
        assert is_cleared
        is_cleared = False
        stones = [line.strip().split(",") for line in iter(sys.stdin.readline, "DONE\\n")]
        assert [owner for *_, owner in stones[::-1]] == ["21"[n % 2] for n in range(len(stones))]
        taken = [(int(x), int(y)) for x, y, _ in stones]
        x, y = next((x, y) for x in range(size) for y in range(size) if (x, y) not in taken)
        print("DEBUG thinking", "SUGGEST " * (y % 2) + f"{x},{y}", sep="\\n", flush=True)
"""


@unix_only
def test_the_gomocup_recipe_with_an_engine_that_fills_the_first_column():
    write_the_bots()
    Path(write("engine", f"#!{sys.executable}\n{ENGINE}")).chmod(0o755)
    bot = "gomocup.py:program=./engine"
    flags = "--size 9 --games 2 --swap --seed 1 --games-out games"
    answer = run_json(f"tournament --x {bot} --o random {flags}")
    assert [each["forfeits"] for each in answer["pairings"]] == [0, 0]
    assert [move["move"] for move in run_json("analyze games 1")["moves"][:3:2]] == ["A1", "A2"]


@pytest.mark.parametrize(
    ("heading", "read", "own"),
    [("Boards", Board.parse, "X.O|.X.|O.."), ("Move lists", parse_moves, "B2 A1 C3")],
)
def test_the_spellings_shown_are_the_same(heading, read, own):
    table = text_of("notation.md").partition(f"## {heading}\n")[2].split("\n\n")[1]
    examples = re.findall("`([^`]+)`", table)
    assert len(examples) > 5
    assert [text for text in examples if read(text) != read(own)] == []


def test_the_file_examples_load():
    assert names(load_game(blocks("json")[0]).state.positions) == "B2 A1"
    assert len([load_record(line.encode()) for line in blocks("jsonl")[0].splitlines()]) == 2
    Path("config.toml").write_text(blocks("toml")[0])
    assert len(read_config(Path("config.toml"), pytest.fail)) == 12


@pytest.mark.parametrize("package", ["", ".agents", ".arena", ".coach", ".rendering", ".storage"])
def test_every_exported_name_is_documented(package):
    for name in import_module(f"tictactoe{package}").__all__:
        assert re.search(rf"`{name}\b", text_of("api.md")), name


@pytest.mark.parametrize("opening", ["A1", "B1", "B2"])
def test_the_replies_that_hold_come_from_the_solver(opening):
    assert f"| {opening} | {names(solve(play(opening).board).best)} |" in text_of("coach.md")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_listed(command):
    listed = re.sub(r"--\[no-\]([-a-z]+)", r"--\1 --no-\1", "".join(map(text_of, PAGES)))
    flag = re.compile(r"--[a-z][-a-z]*")
    assert set(flag.findall(run(f"{command} --help").stdout)) <= set(flag.findall(listed))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = PAGES[page].parent / (path or page)
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_worked_position_is_real():
    board, text = play("E5 F4 D5 E6", 9).board, text_of("ALGORITHMS.md")
    rows = blocks("text", ["ALGORITHMS.md"])[0].splitlines()[1:]
    assert "".join(row[1:] for row in rows).replace(" ", "") == board.text[27:54]
    reader = Search(board.rules).reader
    assert (41, 0, "2223") in reader.patterns(board.text) and "at F5 is `2223`" in text
    shapes = reader.read(board.text)
    (win, loss), appeals = odds(shapes, 0), reader.unpack(shapes, 0)[-1]
    assert f"here {win:.2f} and {loss:.3f}" in text
    assert f"= {expected_score(estimate(shapes, 0)):.0%} before" in text
    assert f"{max(appeals)} for C5, and {appeals[30]} for D4" in text
    assert f"D4 costs {12 + appeals[38] - appeals[30]}" in text
    best = solve(board).candidates[0]
    assert f"plays {best.move} but lowers X's estimate to {best.estimate:.0%}" in text

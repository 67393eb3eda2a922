import ast
from pathlib import Path

import pytest

from tictactoe import session
from tictactoe.session.commands import Command, CommandRegistry
from tictactoe.session.runtime import launch  # noqa: F401
from tictactoe.session.screen import Screen
from tictactoe.session.screens import questions  # noqa: F401

FOLDER = Path(session.__file__).parent
ORDER = [
    *(
        "view_settings",
        "choices",
        "effects",
        "jobs",
        "events",
        "match",
        "commands",
        "screen",
        "update",
    ),
    *("pieces", "screens", "runtime"),
]


def test_each_screen_subclasses_only_screen():
    assert len(Screen.__subclasses__()) == len(list(FOLDER.glob("screens/[!_]*.py")))
    for screen in Screen.__subclasses__():
        assert (screen.__bases__, screen.__subclasses__()) == ((Screen,), [])


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("[!_]*.py")), ids=lambda path: path.stem)
def test_each_part_imports_only_earlier_ones(path):
    part = path.relative_to(FOLDER).with_suffix("").parts[0]
    allowed = ORDER[: ORDER.index(part) + (0 if part == "screens" else 1)]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tictactoe.session"):
            assert [*node.module.split("."), node.names[0].name][2] in allowed


@pytest.mark.parametrize(
    ("name", "key"), [("redo", "u"), ("undo", "z"), ("u", "z"), ("clear", "c")]
)
def test_a_key_or_a_word_cannot_mean_two_things(name, key):
    undo, other = Command("undo", ("u",), "", Screen.stay), Command(name, (key,), "", Screen.stay)
    with pytest.raises(ValueError, match="belongs to both"):
        CommandRegistry(undo, other, reserved="abc")

from importlib import import_module

import pytest

from tests.test_docs import text_of
from tictactoe.session.keybindings import Command, CommandRegistry
from tictactoe.session.screen import Screen


@pytest.mark.parametrize(
    ("page", "screen"),
    [
        ("README.md", "play"),
        ("playing.md", "watch"),
        ("coach.md", "replay"),
    ],
)
def test_the_docs_list_the_keys_in_the_registry(page, screen):
    rows = []
    for command in import_module(f"tictactoe.session.screens.{screen}").COMMANDS:
        word = "" if command.full_screen_only else f" `{command.name}`"
        key = f" `{command.key_label}`" if command.keys else ""
        rows.append(f"|{key} |{word} | {command.summary} |")
    assert "\n".join(["|---|---|---|", *rows, "\n"]) in text_of(page) + "\n"


@pytest.mark.parametrize(
    ("name", "key"), [("redo", "u"), ("undo", "z"), ("u", "z"), ("clear", "c")]
)
def test_a_key_or_a_word_cannot_mean_two_things(name, key):
    undo, other = Command("undo", ("u",), "", Screen.stay), Command(name, (key,), "", Screen.stay)
    with pytest.raises(ValueError, match="belongs to both"):
        CommandRegistry(undo, other, reserved="abc")

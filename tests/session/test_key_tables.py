from importlib import import_module

import pytest

from tests.test_docs import text_of


@pytest.mark.parametrize(
    ("page", "screen"),
    [
        ("README.md", "play"),
        ("playing.md", "watch"),
        ("coach.md", "replay"),
        ("coach.md", "practice"),
    ],
)
def test_the_docs_list_the_keys_in_the_registry(page, screen):
    rows = []
    for command in import_module(f"tictactoe.session.screens.{screen}").COMMANDS:
        word = "" if command.full_screen_only else f" `{command.name}`"
        rows.append(f"| `{command.key_label}` |{word} | {command.summary} |")
    assert "\n".join(["|---|---|---|", *rows, "\n"]) in text_of(page) + "\n"

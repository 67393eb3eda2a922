import pytest

from tests.support.screens import Driver
from tests.test_docs import text_of
from tictactoe.session.keybindings import Command, CommandRegistry


@pytest.mark.parametrize(
    ("page", "x", "keys"),
    [("README.md", "human", ""), ("playing.md", "random", ""), ("coach.md", "human", "v")],
)
def test_the_docs_list_the_keys_in_the_registry(page, x, keys):
    rows, driver = [], Driver.playing(x, x).press(keys and f"7 4 8 5 9 {keys}")
    for command in driver.screen.commands:
        word = "" if command.full_screen_only else f" `{command.name}`"
        key = f" `{command.key_label}`" if command.keys else ""
        rows.append(f"|{key} |{word} | {command.summary} |")
    assert "\n".join(["|---|---|---|", *rows, "\n"]) in text_of(page) + "\n"


@pytest.mark.parametrize(
    ("name", "key"), [("redo", "u"), ("undo", "z"), ("u", "z"), ("clear", "c")]
)
def test_a_key_or_a_word_cannot_mean_two_things(name, key):
    undo, other = Command("undo", ("u",), "", print), Command(name, (key,), "", print)
    with pytest.raises(ValueError, match="belongs to both"):
        CommandRegistry(undo, other, reserved="abc")

"""The commands on a game that several screens share."""

from collections.abc import Callable
from dataclasses import replace

from tictactoe.session.commands import Command
from tictactoe.session.effects import Load, Save, Step
from tictactoe.session.match import Match
from tictactoe.session.pieces.dialogs import Question, TextPrompt
from tictactoe.session.screen import AnyScreen
from tictactoe.storage.repository import SaveEntry


def review_command(review: Callable[[AnyScreen], Step[AnyScreen]]) -> Command[AnyScreen]:
    """`v`."""
    return Command("review", ("v",), "Review the finished game with the coach", review)


def save_command(match_of: Callable[[AnyScreen], Match]) -> Command[AnyScreen]:
    """`s`, which asks for a name; in line mode the name can follow the word."""

    def save_as(screen: AnyScreen, name: str) -> Step[AnyScreen]:
        return screen.stay(match_of(screen).save(name or None))

    def ask_for_name(screen: AnyScreen) -> Step[AnyScreen]:
        return screen.ask(TextPrompt("Save as (Enter alone makes up a name)", save_as))

    return Command("save", ("s",), "Save the game by name", ask_for_name, save_as)


def confirm_overwrite(screen: AnyScreen, save: Save) -> Step[AnyScreen]:
    """Ask before a save replaces other moves."""
    question = f"Another game is saved as '{save.name}'. Overwrite it?"
    return screen.ask(Question(question, lambda asked: asked.stay(replace(save, overwrite=True))))


def carry_on(screen: AnyScreen, unfinished: SaveEntry | None) -> Step[AnyScreen]:
    """Resume the newest unfinished game."""
    if unfinished is None:
        return screen.say("There is no unfinished game.")
    return screen.stay(Load(unfinished.reference))

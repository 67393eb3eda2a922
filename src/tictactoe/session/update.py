"""The one function that takes any screen and any event to the next screen."""

from dataclasses import replace

from tictactoe.errors import did_you_mean
from tictactoe.session.effects import Quit, Step
from tictactoe.session.events import Event, Failed, Line, Noticed, Placed, RowClicked, Tick, Warned
from tictactoe.session.screen import AnyScreen, Screen
from tictactoe.terminal.events import Click, Closed, Interrupt, Key, Paste, Resize


def update(screen: AnyScreen, event: Event) -> Step[AnyScreen]:
    """The screen after an event, and the effects that it calls for."""
    settings = screen.settings
    match event:
        case Tick(seconds):
            # Line mode has printed the notice by now, and must not print it again.
            return (screen.before_input() if settings.line_mode else screen).tick(seconds)
        case Resize(width, height):
            return replace(screen, settings=replace(settings, width=width, height=height)).stay()
        case Closed(status):
            return screen.stay(Quit(status))
        case Interrupt():
            return screen.interrupt()
        case Noticed(message):
            return screen.say(f"{screen.notice} {message}".strip())
        case Warned(message):
            return replace(screen, warning=message).say(message)
        case Failed(message):
            return replace(screen, notice=message).react(event)
        case Key() | Line() | Paste() if screen.dialog:
            return screen.dialog.answer(replace(screen, dialog=None, notice=""), event)
        case Click(x, y):
            return _on_click(screen, x, y)
        case Key() | Line() | Paste() | Placed():
            return _on_input(screen.before_input(), event)
    return screen.react(event)


def _on_click(screen: AnyScreen, x: int, y: int) -> Step[AnyScreen]:
    composite, panes = screen.settings.composite, screen.shown_panes()
    if place := composite.row_under(screen.state, panes, x, y):
        cleared = replace(screen, dialog=None, notice="")
        return (
            screen.dialog.click(cleared, place[0])
            if screen.dialog
            else cleared.react(RowClicked(*place))
        )
    cell = (
        None if screen.dialog else composite.cell_under(screen.state, screen.overlay(), panes, x, y)
    )
    return update(screen, Placed(cell)) if cell else screen.stay()


def _on_input(screen: AnyScreen, event: Key | Line | Paste | Placed) -> Step[AnyScreen]:
    match event:
        case Paste():
            return screen.say("Pasted text is ignored.")
        case Placed():
            return screen.intercept(event) or screen.stay()
        case Key():
            return _on_key(screen, event)
        case Line(""):
            return _on_key(screen, Key("enter"))
    if found := screen.commands.for_entry(event.text):
        command, argument = found
        return command.run_with(screen, argument) if command.run_with else command.run(screen)
    return screen.say(unknown_entry(screen, event.text))


def _on_key(screen: AnyScreen, key: Key) -> Step[AnyScreen]:
    if step := screen.intercept(key):
        return step
    if command := screen.commands.for_key(key.name):
        return command.run(screen)
    if screen.settings.line_mode or not key.text.isascii() or key.name in ("page", "begin"):
        return screen.stay()
    return screen.say(f"{key.text!r} does nothing here. Press ? for the keys.")


def unknown_entry(screen: Screen, entry: str) -> str:
    """The reply to a line that is no command."""
    names = [command.name for command in screen.commands if not command.full_screen_only]
    advice = did_you_mean(entry.split()[0], names) or " Type help for the list."
    over = "The game is over, and " if screen.state.is_over else ""
    return f"{over}{entry[:20]!r} is not a command.{advice}"

"""The list of boards to choose from, for line mode's set-up, practice and the analysis board."""

import re
from collections.abc import Callable

from tictactoe.engine import NotationError, Rules
from tictactoe.reports.history import short_rules
from tictactoe.session.dialogs import Menu

BOARD_QUESTION = "Which board? (or type one, as in 6x6 k=4 misere)"
_LISTED_BOARDS = {
    Rules(3): "the classic",
    Rules(4, 3): "the starter can force a win",
    Rules(4, 4): "four in a row",
    Rules(5, 4): "Gomoku-lite: rich, and still solved; a good game",
    Rules(5, 5): "five in a row",
    Rules(7, 5): "beyond perfect play",
    Rules(9, 5): "the largest; a good game",
    Rules(3, misere=True): "three in a row loses",
    Rules(4, 3, misere=True): "three in a row loses",
}


def listed_boards(current: Rules) -> dict[str, str]:
    """Return the name and the description of each board on the list, the `current` one included."""
    boards = {short_rules(rules): about for rules, about in _LISTED_BOARDS.items()}
    return boards | {short_rules(current): boards.get(short_rules(current), "from your settings")}


def board_menu(current: Rules, choose: Callable[[Rules], None]) -> Menu:
    """Return a menu that calls `choose` with the rules of a listed or a typed board."""
    boards = listed_boards(current)
    selected = list(boards).index(short_rules(current))
    return Menu(BOARD_QUESTION, [*boards.items()], lambda name: choose(parse_board(name)), selected)


def parse_board(answer: str) -> Rules:
    """Return the rules that a typed answer such as `6x6 k=4 misere` describes."""
    pattern = r"([0-9]{1,2}) ?x ?\1(?: +k ?= ?([0-9]{1,2}))?( +mis[eè]re)?"
    if not (found := re.fullmatch(pattern, answer.lower())):
        raise NotationError(
            f"{answer[:20]!r} is not a board: give a number from the list, or one like 6x6 k=4."
        )
    size, k, misere = found.groups()
    return Rules(int(size), int(k) if k else None, bool(misere))

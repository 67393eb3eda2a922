"""What a text says besides its cells: the rules, the side to move and the result.

These stand in a caption, or in the keys of a JSON object. Each is honoured, or the text is refused.
Patterns here and in the other readers are strings, so that `re` compiles only those that are used.
"""

import json
import re
from collections.abc import Callable
from typing import Any

from tictactoe import ansi
from tictactoe.engine.player import Player
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE, Rules
from tictactoe.errors import NotationError

LONGEST_TEXT = 20_000
SIZES = range(MIN_SIZE, MAX_SIZE + 1)

# Builds the rules to read by. Those that the text states are its keyword arguments.
RulesMaker = Callable[..., Rules]

_NUMBERS = {str(number): number for number in SIZES}
_SWITCHES = {"true": True, "false": False}
_SIDES = {"x": Player.X, "o": Player.O}
_VALUES: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("size", "k"), _NUMBERS),
    **dict.fromkeys(("misere", "early_draw"), _SWITCHES),
    **dict.fromkeys(("first", "to_move"), _SIDES),
}
# How JSON objects spell each claim, without capitals and punctuation.
_KEYS = {
    "rules": "rules|variant",
    "size": "(board|grid)?size|width|height",
    "k": "k|winlength|inarow|connect",
    "misere": "mis[eè]re",
    "early_draw": "earlydraw",
    "first": "(first|start|starting)player|first|starts|starter",
    "to_move": "(side|player)?to(move|play)|(next|current|active|whose)?(player|turn|side)|next",
    "result": "outcome|result|winner",
}
# What a caption may say, and the claims that each phrase makes.
_PHRASES = {
    r"\b([3-9])x\1\b": r"size=\1",
    r"\b([0-9]) in a row loses": r"k=\1 misere=true",
    r"\b([0-9]) in a row": r"k=\1 misere=false",
    r"^mis[eè]re$|: [xo] made a line": "misere=true",
    r": no line is possible": "early_draw=true",
    r"\b(?:player )?([xo])(?: to move| to play|'s turn|'s move)": r"to_move=\1",
    r"\b(?:turn|to move|next|(?:next |current )?player): ([xo])\b": r"to_move=\1",
    r"^move [0-9]+: x played [a-i][1-9]": "to_move=o",
    r"^move [0-9]+: o played [a-i][1-9]": "to_move=x",
    r"\b(?:player )?([xo]) (?:wins|won)\b": r"result=\1_wins",
    r"(?:^|[·.:] )draw\W*$": "result=draw",
}
# The lines that `solve` prints under a board, and a Markdown code fence. They state nothing.
REPORT_LINE = r"""(?xi) (
      result:[ ]{2,4}(win[ ]in|lose[ ]in|draw|not[ ]proven).* | estimate:[ ]+~[0-9]+%[ ]for[ ][xo]
    | search:[ ].*(cache[ ]hits?|book|search) | \#[1-3][ ][a-i][1-9][ :].*
    | (best:|guess:|line:|[ ]{8})([ ]+[a-i][1-9])+ | ([a-i][1-9]:[wld?][-+<=0-9]*[ ]?)+
    | a[ ]number[ ]counts.* | w[ ]win,[ ]l[ ]loss.* | ```[a-z]*
) [ ]*"""


class Claims:
    """Collects what a text states, and the `notes` that tell the user how it was read."""

    def __init__(self) -> None:
        self.stated: dict[str, Any] = {}
        self.results: list[str] = []
        self.notes: list[str] = []
        self.final_board = ""  # The text of a board that a JSON object gives beside its moves.

    def add(self, key: str, value: object, written_as: str = "") -> None:
        """Record a rule, "to_move" or a "result". Refuse a value that is wrong, or a second one."""
        word = str(value).lower()
        if key == "result":
            self.results.append(word)
        elif word not in (values := _VALUES[key]):
            allowed = ", ".join(values)
            raise NotationError(f"{written_as or key} must be one of {allowed}, not {word[:20]!r}.")
        elif self.stated.setdefault(key, values[word]) != values[word]:
            raise NotationError(f"The text gives {key} as both {self.stated[key]} and {value}.")

    def rules(self, make_rules: RulesMaker, marks: int) -> Rules:
        """Return the rules of a position that has this many `marks`, if they bear the text out."""
        if side := self.stated.pop("to_move", None):
            self.add("first", side.opponent if marks % 2 else side)
        rules = make_rules(**self.stated)
        for key, value in self.stated.items():
            if (given := getattr(rules, key)) != value:
                raise NotationError(f"The text needs {key}={value}, but the rules have {given}.")
        return rules

    def require_outcome(self, first: Player, *possible: str) -> None:
        """Refuse any stated result that is none of the `possible` outcomes."""
        for result in self.results:
            if _outcomes_meant(result, first).isdisjoint(possible):
                raise NotationError(
                    f"The text gives the result {result[:20]!r}, but the outcome is {possible[0]}."
                )


def _outcomes_meant(result: str, first: Player) -> set[str]:
    """Return the values of `Outcome` that a written result could stand for."""
    if result in ("negative", "false"):  # The UCI data set says only whether X has won.
        return {"o_wins", "draw", "in_progress"}
    if result in ("", "none"):  # Nobody has won.
        return {"draw", "in_progress"}
    if winner := re.fullmatch("([xo])(?:[ _](?:wins|won))?", result):
        return {f"{winner[1]}_wins"}
    winners = {"1-0": first, "0-1": first.opponent, "positive": Player.X, "true": Player.X}
    if result in winners:
        return {f"{winners[result].lower()}_wins"}
    return {"draw" if result in ("1/2-1/2", "tie") else result}


def given_rules(rules: Rules | None) -> RulesMaker:
    """Return the maker for a caller's `rules`. Without any, the text decides."""
    if not isinstance(rules, Rules | None):
        raise TypeError(f"The rules are a Rules, as in Rules(size=4), not {type(rules)}")
    return Rules if rules is None else lambda **_: rules


def plain(text: str) -> str:
    """Return `text` without colours and byte order marks, and with plain spaces and line ends."""
    text = ansi.STYLE.sub("", text).replace("\ufeff", "").replace("\N{NO-BREAK SPACE}", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def content(text: str, key: str, claims: Claims) -> str:
    """Return `text` made plain or, if it is a JSON object, the text of its "board" or "moves"."""
    text = plain(text)
    # The analysis of a long game is over the limit, so there only the moves count towards it.
    if re.match(r'\s*\{\s*"', text) and (key == "moves" or len(text) <= LONGEST_TEXT):
        try:
            text = _object_content(json.loads(text, object_pairs_hook=_fields), key, claims)
        except (ValueError, RecursionError):
            raise NotationError("That is not one valid JSON object.") from None
    if len(text) > LONGEST_TEXT:
        raise NotationError(
            f"That is over {LONGEST_TEXT:,} characters, too long to be a board or a move list."
        )
    if is_sgf(text):
        raise NotationError("That is SGF: save it in a file, and give that to analyze or replay.")
    return text


def is_sgf(text: str) -> bool:
    """Tell whether `text` starts as an SGF game does."""
    return bool(re.match(r"\s*\(\s*;", text))


def is_caption(line: str) -> bool:
    """Tell whether `line` is in words, and has none of the walls, fields or brackets of a board."""
    line = re.sub("(?i)null|none|positive|negative|true|false", "", line)  # These end up in rows.
    has_a_word = re.search("(?i)[ac-np-wyz][a-z]*[ac-np-wyz]", line)  # X, O and B make no word.
    return bool(has_a_word) and not re.search(r"[|│┃║\[{]|\S[,;\t]\S", line)


def without_captions(text: str, claims: Claims) -> str:
    """Return the lines of `text` that may be part of a board, and read the others as captions."""
    kept = []
    for line in text.split("\n"):
        if not line or re.fullmatch(REPORT_LINE, line):
            continue
        if is_caption(line):
            _read_caption(line.strip(), claims)
        else:
            kept.append(line)
    return "\n".join(kept)


def _read_caption(caption: str, claims: Claims) -> None:
    """Add the claims of a caption. Other words get a note, unless they may be a side or a rule."""
    rest = caption
    for phrase, meaning in _PHRASES.items():
        for match in re.finditer(phrase, rest, re.IGNORECASE):
            for claim in match.expand(meaning).split():
                claims.add(*claim.split("="))
        rest = re.sub(phrase, "", rest, flags=re.IGNORECASE)
    if re.search(r"(?i)\b[xo]+\b|mis[eè]re|\bk ?[=:]", rest):
        raise NotationError(
            f"{caption[:40]!r} is neither a row of a board, as in X.O|.X.|O.., "
            'nor a caption that is understood, as in "O to move".'
        )
    if re.search(r"\w", rest):
        claims.notes.append(f"Skipped the words {rest.strip()[:40]!r}.")


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object with lower-case keys. A plain dict would lose a key's first value."""
    fields = {name.lower(): value for name, value in pairs}
    if len(fields) < len(pairs):
        raise NotationError("That JSON object gives one key twice.")
    return fields


def _object_content(fields: dict[str, Any], key: str, claims: Claims) -> str:
    """Add the claims of a JSON object to `claims`, and return the text of its field `key`."""
    match fields:
        case {"games": [dict(game)]} if len(fields) == 1:  # This is `history --json --limit 1`.
            fields = game
    if not isinstance(value := fields.get(key), str | list):
        raise NotationError(
            f'That JSON object has no text or list under "{key}". '
            "Give a board to solve, and one game after --moves."
        )
    _add_claims(fields, claims, are_rules=False)
    if key == "moves" and fields.get("board"):
        claims.final_board = _as_text(fields["board"])
    if key == "moves" and isinstance(value, list):
        return " ".join(map(_move_text, value))
    return _as_text(value)


def _add_claims(fields: dict[str, Any], claims: Claims, are_rules: bool) -> None:
    """Add each field that states something. Other fields are skipped, except among the rules."""
    for name, value in fields.items():
        letters = re.sub(r"[\W_]", "", name)
        key = next((key for key, names in _KEYS.items() if re.fullmatch(names, letters)), "")
        if key == "rules" and isinstance(value, dict):
            _add_claims(value, claims, are_rules=True)
        elif value is not None and (key == "rules" or (are_rules and not key)):
            raise NotationError(
                f"{name[:20]!r} cannot be honoured. The rules are an object with any of "
                "size, k, misere, early_draw and first."
            )
        elif value is not None and key:
            claims.add(key, value, written_as=name)


def _move_text(move: object) -> str:
    """Write one item of a JSON list of moves as it would stand in a move list."""
    match move:
        case {"player": side, "cell": cell} | {"player": side, "move": cell}:
            return f"{side}:{cell}"
    return json.dumps(move)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

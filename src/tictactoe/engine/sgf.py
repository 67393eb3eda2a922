"""Games in SGF, the format that gomoku programs exchange.

    (;GM[4]FF[4]SZ[9]PB[Ann];B[ee];W[fd]C[A comment](;B[de])(;B[dd]))

A game is a tree of nodes. Each node starts with `;`, and holds properties such as `SZ[9]`. Black is
the side that starts, and a point is its column and then its row. The main line takes the first
branch at every turn. SGF has no way to state k, misère, an early draw or that O starts, so those
go in a private property, as in `TT[k=4 misere early-draw first=O]`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tictactoe.engine.game import GameState, make_move, new_game
from tictactoe.engine.outcome import Outcome
from tictactoe.engine.player import Player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE, Rules
from tictactoe.errors import GameError, NotationError

Node = Mapping[str, str]

_VALUE = r"\[((?:[^\\\]]|\\.)*+)\]"
_TOKEN = re.compile(
    rf"\s*(?:(?P<sign>[;()])|(?P<name>[A-Za-z]+)(?P<values>(?:\s*{_VALUE})+))", re.S
)
_OWN_RULES = r"k=(\d)( misere)?( early-draw)?(?: first=([XO]))?"
_FREESTYLE = ("", "0", "free", "freestyle", "free-style", "gomoku")
# Under these rules some lines do not win, or some moves are forbidden.
_OTHER_RULES = re.compile("renju|standard|exact|caro|pente|ninuki|omok", re.IGNORECASE)


class SgfGame(NamedTuple):
    """A game's main line, with a `note` on how it was read.

    `agents` names X and O if this program wrote the file, and is otherwise None.
    """

    state: GameState
    agents: tuple[str, str] | None
    note: str


def write_sgf(state: GameState, x: str, o: str, notes: Sequence[Node], winner: Player) -> str:
    """Return a game as SGF. `notes` are more properties for the root and then for each move."""
    rules, first = state.rules, state.rules.first
    black, white = (x, o) if first is Player.X else (o, x)
    switches = f"{' misere' * rules.misere}{' early-draw' * rules.early_draw}"
    root = {"GM": "4", "FF": "4", "CA": "UTF-8", "SZ": str(rules.size), "PB": black, "PW": white}
    root["RU"] = "Freestyle" if rules.k == 5 and not rules.misere else str(rules)
    root["TT"] = f"k={rules.k}{switches} first={first}"
    if winner is not Player.NONE:
        root["RE"] = f"{'B' if winner is first else 'W'}+{'' if state.winning_lines else 'F'}"
    elif state.is_over:
        root["RE"] = "0" if state.outcome is Outcome.DRAW else "Void"
    points = (chr(ord("a") + at.col) + chr(ord("a") + at.row) for at in state.positions)
    nodes = [root, *({"BW"[ply % 2]: point} for ply, point in enumerate(points))]
    lines = (
        ";" + "".join(f"{name}[{_escaped(value)}]" for name, value in {**node, **more}.items())
        for node, more in zip(nodes, notes, strict=True)
    )
    return "(" + "\n".join(lines) + ")"


def read_sgf(text: str) -> SgfGame:
    """Return the main line of an SGF game, or raise `NotationError` with the cause.

    >>> str(read_sgf("(;GM[4]SZ[9];B[bc](;W[aa])(;W[ii]))").state.positions[0])
    'B3'
    """
    nodes = _main_line(text)
    root, colours = nodes[0], ""
    rules, note = _read_rules(root)
    state = new_game(rules)
    for node in nodes:
        if any(node.get(name) for name in ("AB", "AW", "AE")):
            raise NotationError("it sets stones up with AB, AW or AE. Only moves can be read.")
        for colour in (name for name in node if name in ("B", "W")):
            move = f"move {len(colours) + 1}, {colour}[{node[colour][:10]}]"
            if colours.endswith(colour):
                raise NotationError(f"{move}, is by the side that has just moved.")
            colours += colour
            try:
                state = make_move(state, _read_point(node[colour], rules.size))
            except GameError as error:
                raise NotationError(f"{move}: {error}") from None
    note = f"{note} {_check_result(root.get('RE', ''), state, colours[:1])}".strip()
    black, white = root.get("PB", ""), root.get("PW", "")
    agents = (black, white) if rules.first is Player.X else (white, black)
    return SgfGame(state, agents if "TT" in root and black and white else None, note)


def _main_line(text: str) -> list[dict[str, str]]:
    """Return the nodes up to the first `)`, which ends the main line. The rest must be whole."""
    nodes: list[dict[str, str]] = []
    depth, at, is_main, text = 0, 0, True, text.strip()
    while at < len(text):
        if not (token := _TOKEN.match(text, at)):
            raise NotationError(f"this is not SGF: {text[at : at + 20].strip()!r}.")
        if at and not depth:
            raise NotationError("it has more after the end of its game. Keep one game in a file.")
        at, sign = token.end(), token["sign"]
        depth += (sign == "(") - (sign == ")")
        is_main = is_main and sign != ")"
        if is_main and sign == ";":
            nodes.append({})
        elif is_main and token["name"]:
            # Older versions of SGF allow small letters in a name, and they mean nothing.
            name, values = re.sub("[a-z]", "", token["name"]), token["values"]
            value = ",".join(re.findall(_VALUE, values, re.S))
            if nodes[-1].setdefault(name, value := _unescaped(value)) != value and name in "BW":
                raise NotationError(f"one node has two moves, both {name}.")
    if depth:
        raise NotationError("it stops in the middle of the game: a ')' is missing.")
    return nodes


def _read_rules(root: Node) -> tuple[Rules, str]:
    """Return the rules that the root node states, and any note on them."""
    if (kind := root.get("GM", "1")) != "4":
        name = "Go" if kind == "1" else "another game"
        raise NotationError(f"it is {name}, GM[{kind[:10]}]. Only gomoku, GM[4], can be read.")
    sides = set(root.get("SZ", "15").split(":"))
    if len(sides) > 1 or not sides <= set(map(str, range(MIN_SIZE, MAX_SIZE + 1))):
        board = "x".join((root.get("SZ", "15").split(":") * 2)[:2])[:20]
        raise NotationError(f"its board is {board}. Only 3x3 to 9x9 can be read.")
    size, stated = int(sides.pop()), root.get("RU", "")
    if "TT" in root:
        if not (own := re.fullmatch(_OWN_RULES, root["TT"])):
            raise NotationError(f"TT[{root['TT'][:40]}] does not state this program's rules.")
        return Rules(size, int(own[1]), bool(own[2]), bool(own[3]), Player(own[4] or "X")), ""
    if _OTHER_RULES.search(stated.lower().replace("gomoku", "")):
        raise NotationError(f"its rules are RU[{stated[:20]}]. Only freestyle can be read.")
    rules = Rules(size, min(size, 5))
    is_plain = stated.lower() in _FREESTYLE and rules.k == 5
    return rules, "" if is_plain else f"Read as {rules}, with no other rule."


def _read_point(point: str, size: int) -> Position:
    if point in ("", "tt"):
        raise NotationError("A side may not pass.")
    if not re.fullmatch(f"[a-{chr(ord('a') + size - 1)}]{{2}}", point):
        raise NotationError("That is no point of the board.")
    return Position(ord(point[1]) - ord("a"), ord(point[0]) - ord("a"))


def _check_result(stated: str, state: GameState, starter: str) -> str:
    """Refuse a result that the moves contradict. Return a note if they do not reach it."""
    first = state.rules.first
    if stated[:2] in ("B+", "W+"):
        outcome = Outcome.win_for(first if stated[0] == (starter or "B") else first.opponent)
    elif stated.lower() in ("0", "draw"):
        outcome = Outcome.DRAW
    else:
        return ""
    if state.is_over and state.outcome is not outcome:
        raise NotationError(f"its result, RE[{stated[:10]}], is not what its moves lead to.")
    return "" if state.is_over else f"The moves do not reach RE[{stated[:10]}]: it is unfinished."


def _escaped(text: str) -> str:
    return re.sub(r"[\\\]]", r"\\\g<0>", text)


def _unescaped(value: str) -> str:
    return re.sub(r"\\\n|\\(.)", r"\1", value, flags=re.S).strip()

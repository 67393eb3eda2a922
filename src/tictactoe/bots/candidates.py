"""Finding what in a file or a folder could be the bot, by reading the code and not running it."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tictactoe.bots.names import BotName
from tictactoe.errors import AgentError

_USUAL_NAMES = ("choose_move", "minimax")
_SPEAKS_OF_A_PLAYER = re.compile(
    r"(?i)mini?_?max|negamax|alpha_?beta|mcts|best|strateg|agent|computer|(?<![a-z])(ai|bot)(?![a-z])"
)
_SPEAKS_OF_A_MOVE = re.compile(r"(?i)move|choose|pick|decide|action|search|^play$")
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.DictComp, ast.GeneratorExp)
# How likely a candidate is, by its name. Other code may change files, so it is only a last resort.
UNLOADABLE, USUAL, A_PLAYER, A_MOVE, OTHER = range(5)


class Candidate(NamedTuple):
    """A function or a class that may be the bot.

    Attributes:
        uses: Each name that its code leads to, and the `repr` of each string.
        searches: Whether it leads to a function that calls itself from a loop, as minimax does.
    """

    name: BotName
    uses: frozenset[str] = frozenset()
    rank: int = USUAL
    searches: bool = False

    def is_helper_of(self, other: "Candidate") -> bool:
        return self.name.attribute in other.uses

    def may_be_meant_before(self, weak: "Candidate") -> bool:
        """Tell whether a `weak` candidate may be just this one's sparring partner or fallback."""
        if self.is_helper_of(weak):
            return False
        is_likely = self.rank <= (USUAL if weak.is_helper_of(self) else A_PLAYER)
        return is_likely or (self.searches and not weak.searches)


def find_candidates(name: BotName) -> list[Candidate]:
    """Return what `name` could mean. A candidate comes before any that it uses."""
    files = _python_files(name) if name.is_path else []
    definitions, broken = list[tuple[BotName, ast.stmt]](), list[Candidate]()
    for file in files:
        in_file = name._replace(source=str(file))
        try:
            found = _definitions(ast.parse(file.read_bytes()), with_imports=len(files) == 1)
            definitions += [(in_file._replace(attribute=key), node) for key, node in found]
        except (SyntaxError, ValueError, RecursionError, OSError):  # Loading it will say why.
            broken.append(Candidate(in_file))
    mentions: dict[str, set[str]] = {}
    for each, node in definitions:
        mentions.setdefault(each.attribute, set()).update(_names_in(node))
    nodes = {each.attribute: node for each, node in definitions}
    searching = {each.attribute for each, node in definitions if _has_a_search(node, mentions)}
    candidates = {}
    for each, node in definitions:
        key, uses = each.attribute, frozenset(_reachable({each.attribute}, mentions))
        if key in ([name.attribute] if name.attribute else _USUAL_NAMES):
            rank: int | None = USUAL
        else:
            rank = None if name.attribute or "input" in uses else _rank(key, node, nodes)
        if rank is not None:
            candidates[each] = Candidate(each, uses, rank, bool(searching & {key, *uses}))
    if name.attribute and (name.is_file or not name.is_path):
        return [next(iter(candidates.values()), Candidate(name))._replace(name=name)]
    if not candidates and "*" in nodes:
        return [Candidate(name._replace(attribute=key)) for key in _USUAL_NAMES]
    likely = [each for each in candidates.values() if each.rank < OTHER]
    if not (chosen := likely or [each for each in candidates.values() if len(files) == 1]) + broken:
        wanted = name.attribute or "function that takes a board, and no class with choose_move"
        raise AgentError(f"it has no {wanted}" if files else "it has no Python file")
    return sorted(chosen, key=lambda each: (-len(each.uses), each.rank)) + broken


def _rank(key: str, node: ast.stmt, nodes: dict[str, ast.stmt]) -> int | None:
    """Return the rank of a definition that lacks a usual name, or None if it cannot be the bot."""
    match node:
        case ast.ImportFrom(module) if key[0].isupper() and not str(module).startswith("tictactoe"):
            return OTHER
        case ast.ClassDef():
            return USUAL if _chooses_moves(node, nodes) else None
        case ast.FunctionDef() if node.args.args + node.args.posonlyargs and key[0] != "_":
            if any(isinstance(each, ast.Return) and each.value for each in ast.walk(node)):
                usual = A_MOVE if _SPEAKS_OF_A_MOVE.search(key) else OTHER
                return A_PLAYER if _SPEAKS_OF_A_PLAYER.search(key) else usual
    return None


def _chooses_moves(node: ast.ClassDef, nodes: dict[str, ast.stmt]) -> bool:
    """Tell whether a class has `choose_move`, or may inherit it from another agent."""
    others = {key: each for key, each in nodes.items() if key != node.name}
    for base in (name for each in node.bases for name in _names_in(each)):
        defined = others.get(base)
        if base.endswith(("Agent", "Bot")) or (
            isinstance(defined, ast.ClassDef) and _chooses_moves(defined, others)
        ):
            return True
    return "choose_move" in dict(_definitions(node, with_imports=False))


def _definitions(block: ast.AST, with_imports: bool) -> Iterator[tuple[str, ast.stmt]]:
    """Yield each name that a module or a class defines, with the statement that does so."""
    for node in ast.iter_child_nodes(block):
        match node:
            case ast.FunctionDef(key) | ast.ClassDef(key) | ast.Assign([ast.Name(key)]):
                yield key, node
            case ast.Assign([ast.Tuple(targets)]):
                yield from ((each.id, node) for each in targets if isinstance(each, ast.Name))
            case ast.ImportFrom(_, aliases) if with_imports:
                yield from ((alias.asname or alias.name, node) for alias in aliases)
            case ast.If() | ast.Try() if "__name__" not in _names_in(getattr(node, "test", node)):
                yield from _definitions(node, with_imports)


def _has_a_search(definition: ast.stmt, mentions: dict[str, set[str]]) -> bool:
    """Tell whether a definition holds a function with a loop that leads back to that function."""
    for function in (each for each in ast.walk(definition) if isinstance(each, ast.FunctionDef)):
        loops = (each for each in ast.walk(function) if isinstance(each, _LOOPS))
        called = {name for loop in loops for name in _names_in(loop)}
        if function.name in called | _reachable(called, mentions):
            return True
    return False


def _names_in(node: ast.AST) -> set[str]:
    """Return some code's variables, attributes such as the `best` of `ai.best`, and strings."""
    names = set()
    for each in ast.walk(node):
        match each:
            case ast.Name(name):
                names.add(name)
            case ast.Attribute(_, name) if name != "choose_move":
                names.add(name)
            case ast.Constant(str(text)):
                names.add(repr(text))
    return names


def _reachable(keys: set[str], mentions: dict[str, set[str]]) -> set[str]:
    found: set[str] = set()
    while keys := {name for key in keys for name in mentions.get(key, ())} - found:
        found |= keys
    return found


def _python_files(name: BotName) -> list[Path]:
    """Return the bot's file, or its folder's, except hidden ones and a virtual environment's."""
    path, found = Path(name.source).expanduser(), list[Path]()
    if os.path.isfile(path):  # noqa: PTH113 - It never raises.
        return [path]
    if not os.path.isdir(path):  # noqa: PTH112
        raise AgentError(f"there is no {'file' if name.is_file else 'folder'} {name.source}")
    for parent, subfolders, files in os.walk(path):
        subfolders[:] = [
            each for each in subfolders if each[0] != "." and "pyvenv.cfg" not in files
        ]
        found += [Path(parent, each) for each in files if re.fullmatch(r"(?i)[^.].*\.py", each)]
    return sorted(found)

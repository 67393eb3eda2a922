"""Takes the comments and variations out of a move list, and reports any that may hold moves."""

import re
from itertools import pairwise

from tictactoe.errors import NotationError

_LINE_COMMENT = r"""(?xm)
      ^\[[A-Z]\w*[ ]"[^"\n]*"\]     # A PGN tag: [Event "Lunch"]
    | (?<!\S)(?:\#[ ]|//).*         # The rest of a line, after # or //
"""
_IN_BRACES = r"\{[^{}]*\}"
_CELL_NAME = r"(?i)(?<![a-z])[a-i][1-9]"
_WORD = r"\b[^\W\d_]{2,}\b"
# A comment is replaced by a separator, so that it neither joins tokens nor leaves an empty line.
_SEPARATOR = " | "


def without_line_comments(text: str) -> tuple[str, list[str]]:
    """Return `text` without its line comments and tags, and a list of any that may hold moves."""
    doubtful = [each for each in re.findall(_LINE_COMMENT, text) if _may_hold_moves(each)]
    return re.sub(_LINE_COMMENT, _SEPARATOR, text), doubtful


def without_brackets(text: str) -> tuple[str, list[str]]:
    """Return `text` without its asides in brackets, and a list of any that may hold moves.

    Some brackets are not asides, and stay: the ones around numbers, as in `(2, 3)`, and the ones
    in a list that names no cell outside brackets, as in `[B2, A1]` and `X(B2) O(A1)`.

    >>> without_brackets("B2{the centre}A1(B1 C1)C3")
    ('B2 | A1 | C3', ['(B1 C1)'])
    """
    pieces, doubtful = _split_at_brackets(text), []
    has_names_outside = re.search(_CELL_NAME, " ".join(pieces[::2]))
    for index in range(1, len(pieces), 2):
        group = pieces[index]
        is_in_braces = group.startswith("{")
        if is_in_braces and re.search(_WORD, group) and '":' not in group:  # Prose, and not JSON
            pieces[index] = _SEPARATOR
        elif has_names_outside and (is_in_braces or re.search("[A-Za-z]", group)):
            pieces[index] = _SEPARATOR
            # `{B1}` is the usual way to mention one move that was not played.
            if _may_hold_moves(group) and not re.fullmatch(r"\{[A-Ia-i][1-9]\}", group):
                doubtful.append(group)
    return "".join(pieces), doubtful


def _split_at_brackets(text: str) -> list[str]:
    """Split `text` into pieces that lie outside and inside the outermost brackets, by turns.

    >>> _split_at_brackets("1) B2 (A1 (C1)) C3")
    ['1) B2 ', '(A1 (C1))', ' C3']
    """
    cuts, depth = [0], 0
    # Braces are matched whole, because the comment in them may have a lone bracket.
    for match in re.finditer(rf"{_IN_BRACES}|[(\[{{]|[)\]}}]", text):
        if match[0][0] in "([{":
            if depth == 0:
                cuts.append(match.start())
            depth += 1
        if match[0][-1] in ")]}" and depth > 0:
            depth -= 1
            if depth == 0:
                cuts.append(match.end())
    if depth:
        raise NotationError("A bracket in that list is not closed.")
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _may_hold_moves(comment: str) -> bool:
    """Tell whether a comment has a cell's name, a row and a column, or a letter but no words."""
    has_a_cell = re.search(r"(?i)[a-i][1-9]|[0-9], ?[0-9]", comment)
    return bool(has_a_cell or (re.search(r"\w", comment) and not re.search(_WORD, comment)))

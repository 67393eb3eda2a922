"""Games to test with, and a plain minimax that shares no code with the solver."""

from functools import cache

from hypothesis import strategies as st

from tictactoe import Player, Position, Rules, available_moves, make_move, new_game
from tictactoe.engine import tactics
from tictactoe.engine.notation import parse_cell, parse_moves

SMALL_RULES = [
    Rules(size, k, misere)
    for size in (3, 4, 5)
    for k in range(3, size + 1)
    for misere in (False, True)
]


def play(moves, *rules, **named_rules):
    return parse_moves(moves, Rules(*rules, **named_rules))


def cell(name):
    return parse_cell(name, 9)


def names(positions):
    return " ".join(map(str, positions))


def quiet_position(rules, empty, rng):
    """An unfinished random game with `empty` cells left, or as few as it could be taken to."""
    state = new_game(rules)
    while state.board.empty_count > max(empty, 1):
        completing = tactics.completing_cells(state.board, state.next_player)
        moves = [move for move in available_moves(state.board) if move not in completing]
        if rules.early_draw:
            moves = [move for move in moves if not make_move(state, move).is_over]
        if not moves:
            break
        state = make_move(state, rng.choice(moves))
    return state


def sensible_position(rules, marks, rng):
    """A random game in which threats are blocked, stopped before anyone can win at once."""
    state = new_game(rules)
    while len(state.history) < marks:
        after = make_move(state, rng.choice(tactics.blocks(state) or tactics.playable(state)))
        if after.is_over or tactics.wins(after):
            break
        state = after
    return state


@st.composite
def any_rules(draw, largest=6):
    size = draw(st.integers(3, largest))
    first = draw(st.sampled_from([Player.X, Player.O]))
    return Rules(size, draw(st.integers(3, size)), draw(st.booleans()), draw(st.booleans()), first)


@st.composite
def games(draw, unfinished=False):
    state, clock = new_game(draw(any_rules())), 0.0
    for _ in range(draw(st.integers(0, len(state.board.cells)))):
        clock += draw(st.floats(0, 100))
        after = make_move(state, draw(st.sampled_from(available_moves(state.board))), clock)
        if after.is_over:
            return state if unfinished else after
        state = after
    return state


def reference_labels(board):
    """Every move's label code, by looking at every continuation."""
    size, k, misere = board.size, board.rules.k, board.rules.misere
    scores = _scores(board.text, str(board.to_move), size, k, misere)
    return {Position.from_index(index, size): _code(score) for index, score in scores.items()}


def reference_best(board):
    scores = _scores(board.text, str(board.to_move), board.size, board.rules.k, board.rules.misere)
    top = max(scores.values())
    return {Position.from_index(index, board.size) for index in scores if scores[index] == top}


@cache
def _scores(text, mover, size, k, misere):
    """100 - plies for a win, plies - 100 for a loss, 0 for a draw."""
    scores = {}
    for index in (index for index, char in enumerate(text) if char == "."):
        after = text[:index] + mover + text[index + 1 :]
        if _run_through(after, index, size) >= k:
            scores[index] = -99 if misere else 99
        elif "." not in after:
            scores[index] = 0
        else:
            reply = max(_scores(after, "O" if mover == "X" else "X", size, k, misere).values())
            scores[index] = -reply + (reply > 0) - (reply < 0)
    return scores


def _run_through(text, index, size):
    longest = 0
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        run = 1
        for sign in (1, -1):
            row, col = index // size + sign * down, index % size + sign * across
            while 0 <= row < size and 0 <= col < size and text[row * size + col] == text[index]:
                run, row, col = run + 1, row + sign * down, col + sign * across
        longest = max(longest, run)
    return longest


def _code(score):
    return "D" if not score else f"{'W' if score > 0 else 'L'}{100 - abs(score)}"

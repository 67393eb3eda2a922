"""What `play` and `watch` say about a live game."""

from tictactoe.engine import Player
from tictactoe.engine.player import SIDES
from tictactoe.plaintext import printable
from tictactoe.rendering.panes import Banner, Panes, describe_search
from tictactoe.rendering.text import duration
from tictactoe.reports.history import describe_game
from tictactoe.session.match import Match
from tictactoe.session.pieces.live_game import LiveGame
from tictactoe.session.view_settings import ViewSettings
from tictactoe.storage import SavedGame

GAME_OVER_PROMPT = "restart, review or quit: "


def headline(match: Match) -> str:
    """Whose turn it is, or the result."""
    game, mover = match.game, match.state.next_player
    if match.computer_to_move:
        return f"{mover} is thinking…"
    if match.opponent and match.person_to_move:
        return f"Your turn ({mover})"
    if match.opponent and (winner := game.outcome.winner) is not Player.NONE:
        return f"{describe_game(game)}. You {'win!' if winner in game.humans else 'lose'}"
    return describe_game(game)


def game_panes(live: LiveGame, settings: ViewSettings) -> Panes:
    """The panes, all but the keys and the banner."""
    game, search = live.match.game, []
    if live.last_search and live.has_searched:
        agent, moved = live.last_search
        played = f"{settings.name(agent)} played {moved.position}"
        search = [played, describe_search(moved.stats), duration(moved.seconds)]
    owner = (
        ""
        if live.match.opponent and live.match.computer_to_move
        else live.labels.owner(live.match.state)
    )
    return Panes(
        score=_score_line(live, settings),
        # The banner says who "you" are.
        headline=describe_game(game) if game.state.is_over else headline(live.match),
        elapsed=live.match.game.elapsed,
        details=[*_record_lines(live), *filter(None, [owner])],
        search=search,
    )


def banner(match: Match, settings: ViewSettings, again: str) -> Banner | None:
    """The result, once there is one. `again` is what to call the next game."""
    game, scheme, winner = match.game, settings.scheme, match.game.outcome.winner
    if not match.state.is_over:
        return None
    if winner is Player.NONE:
        text, style = describe_game(game), scheme.accent
    elif winner in game.humans and match.opponent:
        text, style = "You win!", scheme.good
    elif match.opponent:
        text, style = "You lose", scheme.mark(winner)
    else:
        text, style = f"{seat_name(game, winner, settings)} wins!", scheme.mark(winner)
    return Banner(text, style, [("Enter", again), ("v", "see why")])


def seat_name(game: SavedGame, player: Player, settings: ViewSettings) -> str:
    """Who plays this side."""
    if len(game.humans) == len(SIDES):
        return str(player)
    name = "You" if player in game.humans else printable(settings.name(game.agent(player)))
    return f"{name} ({player})"


def transcript(live: LiveGame, settings: ViewSettings, board: str) -> str:
    """Line mode's account: the last move, the board, and at either end the score and the record."""
    state = live.match.state
    lines = ["", _news(live, settings), board]
    if state.is_over:
        result = headline(live.match)
        lines += [result if result.endswith("!") else f"{result}.", _score_line(live, settings)]
    if (state.is_over or not state.history) and live.counting is None:
        lines += _record_lines(live)
    return "\n".join(lines)


def final_position(live: LiveGame, settings: ViewSettings) -> str:
    """The board, the result and the score, for the scrollback."""
    if not live.match.state.history:
        return _score_line(live, settings)
    board = settings.still(live.match.state)
    return f"{board}\n{describe_game(live.match.game)}. {_score_line(live, settings)}"


def _news(live: LiveGame, settings: ViewSettings) -> str:
    match, state = live.match, live.match.state
    names = {side: seat_name(match.game, side, settings) for side in SIDES}
    if not state.history:
        advice = " Type a cell such as B2, or help." if match.game.humans else ""
        return f"{state.rules}: {names[Player.X]} v {names[Player.O]}.{advice}"
    last = state.history[-1]
    news = f"Move {last.move_number}: {names[last.player]} played {last.position}."
    moved = live.last_search[1] if live.last_search else None
    if moved and moved.stats and moved.position == last.position:
        news += f" ({describe_search(moved.stats)})"
    return news


def _score_line(live: LiveGame, settings: ViewSettings) -> str:
    if live.match.is_two_player and live.counting is not None:
        return "Score not counted yet"
    score = live.match.game.score
    full, short = (
        f"{x} {score.x_wins} · Drawn {score.draws} · {o} {score.o_wins}"
        for x, o in ([seat_name(live.match.game, side, settings) for side in SIDES], SIDES)
    )
    return full if settings.line_mode or len(full) + 2 <= settings.width else short


def _record_lines(live: LiveGame) -> list[str]:
    if live.counting is not None:
        return [f"Counting past games… {live.counting:.0%}"]
    if (record := live.match.record) is None:
        return []
    return [
        f"Won {record.wins}, drew {record.draws}, lost {record.losses}",
        f"Unbeaten run {record.unbeaten_run}, best {record.best_unbeaten_run}",
    ]

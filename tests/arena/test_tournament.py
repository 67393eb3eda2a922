import math
import signal
import threading
from collections import Counter
from itertools import count, permutations

import pytest

from tests.support.bots import (
    FIRST_CELL,
    few_forms,  # noqa: F401
    write,
    write_bot,
)
from tests.support.games import SMALL_RULES, play
from tests.support.program import unix_only
from tictactoe import Outcome, Player, Rules, available_moves
from tictactoe.arena import referee, run_tournament
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import Conditions, settled
from tictactoe.arena.results import GameResult, PairingResult, Standing, TournamentResult
from tictactoe.arena.statistics import wilson_interval
from tictactoe.arena.tournament import play_tournament
from tictactoe.search import solve

CLASSIC = Conditions(Rules(), seed=1)


def tournament(x, o, games, conditions=CLASSIC, **options):
    pairing = tuple(settled(Entrant(name, name), conditions, Observer()) for name in (x, o))
    return play_tournament([pairing], games, conditions, **options)


def play_games(x, o, conditions, games, **options):
    played = []
    tournament(x, o, games, conditions, on_rounds=played.extend, **options)
    return played


@pytest.mark.parametrize(
    ("x", "o", "odds"),
    [
        ("minimax", "random", (96.78, 3.22, 0)),
        ("random", "minimax", (0, 22.25, 77.75)),
        ("minimax", "heuristic", (19.22, 80.78, 0)),
        ("heuristic", "minimax", (0, 100, 0)),
        ("heuristic", "random", (96.01, 3.99, 0)),
        ("random", "heuristic", (1.20, 14.00, 84.80)),
        ("random", "random", (58.49, 12.70, 28.81)),
    ],
)
def test_results_agree_with_the_exact_odds(x, o, odds):
    games = 3000
    counts = tournament(x, o, games).pairings[0].outcomes
    for outcome, percent in zip((Outcome.X_WINS, Outcome.DRAW, Outcome.O_WINS), odds, strict=True):
        share = percent / 100
        assert abs(counts[outcome] / games - share) <= 3.5 * math.sqrt(share * (1 - share) / games)


@pytest.mark.parametrize(
    "rules", [r for r in SMALL_RULES if r.size < 5 or not r.misere or r.k == 5], ids=str
)
def test_minimax_against_itself_gets_the_value_of_the_board(rules):
    decisive = {
        Rules(4, 3): ("x_wins", 5),
        Rules(5, 3): ("x_wins", 5),
        Rules(4, 3, True): ("o_wins", 15),
    }
    for game in play_games("minimax", "minimax", Conditions(rules, 1), 2):
        assert (game.outcome, len(game.moves.split())) == decisive.get(
            rules, ("draw", rules.size**2)
        )


def test_jobs_do_not_change_the_games():
    one, three = (play_games("casual", "random", CLASSIC, 300, jobs=jobs) for jobs in (1, 3))
    assert one == three


def test_distinct_games_and_the_shortest_loss():
    played = []
    result = tournament("heuristic", "random", 500, on_rounds=played.extend)
    assert result.pairings[0].distinct == len(set(played)) < 500
    shortest = play(result.ranking()[1].shortest_loss)
    assert (len(shortest.history), shortest.outcome) == (5, Outcome.X_WINS)
    assert result.ranking()[0].shortest_loss is None


def test_openings_are_the_same_from_both_seats():
    def openings(x, o):
        games = play_games(x, o, Conditions(Rules(), 1, opening_plies=3), 20)
        return [game.moves[:8] for game in games]

    assert openings("minimax", "random") == openings("random", "minimax")
    assert len(set(openings("minimax", "random"))) > 10


def test_an_illegal_move_forfeits_and_play_goes_on():
    pairing = tournament(write_bot("return Position(0, 0)"), "random", 5).pairings[0]
    assert (pairing.forfeits, pairing.outcomes[Outcome.O_WINS]) == ({Player.X: 5}, 5)
    [((side, cause), game)] = pairing.first_forfeits.items()
    assert (side, cause) == (Player.X, "it made an illegal move: A1 is already taken by X")
    assert len(game.moves.split()) == 2


def test_an_interrupted_round_robin_ranks_agents_on_equal_schedules():
    played, entrants = [], [Entrant(name, name) for name in ("random", "casual", "minimax")]

    def interrupt(games):
        played.extend(games)
        if len(played) > 100:
            raise KeyboardInterrupt

    result = play_tournament(list(permutations(entrants, 2)), 10**9, CLASSIC, on_rounds=interrupt)
    assert (result.interrupted, result.games) == (True, len(played))
    assert {pairing.games for pairing in result.pairings} == {len(played) / 6}
    assert [each.entrant for each in result.ranking()] == entrants[::-1]


def test_equal_scores_share_a_rank():
    result = run_tournament(["a=minimax", "b=minimax", "c=minimax"], 2, 1)
    assert [each["rank"] for each in result.to_dict()["ranking"]] == [1, 1, 1]


COUNTS_TURNS = """\
from tictactoe.search import solve
turns = 0
def choose_move(state):
    global turns
    turns += 1
    is_in_step = turns == len(state.history) // 2 + 1
    return solve(state.board).best[0] if is_in_step else state.board.empty_positions[-1]
"""


def test_a_bot_that_needs_a_new_process_is_told_so_and_can_have_one():
    agents = [write("bot.py", COUNTS_TURNS), "minimax"]
    [remark] = run_tournament(agents, 3, 1).to_dict()["remarks"]
    assert "bot.py plays differently in a new process" in remark and "--restart" in remark
    restarted = run_tournament(agents, 3, 1, restart=True).to_dict()
    assert (restarted["ranking"][0]["draws"], restarted["remarks"]) == (6, [])
    assert run_tournament([write_bot(name="steady"), "minimax"], 3, 1).remarks == []


def test_after_a_forfeit_a_bot_starts_in_a_new_process():
    body = "Bot.moves = getattr(Bot, 'moves', 0) + 1; assert Bot.moves < 30\n        " + FIRST_CELL
    forfeits = tournament(write_bot(body), "minimax", 20).pairings[0].forfeits
    assert 0 < forfeits[Player.X] < 4


def test_a_bot_that_sleeps_is_waited_for_once():
    body = f"state.history and __import__('time').sleep(99); {FIRST_CELL}"
    result = tournament("random", write_bot(body), 1000, Conditions(Rules(), 1, hang_limit=0.05))
    assert (result.pairings[0].forfeits, result.ranking()[1].clock.moves) == ({Player.O: 1000}, 0)


def test_wilson_intervals():
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 0) == (0, 1)


def test_an_agent_swapped_with_itself_plays_new_games():
    played, entrant = [], Entrant("random", "random")
    play_tournament([(entrant, entrant)] * 2, 5, CLASSIC, on_rounds=played.extend)
    assert len(set(played)) == 10


def test_the_seed_reaches_a_built_in_agent_inside_a_bot():
    prelude = "from tictactoe.agents import HeuristicAgent\n"
    bot = write_bot("return HeuristicAgent().choose_move(state)", prelude=prelude)
    first, second = (tournament(bot, "random", 30).pairings[0] for _ in range(2))
    assert (first.shortest_loss, first.distinct) == (second.shortest_loss, second.distinct)


def test_a_draw_scores_half_a_point():
    standing = Standing(Entrant("a", "a"), wins=1, draws=2, losses=5)
    assert standing.score == 0.25


def test_a_built_in_agent_that_takes_too_long_forfeits(monkeypatch):
    monkeypatch.setattr(referee, "perf_counter", count().__next__)  # A second for every move.
    games = [
        play_games("random", "random", Conditions(Rules(), 1, move_timeout=limit), 1)
        for limit in (0.5, 2)
    ]
    assert games[0] == [("", Outcome.O_WINS, "it took more than 0.5 s over a move", 0)]
    assert not games[1][0].forfeit


def test_every_copy_of_a_forfeit_counts():
    pairing = PairingResult(Entrant("a", "a"), Entrant("b", "b"))
    pairing.add([GameResult("", Outcome.O_WINS, "it crashed")] * 3, Rules())
    assert pairing.forfeits == {Player.X: 3}


def test_the_ranking_is_by_points_and_not_by_wins():
    steady, wild, other = (Entrant(name, name) for name in ("steady", "wild", "other"))
    pairings = [
        PairingResult(wild, other, Counter({Outcome.X_WINS: 2, Outcome.O_WINS: 3})),
        PairingResult(steady, other, Counter({Outcome.X_WINS: 1, Outcome.DRAW: 4})),
    ]
    assert [each.entrant for each in TournamentResult(CLASSIC, pairings).ranking()] == [
        steady,
        other,
        wild,
    ]


def test_an_opening_never_ends_the_game():
    games = play_games("random", "random", Conditions(Rules(), 1, opening_plies=5), 60)
    assert min(len(game.moves.split()) for game in games) > 5


def test_one_agent_under_two_labels_plays_each_opening_from_both_seats():
    played, pair = [], [Entrant(label, "random") for label in "ab"]
    conditions = Conditions(Rules(), 1, opening_plies=3)
    play_tournament(list(permutations(pair)), 9, conditions, on_rounds=played.extend)
    assert [game.moves[:8] for game in played[::2]] == [game.moves[:8] for game in played[1::2]]
    assert played[::2] != played[1::2]


def test_a_move_that_timed_out_counts_in_the_time_and_the_ranking():
    conditions = Conditions(Rules(), 1, move_timeout=0.01)
    last = tournament(write_bot("while True: pass"), "random", 2, conditions).ranking()[-1]
    assert (last.forfeits, last.clock.moves, last.clock.mean >= 0.01) == (2, 2, True)


def test_ctrl_c_cannot_part_a_count_from_its_record_even_on_another_thread():
    recorded, go = [], threading.Event()

    def interrupt_from_a_thread():
        go.wait()
        signal.raise_signal(signal.SIGINT)

    def record(games):
        go.set()
        thread.join()
        recorded.extend(games)

    (thread := threading.Thread(target=interrupt_from_a_thread)).start()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = tournament("random", "random", 100, on_rounds=record)
    finally:
        signal.signal(signal.SIGINT, before)
    assert (result.interrupted, result.games) == (True, len(recorded))


def test_a_slow_built_in_agent_is_named_too(monkeypatch):
    class Impatient(Observer):
        def thinking(self, label, seconds):
            self.label = label
            raise KeyboardInterrupt

    monkeypatch.setattr(referee, "_LONG_THINK_SECONDS", 0)
    assert tournament("random", "mcts", 1, observer=(watcher := Impatient())).interrupted
    assert watcher.label == "mcts"


def test_a_bots_games_do_not_depend_on_how_its_path_is_spelt():
    bot = write_bot("return random.choice(available_moves(state.board))")
    assert play_games(bot, "random", CLASSIC, 20) == play_games(f"./{bot}", "random", CLASSIC, 20)


def test_a_game_that_the_opening_lost_is_no_shortest_loss():
    result = run_tournament(["minimax", "minimax:medium"], 200, 1, openings=4)
    best, medium = result.ranking()
    assert (best.losses > 0, best.shortest_loss) == (True, None)
    moves = medium.shortest_loss.split()
    after_opening = play(" ".join(moves[:4]))
    loser_moves_next = play(medium.shortest_loss).outcome.winner is Player.O
    assert solve(after_opening.board).value.worst != (-1 if loser_moves_next else 1)


@unix_only
def test_the_time_for_which_the_program_was_stopped_is_nobodys(monkeypatch):
    now = [0]
    monkeypatch.setattr(referee, "perf_counter", lambda: now[0])

    def forfeits(is_stopped):
        def choose_move(state):
            now[0] += 100
            if is_stopped:
                signal.raise_signal(signal.SIGCONT)  # As `fg` does.
            return available_moves(state.board)[0]

        result = run_tournament({"me": choose_move, "it": "minimax"}, 1, 1, move_timeout=5)
        return result.ranking()[1].forfeits

    assert (forfeits(is_stopped=False), forfeits(is_stopped=True)) == (2, 0)

"""Attacks and principles in the words that players use. Each phrase is part of a sentence."""

from collections.abc import Sequence

from tictactoe.coach.principles import Idea, Principle
from tictactoe.coach.reasons import key_steps, up_to_the_fork
from tictactoe.engine import Player, Position, Rules
from tictactoe.engine.notation import list_cells
from tictactoe.engine.pattern_names import NUMBERS, what_it_makes
from tictactoe.engine.patterns import Shape, Tactic
from tictactoe.search.selective.estimate import is_fitted
from tictactoe.search.solver import LARGEST_SOLVED_SIZE

_PRINCIPLES = {
    Idea.BLOCKS_AN_OPEN_RUN: "{better} blocks {them}'s open {better_count}",
    Idea.GAINS_TIME: "{better} makes a threat, so {them} has to block instead",
    Idea.MORE_OPEN_LINES: (
        "{better} lies on {better_count} open line{s}, {played} on {played_count}"
    ),
    Idea.TAKES_THE_KEY_CELL: "{better} takes a cell that this attack needs",
    Idea.MIRRORS: "After {better}, {us} can mirror each move of {them}'s across the centre",
    Idea.KEEPS_MORE_SAFE_CELLS: (
        "{better} leaves {us} {better_count} safe cell{s}, and {played} leaves {played_count}"
    ),
    Idea.SAVES_A_SPARE_CELL: "{them} dared not take {played}, so {us} could have kept it for later",
    Idea.BUILDS_FEWER_LINES: (
        "{better} adds to {better_count} line{s} that {us} might have to complete, "
        "{played} to {played_count}"
    ),
    Idea.BLOCKS_FEWER_LINES: (
        "A blocked line is no danger to {them}: {better} blocks {better_count} line{s}, "
        "{played} {played_count}"
    ),
}


def glossary(rules: Rules) -> list[tuple[str, str]]:
    """Return each word that the coach uses under `rules`, with its meaning, for the help."""
    verdicts = [
        ("Blunder", "A move that turns a win into a draw or a loss, or a draw into a loss"),
        ("Inexact", "The same result, but a slower win or a faster loss"),
        ("Oversight", "A move that overlooks a short pattern"),
        ("Forced win", "A win that no defence can stop"),
    ]
    if rules.size > LARGEST_SOLVED_SIZE:
        verdicts.append(("Hindsight", "What is proven only by the moves that came later"))
        if is_fitted(rules):
            verdicts.append(("~55%", "An estimate of the score: a win is 100%, a draw 50%"))
    if rules.misere:
        mirror = ("Mirror", "To answer each move on the opposite side of the centre")
        return [("Safe cell", "A cell that completes no line of yours"), mirror, *verdicts]
    name = f", also called a {NUMBERS[rules.k - 1]}" if rules.k > 3 else ""
    words = [
        ("Threat", f"One more mark completes a line{name}"),
        ("Fork", "Two threats at once: only one can be blocked"),
    ]
    meanings = {3: "the start of an attack", 2: "about to be a fork", 1: "a fork"}
    for lacks, meaning in meanings.items():
        if (marks := rules.k - lacks) >= 2 and rules.size > rules.k:
            picture = " ".join(f".{'X' * marks}.")
            words.append((f"Open {NUMBERS[marks]}", f"{picture} with room to grow: {meaning}"))
    if rules.size > rules.k > 3:
        run = f"open {NUMBERS[rules.k - 2]}"
        words.append(("Double threat", f"Two {run}s at once, or one and a threat"))
    return [
        *words,
        ("Forcing move", "It threatens to win or to fork, so it must be answered"),
        ("Quiet move", "Any move that is not forcing"),
        ("Open line", "A line that one side can still complete"),
        ("Lines cross", "One mark there would add to lines in two directions"),
        *verdicts,
    ]


def what_it_would_make(tactic: Tactic) -> str:
    """Return a phrase for a move that may come, such as "would make two open threes at once"."""
    if tactic.shape not in (Shape.FORK, Shape.DOUBLE_THREAT):
        return "would start a dangerous attack"
    verb, rest = what_it_makes(tactic).split(" ", 1)
    return f"would {verb.removesuffix('s')} {rest}"


def attack_to_stop(attacks: Sequence[Tactic]) -> str:
    """Return what a player must stop, given the `coming_attacks`: "open three", for example."""
    first = attacks[0]
    if first.shape is Shape.FORK and first.made[0].is_open and len(first.made[0].marks) > 2:
        return f"open {NUMBERS[len(first.made[0].marks) - 1]}"
    return "double threat" if first.shape is Shape.DOUBLE_THREAT else "fork"


def attack_name(plan: tuple[Tactic, ...], otherwise: str = "a forced win") -> str:
    """Return the kind of win that `plan` is: "a fork", "a double threat", or else `otherwise`."""
    steps = up_to_the_fork(plan)
    if not steps or steps[-1].shape is not Shape.FORK:
        return otherwise
    if steps[0].shape is Shape.DOUBLE_THREAT:
        return "a double threat"
    return "a fork" if len(steps) <= 3 else otherwise


def describe_attack(plan: tuple[Tactic, ...]) -> str:
    """Return a clause that says how a winning `plan` goes in normal play.

    The clause starts with the plan's first cell, so a caller can put "X's" in front of it. It
    names no move beyond the `key_steps`. It calls no defence the best, since that is seldom proven.
    """
    steps = key_steps(plan)
    first, last, defender = steps[0], steps[-1], steps[0].player.opponent
    is_forced = first.shape is not Shape.LINE and any(run.lacks == 1 for run in first.blocked)
    subject = f"{first.move} blocks {defender}'s threat and" if is_forced else str(first.move)
    opening = f"{subject} {what_it_makes(first)}"
    if first.shape is Shape.LINE:
        return opening
    if first.shape is Shape.FORK and first.made[0].is_open:
        return f"{opening}, and {defender} cannot block both {list_cells(first.made[0].ends)}"
    if first.shape is Shape.FORK:
        return f"{opening}, and {defender} can block only one"
    if first.shape is Shape.DOUBLE_THREAT:
        return f"{opening}, and {defender} cannot stop both"
    is_forcing = all(step.shape is not Shape.QUIET for step in up_to_the_fork(plan)[::2])
    if last.shape is not Shape.FORK:
        attack = "a chain of forcing moves" if is_forcing and len(steps) > 1 else "an attack"
        return f"{subject} starts {attack} that cannot be stopped"
    if len(steps) == 3 and first.shape is not Shape.QUIET:
        answer = "must block there" if first.threats else f"tries {steps[1].move}"
        return f"{opening}, {defender} {answer}, and {last.move} then {what_it_makes(last)}"
    if is_forcing:
        chain = f"a chain of forcing moves that goes on to {steps[2].move}"
        return f"{subject} starts {chain}, and ends in a fork at {last.move}"
    start = opening if first.made else f"{subject} builds up quietly"
    return f"{start}, and one way to win ends in a fork at {last.move}"


def describe_misere_loss(loser: Player) -> str:
    """Return a clause that says how `loser` loses a game of misère."""
    return f"{loser} runs out of safe cells first, and has to complete a line"


def describe_principle(principle: Principle, us: Player, played: Position, better: Position) -> str:
    """Return a clause that says why the move `better` beats the move `played` for the side `us`."""
    counts = principle.better, principle.played
    spell = NUMBERS.__getitem__ if max(counts) < len(NUMBERS) else str
    return _PRINCIPLES[principle.idea].format(
        us=us,
        them=us.opponent,
        played=played,
        better=better,
        better_count=spell(principle.better),
        s="" if principle.better == 1 else "s",
        played_count=spell(principle.played) if principle.played else "none",
    )

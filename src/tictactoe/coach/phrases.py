"""Patterns and principles in the words that players use. Each phrase is part of a sentence."""

from collections.abc import Iterable, Sequence

from tictactoe.coach.patterns import Run, Shape, Tactic
from tictactoe.coach.principles import Idea, Principle
from tictactoe.coach.reasons import key_steps, up_to_the_fork
from tictactoe.engine import Player, Position, Rules
from tictactoe.engine.notation import list_cells

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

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
    if rules.misere:
        return [("Safe cell", "A cell that completes no line of yours")]
    words = [
        ("Threat", "One more mark completes a line"),
        ("Fork", "Two threats at once: only one can be blocked"),
    ]
    for marks, meaning in ((rules.k - 2, "about to be a fork"), (rules.k - 1, "a fork")):
        if marks >= 2 and rules.size > rules.k:
            picture = " ".join(f".{'X' * marks}.")
            words.append((f"Open {_NUMBERS[marks]}", f"{picture} with room to grow: {meaning}"))
    if rules.size > rules.k > 3:
        run = f"open {_NUMBERS[rules.k - 2]}"
        words.append(("Double threat", f"Two {run}s at once, or one and a threat"))
    return [
        *words,
        ("Forcing move", "It threatens to win or to fork, so it must be answered"),
        ("Open line", "A line that one side can still complete"),
        ("Oversight", "A move that overlooks a short pattern"),
    ]


def joined(marks: Iterable[Position]) -> str:
    """Return the names of some cells joined by hyphens, as in "C3-D3-E3"."""
    return "-".join(map(str, marks))


def run_name(run: Run) -> str:
    """Return the name of a run, such as "open three" or "threat"."""
    return f"open {_NUMBERS[len(run.marks)]}" if run.is_open else "threat"


def a_run(run: Run) -> str:
    """Return the name of a run with its article, such as "an open three" or "a threat"."""
    return f"{'an' if run.is_open else 'a'} {run_name(run)}"


def shape_name(tactic: Tactic) -> str:
    """Return two or three words for what a move does, such as "fork" or "threatens C3".

    Return "" if the move is quiet, or lets the opponent complete a line.
    """
    if tactic.leaves:
        return ""
    match tactic.shape:
        case Shape.LINE:
            return "completes a line"
        case Shape.FORK:
            return run_name(tactic.made[0]) if tactic.made[0].is_open else "fork"
        case Shape.DOUBLE_THREAT:
            return "double threat"
        case Shape.THREAT if not tactic.blocked:
            return f"threatens {tactic.threats[0]}"
        case Shape.OPEN_RUN if not tactic.blocked:
            return run_name(tactic.made[0])
    return f"blocks {a_run(tactic.blocked[0])}" if tactic.blocked else ""


def what_it_does(tactic: Tactic) -> str:
    """Return a phrase for what a move blocks and makes, or "" if the move is quiet.

    An example is "blocks X's open three and threatens C4".
    """
    them, made = tactic.player.opponent, what_it_makes(tactic)
    if tactic.leaves:  # The opponent wins first, so what the move makes does not matter.
        still = f"{them} can still complete a line at {list_cells(tactic.leaves, 'or')}"
        is_a_block = any(run.lacks == 1 for run in tactic.blocked)
        return f"blocks one threat, but {still}" if is_a_block else f"is too slow: {still}"
    if tactic.shape is Shape.FORK and tactic.made[0].is_open:
        made += f", {'which threatens both' if len(tactic.threats) == 2 else 'and threatens'}"
        made += f" {list_cells(tactic.threats)}"
    if not tactic.blocked:
        return made
    run = tactic.blocked[0]
    blocks = f"blocks {them}'s {run_name(run)}"
    return blocks if tactic.shape in (Shape.QUIET, Shape.FORK_THREAT) else f"{blocks} and {made}"


def what_it_makes(tactic: Tactic) -> str:
    """Return a phrase for what a move makes, such as "threatens C4", or "" if the move is quiet."""
    made, threats = tactic.made, tactic.threats
    match tactic.shape:
        case Shape.LINE:
            return f"completes {joined(made[0].marks)}"
        case Shape.FORK if made[0].is_open:
            return f"makes {a_run(made[0])}"
        case Shape.FORK:
            return f"threatens {'both ' if len(threats) == 2 else ''}{list_cells(threats)}"
        case Shape.DOUBLE_THREAT if threats:
            return f"makes a threat and {a_run(made[-1])} at once"
        case Shape.DOUBLE_THREAT:
            return f"makes two {run_name(made[0])}s at once"
        case Shape.THREAT:
            return f"threatens {threats[0]}"
        case Shape.OPEN_RUN:
            return f"makes {a_run(made[0])}"
        case Shape.FORK_THREAT:
            return "prepares a fork"
    return ""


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
        return f"open {_NUMBERS[len(first.made[0].marks) - 1]}"
    return "double threat" if first.shape is Shape.DOUBLE_THREAT else "fork"


def attack_name(plan: tuple[Tactic, ...]) -> str:
    """Return the kind of win that `plan` is: "a fork", "a double threat" or "a forced win"."""
    steps = up_to_the_fork(plan)
    if not steps or steps[-1].shape is not Shape.FORK:
        return "a forced win"
    if steps[0].shape is Shape.DOUBLE_THREAT:
        return "a double threat"
    return "a fork" if len(steps) <= 3 else "a forced win"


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
    spell = _NUMBERS.__getitem__ if max(counts) < len(_NUMBERS) else str
    return _PRINCIPLES[principle.idea].format(
        us=us,
        them=us.opponent,
        played=played,
        better=better,
        better_count=spell(principle.better),
        s="" if principle.better == 1 else "s",
        played_count=spell(principle.played) if principle.played else "none",
    )

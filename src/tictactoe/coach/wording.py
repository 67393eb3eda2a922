"""The coach's sentences, each built from the facts in a `Reason`.

They name the moves of a win and never count them, because "in 3" could mean plies or turns.
"""

from tictactoe.coach.phrases import (
    attack_name,
    describe_attack,
    describe_misere_loss,
    describe_principle,
    what_it_would_make,
)
from tictactoe.coach.principles import Idea
from tictactoe.coach.reasons import FEW_MOVES, Reason
from tictactoe.engine.notation import list_cells
from tictactoe.engine.pattern_names import (
    a_run,
    joined,
    run_name,
    shape_name,
    what_it_does,
    what_it_makes,
    what_it_prepares,
)
from tictactoe.engine.patterns import Shape, Tactic
from tictactoe.search import Result
from tictactoe.search.mistakes import Mistake
from tictactoe.search.selective.search import COMPLETE_PLIES

_PASSED_UP, _WILL_RUN_OUT = "passed up a win", "will run out of cells"
_IGNORED = "ignored "
# The advice for each name of a mistake, apart from the names of ignored open runs.
_TIPS: dict[str, str] = {
    Mistake.MISSED_WIN: "look first for a line that you can complete",
    Mistake.MISSED_BLOCK: "ask what your opponent's last move threatens",
    Mistake.MISSED_FORK: "look for a cell that makes two threats at once",
    Mistake.ALLOWED_FORK: "look for cells that would give your opponent two threats",
    Mistake.ALLOWED_FORCED_WIN: "follow your opponent's threats a few moves ahead",
    Mistake.MISSED_FORCED_WIN: "follow your own threats: each one forces the reply",
    Mistake.COMPLETED_LINE: "check each line through a cell before you take it",
    Mistake.RAN_OUT_OF_SAFE_CELLS: "spread your marks, and save cells that only you can take",
    "allowed a double threat": "look for cells where two of your opponent's lines cross",
    "missed a double threat": "look for cells where two of your own lines cross",
}
_TIPS[_PASSED_UP] = _TIPS[Mistake.MISSED_FORCED_WIN]
_TIPS["allowed a faster win"] = _TIPS[Mistake.ALLOWED_FORCED_WIN]
_TIPS[_WILL_RUN_OUT] = _TIPS[Mistake.RAN_OUT_OF_SAFE_CELLS]


class MistakeName(str):
    """The name of a mistake, such as "ignored an open three". It alone decides the advice."""

    @property
    def tip(self) -> str:
        """Return advice on avoiding the mistake, as a clause to put into a sentence."""
        if self.startswith(_IGNORED):
            return f"block {self.removeprefix(_IGNORED)} at once, unless your threats win first"
        return _TIPS[self]


def explain(reason: Reason) -> str:
    """Return the explanation of a move that was played, whether it was good or a mistake."""
    if reason.mistake is None:
        return _merit(reason)
    if reason.missed:
        return _sentences(_missed_win(reason), _hindsight(reason) or _principle(reason))
    return _sentences(_fault(reason), _instead(reason), _hindsight(reason) or _principle(reason))


def suggest(reason: Reason) -> str:
    """Return the text of a hint: the danger or the chance, the move, and what is proven of it."""
    move, value, danger = reason.move, reason.value, _danger(reason)
    if value.result is Result.WIN:
        return _merit(reason)
    does = what_it_does(reason.played)
    if value.result is Result.LOSS:
        advice = f"Try {move}, which {does}" if does and not reason.played.leaves else f"Try {move}"
        return _sentences(danger, "Every move loses to best play", advice)
    if reason.nothing_else_holds:
        cells = list_cells(reason.better, "or")
        if danger:
            advice = f"{danger}: {'block at' if reason.played.blocked else 'play'} {cells}"
        else:
            advice = f"{cells} holds the draw" if value.result is Result.DRAW else f"Play {cells}"
        return _sentences(advice, "Everything else loses", not danger and _virtue(reason))
    if not (value.is_proven or value.worst >= 0):
        does = does or _groundwork(reason)
        guess = f"{move} looks best: it {does}" if does else f"{move} looks best"
        return _sentences(danger, guess, "The search could not prove where it leads")
    advice = f"{_sentences(danger)} {_merit(reason)}".lstrip()
    if 1 < len(reason.better) <= FEW_MOVES:
        return f"{advice} So does {list_cells(reason.better[1:], 'or')}."
    return advice if does or not _virtue(reason) else f"{advice} {_virtue(reason)}."


def approve(reason: Reason) -> str:
    """Return the reason why an answer is right, in an exercise whose aim is to avoid a loss."""
    if reason.label.result is Result.LOSS:
        outlook = f"{reason.player.opponent} still wins with best play"
        if reason.is_oversight:
            outlook += f". {reason.better[0]} was better still"
    elif reason.label.worst >= 0:
        return _merit(reason)
    else:
        outlook = f"No loss was found after {reason.move}"
    does = what_it_does(reason.played)
    return _sentences(does and f"{reason.move} {does}", outlook)


def refute(reason: Reason) -> str:
    """Return the reason why an answer to an exercise is wrong, without naming the right one."""
    if reason.mistake is Mistake.MISSED_WIN:
        return f"{reason.move} misses a chance to win at once."
    if reason.label.result is Result.LOSS:
        return _sentences(_fault(reason))
    if reason.label.result is Result.WIN:
        return f"{reason.move} wins too, but not in time."
    if reason.label.result is Result.DRAW:
        return f"After {reason.move}, {reason.player.opponent} can draw."
    return f"No forced win was found after {reason.move}."


def remark(reason: Reason) -> str:
    """Return a few words for a list of moves: the mistake's name, or else what the move does."""
    if reason.value.result is Result.LOSS and not reason.is_oversight:
        return "already lost"
    if reason.mistake and reason.label.result is Result.WIN and not reason.is_oversight:
        return "a slower win"
    return mistake_name(reason) or shape_name(reason.played)


def mistake_name(reason: Reason) -> str:
    """Return the name of the move's mistake, such as "ignored an open three", or "" if none.

    The name is that of the pattern on the board, so it can be more exact than `reason.mistake`,
    which goes by the labels alone.
    """
    if reason.ignored and reason.mistake and not reason.missed:
        return f"{_IGNORED}{a_run(reason.ignored)}"
    match reason.mistake:
        case Mistake.MISSED_FORCED_WIN if reason.label.best > 0:
            return _PASSED_UP
        case Mistake.MISSED_FORCED_WIN if not reason.rules.misere:
            return f"missed {attack_name(reason.missed)}"
        case Mistake.ALLOWED_FORCED_WIN:
            return f"allowed {attack_name(reason.sequel, _win_allowed(reason))}"
        case Mistake.RAN_OUT_OF_SAFE_CELLS:
            return _WILL_RUN_OUT
    return str(reason.mistake or "")


def lesson(reason: Reason) -> str:
    """Return advice on avoiding the move's mistake next time, or "" if it was no mistake."""
    return f"Next time, {MistakeName(mistake_name(reason)).tip}." if reason.mistake else ""


def caption(tactic: Tactic) -> str:
    """Return a caption, such as "X plays B2. It threatens C3.", for one move in a line of play."""
    does = what_it_does(tactic)
    if tactic.shape is Shape.OPEN_RUN and not tactic.leaves:
        does += f", {joined(tactic.made[0].marks)}"
    return _sentences(f"{tactic.player} plays {tactic.move}", does and f"It {does}")


def _danger(reason: Reason) -> str:
    """Return a clause on what the opponent has, or is about to make, or "" if there is nothing."""
    them = reason.player.opponent
    if run := reason.danger:
        return f"{them} has {a_run(run)}{f', {joined(run.marks)}' if run.is_open else ''}"
    if attack := reason.looming:
        return f"{them}'s {attack.move} {what_it_would_make(attack)}"
    return ""


def _virtue(reason: Reason) -> str:
    """Return a clause on what the move achieves, such as "B2 lies on 4 open lines", or "".

    The clause describes the board only, so it is true even of a move that loses.
    """
    does = what_it_does(reason.played) or _groundwork(reason)
    return does and f"{reason.move} {does}"


def _groundwork(reason: Reason) -> str:
    """Return a phrase for what a quiet move does for later, or "" if it does next to nothing."""
    is_idle = reason.rules.misere or reason.groundwork.open_lines <= 1
    return "" if is_idle else what_it_prepares(reason.groundwork)


def _hindsight(reason: Reason) -> str:
    """Return a clause that says why the advice differs from a hint's, or "" if it does not."""
    if reason.overruled is None:
        return ""
    return f"That is hindsight: a hint here says {reason.overruled}"


def _merit(reason: Reason) -> str:
    """Return the explanation of a move that is not known to be worse than any other."""
    us, move, label = reason.player, reason.move, reason.label
    does = what_it_does(reason.played)
    if label.result is Result.LOSS:
        if reason.played.shape is Shape.LINE:
            return f"{us} has no safe cell left: {move} {does}."
        return _sentences(f"{us} is already lost against best play", does and f"{move} {does}")
    if label.result is Result.WIN:
        if reason.rules.misere:
            return f"{move} wins: {describe_misere_loss(us.opponent)}."
        plan = (reason.played, *reason.sequel)
        won = "" if reason.played.shape is Shape.LINE else " by force"
        return _sentences(describe_attack(plan), f"{us} wins{won}")
    if label.result is Result.DRAW:
        is_alone = reason.nothing_else_holds and len(reason.better) == 1
        outlook = "is the only move that holds the draw" if is_alone else "holds the draw"
    elif label.ruled_out:
        outlook = "cannot lose to best play" if label.worst >= 0 else "cannot win against best play"
    elif reason.safe_cells:
        own, opposing = reason.safe_cells
        return f"After {move}, {us} has {own} safe cells and {us.opponent} has {opposing}."
    else:
        return f"{move} {does or _groundwork(reason) or 'makes no threat, and blocks none'}."
    return f"{move} {does}. It {outlook}." if does else f"{move} {outlook}."


def _missed_win(reason: Reason) -> str:
    """Return the text that describes the win that the move missed, and where the move leads."""
    move, them, plan, label = reason.move, reason.player.opponent, reason.missed, reason.label
    if reason.rules.misere:
        kind, how = "forced win", f"after {plan[0].move}, {describe_misere_loss(them)}"
    else:
        kind = "win" if plan[0].shape is Shape.LINE else attack_name(plan).removeprefix("a ")
        how = describe_attack(plan)
    if label.result is Result.WIN:
        return f"{move} still wins, but there was a quicker way: {how}"
    if label.best > 0:
        return f"{move} passes up a {kind}: {how}. No win was found after {move}"
    can = {Result.DRAW: "can draw", Result.LOSS: "can win"}.get(label.result, "can at least draw")
    return f"{move} misses a {kind}: {how}. Now {them} {can}"


def _fault(reason: Reason) -> str:
    """Return a clause that says how the opponent wins after a losing move."""
    us, them, move, plan = reason.player, reason.player.opponent, reason.move, reason.sequel
    if reason.played.shape is Shape.LINE:
        return f"{move} {what_it_makes(reason.played)}, and in misère a line loses"
    if reason.rules.misere:
        return f"After {move}, {describe_misere_loss(us)}"
    forced_win = _win_allowed(reason)
    if not plan:
        return f"{move} allows {forced_win}"
    attack = f"{them}'s {describe_attack(plan)}"
    if plan[0].shape is Shape.LINE:
        return f"{move} misses a block: {attack}"
    if run := reason.ignored:
        return (
            f"{move} ignores {them}'s {run_name(run)}, {joined(run.marks)}: {describe_attack(plan)}"
        )
    return f"{move} allows {attack_name(plan, forced_win)}: {attack}"


def _win_allowed(reason: Reason) -> str:
    """Name the win that a losing move allows. If the side was lost already, it is only faster."""
    return "a faster win" if reason.value.result is Result.LOSS else "a forced win"


def _instead(reason: Reason) -> str:
    """Return a clause that names the better moves, and says what is proven about them."""
    cells, value = list_cells(reason.better, "or"), reason.value
    if len(reason.better) > FEW_MOVES:
        cells = f"{reason.better[0]}, for one,"
    if value.result is Result.WIN:
        return f"{cells} would have won"
    if value.result is Result.LOSS:
        # Beyond the plies that are searched in full, a loss may come sooner than its label says.
        is_proven = value.is_exact or (reason.label.plies or 0) <= COMPLETE_PLIES
        longer = "held out longer" if is_proven else "seems to hold out longer"
        return f"{reason.player} was already lost, but {cells} {longer}"
    if value.worst >= 0:
        only = "Only " if reason.nothing_else_holds else ""
        return f"{only}{cells} held {'the' if value.is_proven else 'at least a'} draw"
    if reason.nothing_else_holds:
        return f"The only chance was {cells}: everything else loses"
    return f"A better try was {cells}: no loss was found after it"


def _principle(reason: Reason) -> str:
    """Return `reason.principle` as a clause, or "" if there is none or `_fault` has said it."""
    principle = reason.principle
    if principle is None or (principle.idea is Idea.BLOCKS_AN_OPEN_RUN and reason.ignored):
        return ""
    return describe_principle(principle, reason.player, reason.move, reason.better[0])


def _sentences(*parts: object) -> str:
    """Join the `parts` that are not empty, with a full stop after each."""
    return " ".join(f"{part}." for part in parts if part)

"""Threats and forks, read off one side's lines.

With k=5, and the move at `*`:

    O X X X X .       A threat is a line that lacks one cell. It must be blocked.
    O X X X * .       A forcing move makes a threat.
    . X X X * .       A fork makes two threats at once, and so wins.
    . . X X * . .     A fork threat makes a fork possible next turn.
"""

from tictactoe.search.lines import Cells, Lines, shared_cells

ANYWHERE = -1  # Every bit set.


def forcing_and_forking(lines: Lines) -> tuple[Cells, Cells]:
    """The cells that make a threat, and those that make two."""
    return shared_cells(lines, lacking=2)


def fork_stoppers(lines: Lines) -> Cells:
    """The cells that spoil every fork which the owner of these lines could make next."""
    two_short = [line for line in lines if line.bit_count() == 2]
    stoppers = ANYWHERE
    for number, line in enumerate(two_short):
        for other in two_short[:number]:
            if line & other:
                stoppers &= line | other
    return stoppers


def fork_threats(lines: Lines) -> Cells:
    """The cells that leave two lines which each lack two cells, and share one of them."""
    two_short = [line for line in lines if line.bit_count() == 2]
    three_short = [line for line in lines if line.bit_count() == 3]
    cells = 0
    for number, line in enumerate(three_short):
        for other in three_short[:number]:
            if (line & other).bit_count() == 2:
                cells |= line & other
        for other in two_short:
            if (line & other).bit_count() == 1:
                cells |= line & ~other
    return cells

"""Reads boards and move lists as people type and paste them.

This layer knows no rules. It turns text into plain marks and cells, which the engine then checks.

    pasted    Cleans the text, for both readers.
    boards    Reads a board: finds it in the text, then calls `layouts` and `signs`.
    layouts   Cuts the text of a board into a grid of cells.
    signs     Turns what stands in each cell into X, O or empty.
    moves     Reads a move list, or one cell.
    comments  Takes the comments and variations out of a move list.

A reader accounts for every character or refuses. Text with two readings is refused, or comes with
a note that says which was taken.

Patterns are kept as strings, which `re` compiles on first use. The program's own spellings need
none of them, so reading those costs no compiling.
"""

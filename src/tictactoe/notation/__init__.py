"""Reads boards and move lists as people type and paste them.

This layer knows no rules. It turns text into plain marks and cells, which the engine then checks.

    pasted    Cleans the text, for both readers.
    boards    Reads a board: finds it in the text, then calls `layouts` and `signs`.
    layouts   Cuts the text of a board into a grid of cells.
    signs     Turns what stands in each cell into X, O or empty.
    moves     Reads a move list, or one cell.
    comments  Takes the comments and variations out of a move list.

A reader refuses text that has any character which it cannot explain. Text that could mean two
things is either refused, or returned with a note that says which meaning was taken.

Regular expressions are kept as strings, which `re` compiles on first use. Boards and move lists
that this program wrote are read without them, so nothing is compiled for those.
"""

"""The selective search, for normal play on boards that are too large to solve outright.

`shapes` reads what a mark on each cell would make, and `estimate` turns that into a score for the
position and an appeal for each move. `search` is alpha-beta on both. `fit_weights` is the script
that fits them.
"""

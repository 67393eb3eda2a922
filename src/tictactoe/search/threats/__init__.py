"""The searches for normal play on boards that are too large to solve outright.

`threat_search` proves wins that are made of threats, and `lookahead` guesses at the best move
where nothing is proven. Both describe a position by `counters`, which make a node cheap.
"""

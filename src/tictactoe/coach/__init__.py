"""Judging moves, saying why, and setting exercises. Everything here returns values."""

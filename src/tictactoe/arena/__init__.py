"""Tournaments between agents, and audits of one agent against the solver."""

"""Reads boards and move lists as people type and paste them."""

"""The interactive screens.

A screen is a frozen model. `update(screen, event)` gives the next one and the effects to
perform, and `screen.view()` gives its picture; both are pure. `loop.run` does everything else.
"""

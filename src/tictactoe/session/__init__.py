"""The interactive screens.

A screen is a frozen model. `update(screen, event)` gives the next one and the effects to perform,
and `screen.view()` gives its picture; both are pure. Each part imports only earlier ones:

1. `view_settings` and `choices`: how screens are drawn, and how a game is set up. `effects`, `jobs`
   and `events`: what a screen can ask for, and what can happen to it.
2. `match`: what counts, what is kept, and the score.
3. `commands`, `screen` and `update`: what every screen is.
4. `pieces/`: small frozen values that screens hold, such as a cell picker or a dialog.
5. `screens/`: each subclasses only `Screen`, and knows no other.
6. `runtime/`: the one loop, and everything that is not pure.
"""

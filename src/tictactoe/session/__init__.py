"""The interactive screens, and the one loop that runs them.

A screen is a frozen value. `update(screen, event)` returns the next screen and a tuple of effects,
and `screen.view()` returns its picture. Both are pure: only the loop carries out an effect.

A screen is shown either on the full screen or in line mode, which prints plain text and prompts.

Start with `messages`, `screen` and `loop`, and then read `screens/watch.py` as a short example.

Pure:
    messages: The events, the effects and the background job.
    screen: The `Screen` base class, and `update`.
    keybindings, dialogs, picker, controls: The parts that screens are built from.
    match: Which games count in the score, and which are kept on disk.
    choices: The options of set-up.
    screens/: Home, set-up, play, challenges, watch, replay and practice.

Not pure:
    loop, consoles: Waiting for input, running jobs, and showing the screen.
    services: All that a screen can reach through an effect or a job.
    keeper, trainer: Storing games, and storing progress at practice.
    recovery: Carrying on when a file cannot be read or written.
"""

"""The interactive screens, and the one loop that runs them.

A screen is a plain object. `handle(event)` changes its fields and calls its services, and `view()`
draws it and changes nothing. It is shown either on the full screen or in line mode, which prints
plain text and prompts. Start with `screen` and `loop`, and then read `screens/watch.py`.

    screen: The `Screen` base class, and the `Session`, which holds the stack of open screens.
    loop, consoles, jobs: Waiting for events, showing the screen, and thinking on a thread.
    view, keybindings, dialogs, picker, controls: The parts that screens are built from.
    services: The agents and the data folder, as screens reach them.
    match, trainer, choices: A run of games and its score, practice, and the options of set-up.
    explorer, study, commentary: The analysis board's place, its searches, and its words.
    screens/: Home, set-up, play, challenges, watch, replay and practice.
"""

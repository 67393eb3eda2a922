"""The screens: home, set-up, play, watch, replay and practice."""

"""Daily and shared solo deals, streaks, and the solver's look back at a game."""

"""A puzzle is a forced win in one to five turns. The short ones are played without the engine."""

"""All that computes, kept off the event loop: bots, the solver and reviews."""

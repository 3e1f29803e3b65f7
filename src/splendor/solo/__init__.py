"""Solo with the decks in view: the solver, and deals that can be won."""

"""What the engine says of a position or a game: best moves, reviews and explanations."""

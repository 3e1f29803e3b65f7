"""Games that start from a position, as someone at a real table knows it."""

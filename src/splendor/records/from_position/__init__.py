"""Games that start from a position, of which only what lies on a real table is known."""

"""Bot accounts, the connections of their programs, and the ladder on which they play."""

"""The static site, which runs the server and the engine in the player's browser."""

"""Fair play: no analysis of running rated games, and evidence of engine use for the host."""

"""Web pushes that tell a player of their turn."""

"""The library: importing many games, finding the player in them, and searching their games."""

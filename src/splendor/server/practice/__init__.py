"""Practice against bots: playing on from a position, and drills of the first turns."""

"""Why a game was won or lost. Every move is graded from the mover's view alone."""

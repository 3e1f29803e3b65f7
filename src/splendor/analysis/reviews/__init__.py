"""Reviews show why a game was won or lost. Each move is graded from its mover's view alone."""

"""Why a game was won or lost. Every judgement of a move is made from the mover's view alone."""

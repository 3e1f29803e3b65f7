from splendor.rules.moves import Move
from splendor.rules.state import View


def choices(view: View) -> list[Move]:
    """The legal moves of a seat that has been asked for one."""
    moves = view.legal_moves()
    if not moves:
        raise ValueError("it is not this seat's turn")
    return moves

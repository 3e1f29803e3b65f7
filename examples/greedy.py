from splendor import ALL_CARDS


class Greedy:
    def choose(self, view):
        moves = view.legal_moves()
        buys = [move for move in moves if move.kind == "buy"]
        if buys:
            return max(buys, key=lambda move: ALL_CARDS[move.card].points)
        return moves[0]

"""How often `novice` beats `random`: 100 deals, each played from both seats."""

import splendor
from splendor.bots import make_bot
from splendor.rules.variant import ROUND_CAP


def novice_wins(seed: int, seat: int) -> bool:
    game = splendor.Game(seed=seed)
    bots = {seat: make_bot("novice", seed=seed), 1 - seat: make_bot("random", seed=seed)}
    while (mover := game.to_move) is not None and game.state.turn < 2 * ROUND_CAP:
        game.play(bots[mover].choose(game.view(mover)))
    return game.winners == (seat,)


if __name__ == "__main__":
    wins = sum(novice_wins(seed, seat) for seed in range(5000, 5100) for seat in (0, 1))
    print(f"novice won {wins} of 200")

"""Turns a second through `legal_moves()` and `play()`, and the time of `import splendor`."""

import random
import statistics
import subprocess
import sys
import time

import splendor

IMPORT = "import time; t = time.perf_counter(); import splendor; print(time.perf_counter() - t)"


def turns_per_second(games: int = 500) -> float:
    rng = random.Random(1)
    dealt = [splendor.Game(players=2, seed=seed) for seed in range(games)]
    turns = 0
    start = time.perf_counter()
    while dealt:
        game = dealt.pop()
        while moves := game.legal_moves():
            game.play(rng.choice(moves))
        turns += game.state.turn
    return turns / (time.perf_counter() - start)


if __name__ == "__main__":
    speeds = [turns_per_second() for _ in range(5)]
    imports = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(9)]
    spread = f"{min(speeds):,.0f} to {max(speeds):,.0f}"
    print(f"{statistics.median(speeds):,.0f} turns a second ({spread})")
    print(f"import splendor: {1000 * statistics.median(imports):.0f} ms")

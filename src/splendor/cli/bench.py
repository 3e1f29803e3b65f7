"""`splendor bench` measures the engine's speed."""

import json

from splendor.cli.inputs import Json
from splendor.rules.variant import EXPANSIONS


def bench(as_json: Json = False) -> None:
    """Measure the engine's speed on one core."""
    from splendor.engine import bench

    figures = {
        "playout_turns_per_second": bench.playout_turns_per_second(),
        "expansions_playout_turns_per_second": bench.playout_turns_per_second(EXPANSIONS),
        "search_simulations_per_second": bench.simulations_per_second(use_network=True),
        "hand_written_simulations_per_second": bench.simulations_per_second(use_network=False),
    }
    if as_json:
        print(json.dumps(figures))
        return
    for name, figure in figures.items():
        print(f"{figure:>12,} {name.replace('_', ' ')}")
    print(f"{bench.signature():>12} is the search's signature")

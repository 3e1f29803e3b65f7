import json

from splendor.cli.inputs import Json


def bench(as_json: Json = False) -> None:
    """Measure the engine's speed on one core."""
    from splendor.engine import speed

    turns, simulations = speed.playout_turns_per_second(), speed.simulations_per_second()
    if as_json:
        figures = {"playout_turns_per_second": turns, "search_simulations_per_second": simulations}
        print(json.dumps(figures))
        return
    print(f"{turns:>12,} turns a second in random games")
    print(f"{simulations:>12,} search simulations a second")
    print(f"{speed.signature():>12} is the search's signature")

"""Computes the figures of the page "What is strong" from saved matches of `master` against itself.

    splendor arena master@400 master@400 --games 20000 --seed 400000 --save runs/strong
    python benchmarks/card_values.py runs/strong

It rewrites `web/src/learn/strength.json`; build the page afterwards. What it finds in each game is
cached by folder, so a later run reads only new games, unless the network has changed.

For a card's worth, a turn of each game is picked at random, and each card of the deck is put in the
mover's hand in turn. Its worth is their chance by the network, less their mean chance with the
deck's other cards. No player chose the card, so it cannot merely be the choice of those who lead.
A noble's worth is measured before the action that earns it, against the nobles not in the game.
"""

import argparse
import hashlib
import json
import re
import zlib
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from splendor import CARDS, Game
from splendor.analysis.chances import calibrated
from splendor.analysis.insights.estimates import rate
from splendor.arena.pool import Mapper, on_cores
from splendor.engine.compile.jit import Array, records
from splendor.engine.game import convert
from splendor.engine.game.position import POSITION
from splendor.engine.search.beam_kernels import Workspace, evaluate_all, new_workspace
from splendor.engine.search.configs import default_network
from splendor.files import replacing
from splendor.folders import cache_folder
from splendor.records.parser import parse_strict
from splendor.rules.facts import Bought, NobleCame
from splendor.rules.pieces import BASE_NOBLES
from splendor.rules.state import State
from splendor.rules.variant import HAND_LIMIT, Rules

FILE = Path(__file__).parents[1] / "web/src/learn/strength.json"
PLAYERS = 2
LEAST_DEALS = 20
CHUNK = 100

# A game's tally has a row for each card and then for each noble, with these columns.
SHOWN, WON, ROUND, JUDGED, WORTH = COLUMNS = range(5)
PIECES = len(CARDS) + len(BASE_NOBLES)
ENTRY = np.dtype([("file", "U32"), ("deal", "i8"), ("tally", "f4", (PIECES, len(COLUMNS)))])


def tally_of(game: Game) -> Array:
    tally = np.zeros((PIECES, len(COLUMNS)))
    actions = list[State]()
    shown = set[int | None]()
    for step, (before, _, _) in enumerate(game.steps()):
        if before.step == "action":
            actions.append(before)
            shown.update(*before.market)
        won = 1, before.turn // PLAYERS + 1
        for fact in game.facts(step):
            if isinstance(fact, Bought) and fact.card in shown:
                tally[fact.card - 1, [WON, ROUND]] = won
            if isinstance(fact, NobleCame):
                absent = [noble for noble in BASE_NOBLES if noble not in actions[0].nobles]
                row, worth = (
                    len(CARDS) + fact.noble - 1,
                    noble_worth(actions[-1], fact.noble, absent),
                )
                tally[row, [WON, ROUND, JUDGED, WORTH]] = *won, 1, worth
    tally[[card - 1 for card in shown if card], SHOWN] = 1
    tally[[len(CARDS) + noble - 1 for noble in actions[0].nobles], SHOWN] = 1
    rng = Random(str((game.deal, game.state.players)))
    with_room = [state for state in actions if len(state.player.reserved) < HAND_LIMIT]
    for row in range(len(game.rules.decks)):
        state = rng.choice(with_room)
        if len(deck := state.decks[row]) > 1:
            rows = np.array(deck) - 1
            tally[rows, JUDGED], tally[rows, WORTH] = 1, card_worths(state, row)
    return tally


def card_worths(state: State, row: int) -> Array:
    """Returns the mover's chance with each card of a deck in hand, less its mean with the rest."""
    deck = np.array(state.decks[row])
    positions = copies(state, len(deck))
    positions["hands"][:, state.mover * HAND_LIMIT + len(state.player.reserved)] = deck
    positions["left"][:, row] -= 1
    decks = positions["decks"]  # The top card has left, and takes the place of the one in hand.
    decks[decks == deck[:, None]] = deck[0]
    found = chances(positions, state.mover)
    return np.asarray(found - (found.sum() - found) / (len(deck) - 1))


def noble_worth(state: State, noble: int, others: list[int]) -> float:
    """Returns the mover's chance with a noble, less its mean with each other one in its place."""
    positions = copies(state, 1 + len(others))
    positions["nobles"][1:, state.nobles.index(noble)] = others
    found = chances(positions, state.mover)
    return float(found[0] - found[1:].mean())


def copies(state: State, count: int) -> Any:
    positions = records(POSITION, count)
    positions[:] = convert.pack(state)
    return positions


def chances(positions: Any, seat: int) -> Array:
    values = np.zeros(len(positions))
    evaluate_all(workspace(), positions, values)
    return np.array(
        [calibrated([value, 1 - value], positions, 1)[seat] for value in values.tolist()]
    )


@cache
def workspace() -> Workspace:
    return new_workspace(default_network(PLAYERS))


def entries_of(files: list[Path]) -> Array:
    entries = np.zeros(len(files), ENTRY)
    for place, file in enumerate(files):
        game = parse_strict(file.read_text("utf-8"))
        if len(game.names) != PLAYERS or game.rules != Rules():
            raise SystemExit(f"{file} is no two-player game under the standard rules")
        deal = int(hashlib.sha256(str(game.deal).encode()).hexdigest()[:15], 16)
        entries[place] = file.name, deal, tally_of(game)
    return entries


def entries_in(folder: Path, run_all: Mapper) -> Array:
    """Returns an entry for each game of a saved match, which may still be under way."""
    method = Path(__file__).read_bytes() + repr(default_network(PLAYERS).calibration).encode()
    layers = b"".join(layer.tobytes() for layer in default_network(PLAYERS).layers.values())
    key = zlib.crc32(method + layers + (folder / "match.json").read_bytes())
    stored = cache_folder() / "card-values" / f"{key:08x}-{folder.resolve().name}.npy"
    files = {file.name: file for file in sorted(folder.glob("game-*.splendor"))}
    entries = np.load(stored) if stored.exists() else np.zeros(0, ENTRY)
    entries = entries[np.isin(entries["file"], list(files))]
    if new := [files[name] for name in sorted(files.keys() - set(entries["file"]))]:
        chunks = (new[first : first + CHUNK] for first in range(0, len(new), CHUNK))
        entries = np.concatenate([entries, *run_all(entries_of, chunks)])
        stored.parent.mkdir(parents=True, exist_ok=True)
        with replacing(stored) as file:
            np.save(file, entries)
    return entries


def figures(entries: Array) -> dict[str, Any]:
    """Returns each figure with the margin of its 95% interval. A deal counts as one observation."""
    deals, deal_of = np.unique(entries["deal"], return_inverse=True)
    tallies = np.zeros((len(deals), PIECES, len(COLUMNS)), "f4")
    for deal, tally in zip(deal_of, entries["tally"]):
        tallies[deal] += tally

    def figure(row: int, total: int, count: int, digits: int) -> dict[str, float] | None:
        found = rate(tallies[:, row, total], tallies[:, row, count], LEAST_DEALS)
        if found is None:
            return None
        return {"value": round(found.value, digits), "margin": round(found.margin(), digits)}

    def piece(id: int, row: int) -> dict[str, Any]:
        return {
            "id": id,
            "won": figure(row, WON, SHOWN, 4),
            "round": figure(row, ROUND, WON, 2),
            "worth": figure(row, WORTH, JUDGED, 4),
        }

    return {
        "games": len(entries),
        "deals": len(deals),
        "cards": [piece(card, card - 1) for card in CARDS],
        "nobles": [piece(noble, len(CARDS) + noble - 1) for noble in BASE_NOBLES],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Computes the figures of the cards and nobles.")
    parser.add_argument("folders", nargs="+", type=Path, help="saved by 'splendor arena --save'")
    parser.add_argument("--jobs", type=int, default=0, help="processes; 0 is one for each core")
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    if strays := [folder for folder in options.folders if not (folder / "match.json").is_file()]:
        parser.error(f"there is no saved match in {strays[0]}")
    matches = [json.loads((folder / "match.json").read_bytes()) for folder in options.folders]
    bots = {bot for match in matches for bot in match["bots"]}
    if not (named := re.fullmatch(r"master@(\d+)", " ".join(bots))):
        parser.error("every seat must be played by master, with one number of simulations")
    with on_cores(options.jobs) as run_all:
        parts = [entries_in(folder, run_all) for folder in options.folders]
    played = [{"seed": match["seed"], "games": len(part)} for match, part in zip(matches, parts)]
    found = {"simulations": int(named[1]), "matches": played, **figures(np.concatenate(parts))}
    options.out.write_text(json.dumps(found, indent=2) + "\n")
    print(f"Wrote the figures of {found['games']:,} games to {options.out}")


if __name__ == "__main__":
    main()

"""Who meets whom in the next round."""

from collections import Counter
from collections.abc import Sequence

from splendor.server.leagues.larger_tables import swiss_tables
from splendor.server.leagues.league import League, Pairing
from splendor.server.leagues.swiss import BYE, swiss_pairs


def next_round(league: League) -> list[Pairing]:
    """Returns the games of the next round, with any bye last. Walkovers are decided already."""
    tables: Sequence[tuple[int, ...]]
    if league.system == "round robin":
        tables = _round_robin(league)
    elif league.table_size == 2:
        tables = [tuple(one for one in pair if one != BYE) for pair in swiss_pairs(league)]
    else:
        tables = swiss_tables(league)
    pairings = [Pairing(players) for players in tables]
    for pairing in pairings:
        league.leave_out_inactive(pairing)
    return sorted(pairings, key=lambda pairing: pairing.is_bye)


def _round_robin(league: League) -> list[tuple[int, ...]]:
    pairs = league.round_robin_rounds_left[0]
    if not league.has_late_entrants:
        playing = {one for pair in pairs for one in pair}
        return [*pairs, *((one,) for one in league.active if one not in playing)]
    # The schedule has changed, so its seats are no longer balanced.
    games = [pairing.players for pairing in league.pairings if not pairing.is_bye]
    starts = Counter(first for first, _ in games)
    starts.subtract(second for _, second in games)
    return [tuple(sorted(pair, key=lambda one: starts[one])) for pair in pairs]

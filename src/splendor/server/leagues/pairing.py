"""Who meets whom in the next round."""

from splendor.server.leagues.league import League, Pairing
from splendor.server.leagues.swiss import BYE, swiss_pairs


def next_round(league: League) -> list[Pairing]:
    pairs = _round_robin(league) if league.system == "round robin" else swiss_pairs(league)
    pairings = [_pairing(*pair) for pair in pairs]
    for pairing in pairings:
        pairing.outcome = league.by_default(pairing)
    pairings = [pairing for pairing in pairings if not pairing.is_empty_bye]
    return sorted(pairings, key=lambda pairing: pairing.second is None)


def _round_robin(league: League) -> list[tuple[int, int]]:
    """The circle method, with the starts of Berger's tables: all have half, give or take one."""
    count, turn = len(league.entrants), len(league.rounds)
    circle, fixed = league.round_count, BYE if count % 2 else count - 1
    pairs = [(turn, fixed) if turn % 2 else (fixed, turn)]
    for step in range(1, (circle + 1) // 2):
        ahead, behind = (turn + step) % circle, (turn - step) % circle
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs


def _pairing(first: int, second: int) -> Pairing:
    return Pairing(max(first, second), None) if BYE in (first, second) else Pairing(first, second)

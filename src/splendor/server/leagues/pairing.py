"""Who meets whom in the next round."""

from itertools import combinations

from splendor.server.leagues.league import League, Pairing

_BYE = -1
_REPEAT = 10**6
"""What a second meeting or bye costs, against the squared gaps in score."""


def next_round(league: League) -> list[Pairing]:
    pairs = _round_robin(league) if league.system == "round robin" else _swiss(league)
    pairings = [_pairing(*pair) for pair in pairs]
    for pairing in pairings:
        pairing.outcome = league.by_default(pairing)
    return sorted(pairings, key=lambda pairing: pairing.second is None)


def _round_robin(league: League) -> list[tuple[int, int]]:
    """The circle method, with the starts of Berger's tables: all have half, give or take one."""
    count, turn = len(league.entrants), len(league.rounds)
    circle, fixed = league.round_count, _BYE if count % 2 else count - 1
    pairs = [(turn, fixed) if turn % 2 else (fixed, turn)]
    for step in range(1, (circle + 1) // 2):
        ahead, behind = (turn + step) % circle, (turn - step) % circle
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs


def _swiss(league: League) -> list[tuple[int, int]]:
    """The matching with the fewest repeats, and then the closest scores. A low score sits out."""
    import networkx

    scores = {entrant: league.score_of(entrant) for entrant in league.active}
    met = {
        entrant: [p.rival_of(entrant) for p in league.pairings_of(entrant)] for entrant in scores
    }
    graph = networkx.Graph()
    for one, other in combinations(scores, 2):
        gap = round(2 * (scores[one] - scores[other]))
        graph.add_edge(one, other, weight=gap**2 + _REPEAT * met[one].count(other))
    for one in scores if len(scores) % 2 else ():
        gap = round(2 * scores[one]) + 2
        graph.add_edge(one, _BYE, weight=gap**2 + _REPEAT * met[one].count(None))

    def starts(entrant: int) -> int:
        pairings = league.pairings_of(entrant) if entrant != _BYE else []
        return sum(1 if p.first == entrant else -1 for p in pairings if p.second is not None)

    pairs = (sorted(sorted(pair), key=starts) for pair in networkx.min_weight_matching(graph))
    by_score = sorted(pairs, key=lambda pair: (-max(scores.get(one, 0) for one in pair), pair))
    return [(first, second) for first, second in by_score]


def _pairing(first: int, second: int) -> Pairing:
    return Pairing(max(first, second), None) if _BYE in (first, second) else Pairing(first, second)

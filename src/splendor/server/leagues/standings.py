"""A league's table."""

from typing import NamedTuple

from splendor.server.leagues.league import League


class Row(NamedTuple):
    place: int
    entrant: int
    score: float
    tiebreak: float


def standings(league: League) -> list[Row]:
    """Ties go by Sonneborn-Berger in a round robin, and by Buchholz in a Swiss."""
    scores = [league.score_of(entrant) for entrant in range(len(league.entrants))]

    def tiebreak(entrant: int) -> float:
        return sum(
            scores[rival] * (1 if league.system == "swiss" else pairing.score_of(entrant))
            for pairing in league.pairings_of(entrant)
            if pairing.outcome and (rival := pairing.rival_of(entrant)) is not None
        )

    keys = [(score, tiebreak(entrant)) for entrant, score in enumerate(scores)]
    rows = (Row(1 + sum(other > key for other in keys), n, *key) for n, key in enumerate(keys))
    return sorted(rows)

"""What a game scores, and the standings. Scores are fractions, so that equal ones tie exactly."""

from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import NamedTuple

from splendor.server.leagues.league import League, Pairing, Places


class Row(NamedTuple):
    place: int
    entrant: int
    score: Fraction
    tiebreak: Fraction
    is_ranked: bool
    """This is false for an erased or suspended player, who is listed after all the others."""


def game_scores(league: League, pairing: Pairing) -> tuple[Fraction, ...]:
    """Returns what each player of a game gets, which is nothing until it is decided."""
    if not pairing.result or (pairing.is_bye and not league.byes_score):
        return (Fraction(0),) * len(pairing.players)
    return scores_for(pairing.result)


@cache
def scores_for(places: Places) -> tuple[Fraction, ...]:
    """Scores the share of their rivals that each player beat, where a tie counts as half.

    So the winner gets 1, the last gets 0, and the mean is 1/2 at a table of any size.
    """
    placed = [place for place in places if place]

    def score(place: int | None) -> Fraction:
        if not place or len(placed) == 1:
            return Fraction(bool(place))
        against_all = sum((_against(place, other) for other in placed), Fraction(0))
        return (against_all - _against(place, place)) / (len(placed) - 1)

    return tuple(map(score, places))


def total_scores(league: League) -> list[Fraction]:
    totals = [Fraction(0)] * len(league.entrants)
    for pairing in league.pairings:
        for entrant, score in zip(pairing.players, game_scores(league, pairing)):
            totals[entrant] += score
    return totals


def standings(league: League) -> list[Row]:
    """Ranks by score. Ties go by Sonneborn-Berger in a round robin, and by Buchholz in a Swiss."""
    scores = total_scores(league)
    is_ranked = [not (one.erased or one.suspended) for one in league.entrants]
    keys = [*zip(is_ranked, scores, _tiebreaks(league, scores))]
    return sorted(
        Row(1 + sum(other > key for other in keys), entrant, key[1], key[2], key[0])
        for entrant, key in enumerate(keys)
    )


def _tiebreaks(league: League, scores: list[Fraction]) -> list[Fraction]:
    """Each game adds the mean over a player's rivals in it, so a larger table adds no more."""
    totals = [Fraction(0)] * len(scores)
    for pairing in league.pairings:
        if not pairing.result or pairing.is_void:
            continue
        for (one, own), (rival, theirs) in permutations(zip(pairing.players, pairing.result), 2):
            if weight := 1 if league.system == "swiss" else _against(own, theirs):
                totals[one] += scores[rival] * weight / (len(pairing.players) - 1)
    return totals


@cache
def _against(own: int | None, theirs: int | None) -> Fraction:
    if own is None or theirs is None:
        return Fraction(own is not None)
    return Fraction(1, 2) if own == theirs else Fraction(own < theirs)

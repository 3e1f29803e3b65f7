"""The schedule of a round robin."""

from collections.abc import Iterable

Pairs = list[tuple[int, int]]


def rounds_left(players: int, met: Iterable[tuple[int, int]]) -> list[Pairs]:
    """Returns rounds in which all the players meet who have not. The first of a pair starts.

    These are the rounds of the whole field, less the games that have been paired. So after a late
    entry the schedule of the larger field takes over. It is at most one round longer than the
    shortest possible, because the newcomer needs a round for each rival.
    """
    paired = {order for pair in met for order in (pair, pair[::-1])}
    rounds = (
        [pair for pair in _circle(players, turn) if pair not in paired]
        for turn in range(players - 1 + players % 2)
    )
    return [pairs for pairs in rounds if pairs]


def _circle(players: int, turn: int) -> Pairs:
    """Pairs by the circle method. As in Berger's tables, each moves first in half their games."""
    circle, pairs = players - 1 + players % 2, []
    if players % 2 == 0:
        pairs.append((turn, circle) if turn % 2 else (circle, turn))
    for step in range(1, (circle + 1) // 2):
        ahead, behind = (turn + step) % circle, (turn - step) % circle
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs

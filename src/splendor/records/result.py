"""The text of the `Result:` header. It counts the turns, so it catches a file cut short."""

from splendor.rules.game import Game
from splendor.rules.words import counted, listed


def result_text(game: Game) -> str:
    state = game.state
    winners = [seat + 1 for seat in state.winners]
    if game.rules.solo:
        verdict = "won" if winners else "lost"
    elif len(winners) == 1:
        verdict = f"player {winners[0]} wins"
    else:
        verdict = f"players {listed(winners)} share the win" if winners else "unfinished"
    points = "-".join(str(player.points) for player in state.players)
    return f"{verdict}, {points} points, {counted(state.turn, 'turn')}"

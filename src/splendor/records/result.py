"""The text of the `Result:` header. It counts the turns, so it catches a file cut short."""

import re

from splendor.records.header_names import Header
from splendor.rules.errors import RecordError
from splendor.rules.game import Game
from splendor.rules.spelling import fold
from splendor.rules.words import counted, listed, quoted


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


def check_result(game: Game, stated: Header, last_line: int) -> None:
    """Any of its three parts may be left out, and the winner may be named."""
    if not game.over:
        raise RecordError(
            f"the moves stop here, but line {stated.line} gives a result; is the file cut short?",
            last_line,
        )
    actual = result_text(game)
    _, points, turns = (_words(part).rpartition(" ")[0] for part in actual.rsplit(", ", 2))
    verdict = _words(actual.rsplit(", ", 2)[0])
    if len(game.winners) == 1 and not game.rules.solo:
        [winner] = game.winners
        verdict = f"(?:player {winner + 1}|{re.escape(_words(game.names[winner]))}) (?:wins|won)"
        if len(game.names) == 2:  # "Ben won 16-12"
            points += f"|(?<=[a-z] ){' '.join(points.split()[:: -1 if winner else 1])}"
    form = f"(?:{verdict} )?(?:(?:{points})(?: points?)? )?(?:(?:in |after )?{turns} turns? )?"
    if not re.fullmatch(form, f"{_words(stated.text)} "):
        cut = "; is the file cut short?" if game.termination else ""
        reason = f"the moves give the result '{actual}', not {quoted(stated.text.strip(), 90)}{cut}"
        raise RecordError(reason, stated.line)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))

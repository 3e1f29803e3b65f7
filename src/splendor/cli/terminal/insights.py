"""Prints a player's insights as a report in the terminal."""

from collections.abc import Mapping

from splendor.analysis.insights.report import Figure, Report
from splendor.analysis.insights.summary import PHASE_ROUNDS
from splendor.cli.terminal.screen import Screen
from splendor.rules.words import counted, listed

_SHOWN_POSITIONS = 3
_NAMES = {
    "opening": f"Rounds 1 to {PHASE_ROUNDS}",
    "middle": f"Rounds {PHASE_ROUNDS + 1} to {2 * PHASE_ROUNDS}",
    "late": "Later rounds",
    "take": "Taking gems",
    "reserve": "Reserving",
    "buy": "Buying",
    "return": "Returning tokens",
    "choice": "Post and Orient choices",
    "stronghold": "Strongholds",
    "reserves": "Cards reserved",
    "returned": "Tokens returned",
    "level_1": "Level 1 cards",
    "level_2": "Level 2 cards",
    "level_3": "Level 3 cards",
    "nobles": "Nobles",
}


def show_insights(player: str, report: Report) -> None:
    screen = Screen()
    expansions = f" with {listed(report['expansions'], 'and')}" if report["expansions"] else ""
    screen.say(f"{player}: {counted(report['games'], 'game')}{expansions}", "bold")
    if report["games"] < report["least_games"]:
        screen.say(f"That is too few games. Insights need at least {report['least_games']}.")
        return
    if not report["findings"]:
        screen.say("These games support no weakness. More games can show smaller ones.")
    for number, finding in enumerate(report["findings"], 1):
        screen.say()
        screen.say(f"{number}. {finding['text']}")
        for at in finding["positions"][:_SHOWN_POSITIONS]:
            moves = f"{at['move']} gave up {100 * at['loss']:.0f} against {at['best']}"
            screen.say_unbroken(f"  {at['game']}, turn {at['turn']}: {moves}")
    losses = {
        **{_NAMES[row["phase"]]: row["loss"] for row in report["phases"]},
        **{_NAMES[row["kind"]]: row["loss"] for row in report["kinds"]},
        **{f"Seat {row['seat'] + 1} of {row['players']}": row["loss"] for row in report["seats"]},
        **{f"Against {row['rival']}": row["loss"] for row in report["rivals"]},
    }
    noise = f"{100 * report['noise']:g}"
    title = f"Points of chance given up per move (up to {noise} may be the review's noise)"
    _show_rows(screen, title, {name: _text(loss, 100) for name, loss in losses.items()})
    habits = {
        _NAMES[row["habit"]]: f"{_text(row['own']):20}master {_text(row['master'])}"
        for row in report["habits"]
    }
    _show_rows(screen, "Habits per game, beside master in the same positions", habits)
    screen.say()
    screen.say("The ranges in brackets are 95% intervals.", "dim")


def _show_rows(screen: Screen, title: str, rows: Mapping[str, str]) -> None:
    screen.say()
    screen.say(title, "bold")
    for name, text in rows.items():
        screen.say(f"  {name:{max(map(len, rows))}}  {text}")


def _text(figure: Figure | None, scale: int = 1) -> str:
    if figure is None:
        return "too few games"
    value, low, high = (
        scale * number for number in (figure["value"], figure["low"], figure["high"])
    )
    return f"{value:.1f} ({low:.1f} to {high:.1f})"

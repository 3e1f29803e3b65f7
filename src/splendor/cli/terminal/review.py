"""Prints a review as a report in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from splendor import Game
from splendor.analysis.reviews.decision import FAULTS, Decision, chance_after, costliest, oversights
from splendor.analysis.reviews.report import SeatReport, key_moments
from splendor.cli.terminal.screen import Screen
from splendor.display.log import verdict
from splendor.display.text import printable
from splendor.messages import Message, all_of

_STYLES = {"inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "bold red"}
_BARS, _PLAIN_BARS = "▁▂▃▄▅▆▇█", "_.-=+*#@"
_GRAPH_WIDTH = 72


def show_review(game: Game, decisions: Sequence[Decision], seats: Sequence[SeatReport]) -> None:
    screen = Screen()
    if not decisions:
        screen.say("There is no move to review.")
        return
    screen.say(str(verdict(game)) if game.over else "The game is not finished.", "bold")
    movers = {step: report["name"] for report in seats for step in report["steps"]}
    for report in sorted(seats, key=lambda report: report["seat"]):
        seat = report["seat"]
        screen.say()
        _show_seat(screen, report["name"], report)
        screen.say(
            f"  {_graph([chance_after(d, seat) for d in decisions], screen.is_plain)}", "cyan"
        )
        own = (decisions[step] for step in report["steps"])
        if won := next((d for d in own if d.get("played_wins_in")), None):
            proven = f"{won['move']} wins in {won['played_wins_in']}"
            screen.say_indented(f"The first forced win came at turn {won['turn']}: {proven}.")
        if report["story"]:
            screen.say_indented(report["story"])
    screen.say()
    screen.say("The graphs show the chance to win, from the first move to the last.", "dim")
    moments = key_moments(decisions)
    groups = {costliest(decisions, g): g for g in oversights(decisions, range(len(decisions)))}
    faults = sorted(groups.keys() - moments)
    for title, steps in (("What mattered most", moments), ("Also", faults)):
        if steps:
            screen.say()
            screen.say(title, "bold")
        for step in steps:
            _show_decision(screen, movers[step], decisions[step])
            if turns := [decisions[n]["turn"] for n in groups.get(step, ()) if n != step]:
                also = Message("review.also_overlooked", turns=all_of(turns), count=len(turns))
                screen.say_indented(str(also))


def _show_seat(screen: Screen, name: str, report: SeatReport) -> None:
    accuracy = "no decision" if report["accuracy"] is None else f"accuracy {report['accuracy']:.0f}"
    screen.say(f"{name}: {accuracy}", "bold")
    counts = report["inaccuracies"], report["mistakes"], report["blunders"]
    screen.say_indented("Inaccuracies {}, mistakes {}, blunders {}".format(*counts))
    given_up, luck = round(100 * report["given_up"]), round(100 * report["luck"])
    screen.say_indented(f"Points of chance: {-given_up:+} by play, {luck:+} by the cards drawn")


def _show_decision(screen: Screen, name: str, decision: Decision) -> None:
    mark = decision["mark"] if decision["mark"] in FAULTS else "slight"
    change = f"{decision['win']:.0%} to {decision['win'] - decision['loss']:.0%}"
    head = printable(f"{decision['turn']}. {name}: {decision['move']}")
    screen.say(Text.assemble(head, "  ", (mark, _STYLES.get(mark, "")), f", {change}"))
    screen.say_indented(decision["advice"] or f"A little better was {decision['best']}.")


def _graph(chances: list[float], plain: bool) -> str:
    bars, width = _PLAIN_BARS if plain else _BARS, min(_GRAPH_WIDTH, len(chances))
    shown = [chances[(column + 1) * len(chances) // width - 1] for column in range(width)]
    return "".join(bars[min(len(bars) - 1, int(chance * len(bars)))] for chance in shown)
